"""What every format is read into, and the rules that make a document of it."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from msgspec import Struct

from ontolink.corpus.document import Deletion, Document, Record, Skipped
from ontolink.io.files import NOT_UTF8

MAX_ID_BYTES = 500
RETRACTED = "retracted"
NOTICE = "erratum or retraction notice"

_PMID = re.compile(
    r"(?:PMID:?\s*|(?:https?://[\w.]+/)?pubmed:?/?|https?://pubmed[\w.]+/)0*(\d+)/?", re.I
)
_DOI = re.compile(r"(?:doi:?\s*|(?:https?://)?(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.I)
_PMCID = re.compile(r"(?:PMC(?:ID)?:\s*)?PMC(\d+)(?:\.\d+)?", re.I)
_NUMBER = re.compile(r"0*([1-9]\d*|[1-9]\d{0,2}(?:[,.'\s]\d{3})+)(?:[.,]00?)?")
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_RETRACTED_KINDS = {"retracted publication", "retracted"}
_NOTICE_KINDS = {"published erratum", "erratum", "correction", "retraction"}
_NOTICE_KINDS |= {"retraction of publication", "retraction notice"}
_RETRACTED_TITLE = re.compile(r"\W*(RETRACTED\b|Retracted( [Aa]rticle)?:)")
_NOTICE_TITLE = re.compile(
    r"\W*((author |publisher )?correction|erratum|corrigendum|retraction( not(ic)?e)?)"
    r"(( to| for)?\s*:| (to|for) [\"“'‘]|\W*$)",
    re.I,
)


class RawEntry(Struct, gc=False):
    """One record as its file spells it."""

    place: str
    title: str = ""
    text: str = ""
    keywords: Sequence[str] = ()
    date: str = ""
    source: str = ""
    id: str = ""
    """An id that holds beyond this file. It is kept as it is."""
    local_id: str = ""
    """An id that another file may give to another paper, such as a row number."""
    pmid: str = ""
    doi: str = ""
    pmcid: str = ""
    kinds: Sequence[str] = ()
    """Publication types."""


Item = RawEntry | Deletion | Skipped


def standard_id(text: str) -> str:
    """A PMID, DOI or PMCID in its one spelling, or "" if the text is none of them."""
    if found := _PMID.fullmatch(text):
        return f"PMID:{found[1]}"
    if found := _DOI.fullmatch(text):
        return f"DOI:{(unquote(found[1]) if '://' in text else found[1]).lower()}"
    if found := _PMCID.fullmatch(text):
        return f"PMC:PMC{found[1]}"
    return ""


def kinds_in(title: str) -> list[str]:
    """What the publisher's mark on a title says. It comes before any publication type,
    and reference managers keep no other sign."""
    if _RETRACTED_TITLE.match(title):
        return ["retracted publication"]
    return ["erratum"] if _NOTICE_TITLE.match(title) else []


def corpus_entry(id_: str, place: str) -> RawEntry:
    """Text-mining corpora give a PMID as a bare number, but count their own documents so too."""
    if id_.isdigit() and len(id_) > 4:
        return RawEntry(place, pmid=id_, source="pubmed")
    return RawEntry(place, local_id=id_)


def records(items: Iterable[Item], source: str, keep_retracted: bool = False) -> Iterator[Record]:
    """What a reader's items come to. `source` is for those that name none."""
    for item in items:
        yield _record(item, source, keep_retracted) if isinstance(item, RawEntry) else item


def _record(entry: RawEntry, source: str, keep_retracted: bool) -> Record:
    title, text, source = entry.title, entry.text, entry.source or source
    keywords = "\n".join(dict.fromkeys(filter(None, map(str.strip, entry.keywords))))
    standard = numbered(entry.pmid, "PMID:"), entry.doi.strip(), numbered(entry.pmcid, "PMC")
    ids = [entry.id, *(standard_id(id_) for id_ in (*standard, entry.id, entry.local_id) if id_)]
    ids = list(dict.fromkeys(filter(None, ids)))
    try:
        for part in title, text, keywords, source, entry.local_id, *ids:
            part.encode()
    except UnicodeEncodeError:
        return Skipped(NOT_UTF8, entry.place)
    if not ids and (entry.local_id or not title.strip()):
        content = hashlib.sha256((title.strip() or text or keywords).encode()).hexdigest()
        ids = [f"{entry.local_id or 'text'}@{content[:12]}"]
    if any(len(id_.encode()) > MAX_ID_BYTES for id_ in ids):
        return Skipped(f"an id of over {MAX_ID_BYTES} bytes", entry.place)
    if not keep_retracted:
        kinds = {kind.strip().lower() for kind in entry.kinds}
        if kinds & _RETRACTED_KINDS:
            if not ids:
                return Skipped(RETRACTED, entry.place)
            return Deletion(ids[0], RETRACTED, tuple(ids[1:]))
        if kinds & _NOTICE_KINDS:
            return Skipped(NOTICE, entry.place)
    if not (title.strip() or text.strip() or keywords):
        return Skipped("no title or text", entry.place)
    found = _YEAR.search(entry.date)
    year = int(found[1]) if found else None
    return Document(ids[0] if ids else "", title, text, keywords, year, source, tuple(ids[1:]))


def numbered(text: str, prefix: str) -> str:
    """In a field of their own these ids are often bare, and may be written 1,234 or 1234.0."""
    found = _NUMBER.fullmatch(text.strip())
    return prefix + re.sub(r"\D", "", found[1]) if found else text.strip()
