"""What every format is read into, and the rules that make a document of it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ontolink.corpus.dates import year_of
from ontolink.corpus.document import Deletion, Document, Given, Record, Skipped
from ontolink.corpus.identifiers import field_for, numbered, standard_id
from ontolink.corpus.retractions import RETRACTED, standing
from ontolink.corpus.web_text import plain_text

MAX_ID_BYTES = 500
DEFAULT_SOURCE = "documents"
"""One name for all, so that how records are split among files changes no statistic."""
_NO_ID = re.compile(r"\W*(n\W?a|nan|null|none|nil|unknown|missing|not available|tbd)?\W*", re.I)


class RawEntry(Struct, gc=False):
    """One record as its file spells it."""

    place: str
    title: str = ""
    text: str = ""
    keywords: Sequence[str] = ()
    date: str = ""
    source: str = ""
    id: str = ""
    """A registry's or a database's own number. It is kept as it is."""
    local_id: str = ""
    """An id of the user's or the exporter's making. Another file may give it to another paper."""
    pmid: str = ""
    doi: str = ""
    pmcid: str = ""
    kinds: Sequence[str] = ()
    """Publication types."""
    full_text: bool = False
    revised: str = ""
    verbatim: bool = False
    """Whether what looks like HTML must stay, as in a text that offsets point into."""
    given: Sequence[Given] | None = None

    def take(self, id_: str) -> bool:
        """Whether the id's spelling tells its kind. If so, it fills that field, if empty."""
        if (field := field_for(id_)) and not getattr(self, field):
            setattr(self, field, id_.replace("MEDLINE:", "PMID:"))
        return bool(field)

    def taking(self, *values: str) -> "RawEntry":
        """Take the ids that stand on a line of their own. In a sentence, one is another paper's."""
        for value in values:
            for line in value.splitlines():
                self.take(line.strip())
        return self


Item = RawEntry | Deletion | Skipped


def corpus_entry(id_: str, place: str) -> RawEntry:
    """Text-mining corpora give a PMID as a bare number, but count their own documents so too."""
    if id_.isdigit() and len(id_) > 4:
        return RawEntry(place, pmid=id_, source="pubmed", verbatim=True)
    return RawEntry(place, local_id=id_, verbatim=True)


def records(
    items: Iterable[Item], source: str = DEFAULT_SOURCE, keep_retracted: bool = False
) -> Iterator[Record]:
    """What a reader's items come to. `source` is for those that name none."""
    for item in items:
        yield _record(item, source, keep_retracted) if isinstance(item, RawEntry) else item


def _record(entry: RawEntry, source: str, keep_retracted: bool) -> Record:
    title, text, source = entry.title, entry.text, entry.source or source
    if not entry.verbatim:
        title, text = plain_text(title), plain_text(text)
    keywords = ""
    if entry.keywords:
        keywords = "\n".join(dict.fromkeys(filter(None, map(str.strip, entry.keywords))))
    ids = _ids(entry)
    try:
        for part in title, text, keywords, source:
            if not part.isascii():
                part.encode()
        for id_ in ids:
            if len(id_.encode()) > MAX_ID_BYTES:
                return Skipped(f"an id of over {MAX_ID_BYTES} bytes", entry.place)
    except UnicodeEncodeError:
        return Skipped("half of a surrogate pair, which is no character", entry.place)
    document = Document(
        ids[0] if ids else "",
        title,
        text,
        keywords,
        year_of(entry.date),
        source,
        tuple(ids[1:]),
        full_text=entry.full_text,
        revised=entry.revised,
        given=None if entry.given is None else tuple(sorted(set(entry.given))),
    )
    if not keep_retracted and (left_out := standing(entry.kinds, title)):
        if left_out != RETRACTED:
            return Skipped(left_out, entry.place)
        # Its title and text may have been changed to say so, and an id is the surer sign.
        described = None if any(map(field_for, ids)) else document
        return Deletion(document.id, RETRACTED, document.aliases, described)
    if not (title.strip() or text.strip() or keywords):
        return Skipped("no title or text", entry.place)
    return document


def _ids(entry: RawEntry) -> list[str]:
    """A user's own name for the record comes first. A row number counts only by itself."""
    ids = []
    for text, prefix in (entry.pmid, "PMID:"), (entry.doi, ""), (entry.pmcid, "PMC"):
        if text and (id_ := standard_id(numbered(text, prefix))) and id_ not in ids:
            ids.append(id_)
    if entry.id and entry.id not in ids:
        ids.append(entry.id)
    own = entry.local_id.strip()
    if own and not _NO_ID.fullmatch(own) and not (ids and own.isdigit()):
        return list(dict.fromkeys([own, *ids]))
    return ids
