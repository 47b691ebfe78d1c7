"""From a paper's records to the one document that stands for it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from ontolink.corpus.document import FIELDS, Document, Given
from ontolink.corpus.identity.likeness import same_text
from ontolink.corpus.identity.papers import MOST_SHARING
from ontolink.corpus.identity.records import NAME, PMC, PMID, ROW, Held, keys_of, short_hash
from ontolink.corpus.identity.versions import Entry, Version

_ORDER = {PMID: 0, "DOI": 1, PMC: 2, NAME: 4, ROW: 5}
_REGISTRY = 3
_POSITION = attrgetter("origin", "number")


def assemble(papers: Sequence[Sequence[Held]]) -> list[Entry]:
    """An id that several of these papers have, or that any file may have, gets a digest."""
    papers = [sorted(paper, key=_POSITION) for paper in papers]
    documents = [_document(paper) for paper in papers]
    claims = Counter(document.id for document in documents)
    entries = []
    for paper, document in zip(papers, documents, strict=True):
        if claims[document.id] > 1 or not any(map(Held.shared_ids, paper)):
            form = min(
                repr((r.ids, r.document.title, r.document.text, r.document.year)) for r in paper
            )
            document = replace(document, id=f"{document.id or 'text'}@{short_hash(form)[:12]}")
        versions = [_version(record, document) for record in paper]
        entries.append(Entry(document, tuple(versions), keys_of(paper, document.id)))
    return entries


def _document(paper: Sequence[Held]) -> Document:
    """A text with given mentions wins, as they point into it. Then a full text beats an abstract,
    and that a title. Then the later revision wins, or length."""
    if len(paper) == 1 and "@" not in paper[0].document.id and paper[0].ids:
        return paper[0].document
    offers = [_offer(list(records)) for _, records in groupby(paper, attrgetter("origin"))]
    documents = [r.document for r in (max(offers, key=_rank), *sorted(paper, key=_rank)[::-1])]
    facts = {
        fact: next(filter(None, map(attrgetter(fact), documents)), getattr(documents[0], fact))
        for fact in ("title", "keywords", "year")
    }
    ranked = sorted({(_ORDER.get(k, _REGISTRY), id) for r in paper for k, id in r.ids.items()})
    ids = [id for rank, id in ranked if rank < _ORDER[ROW]] or [id for _, id in ranked[:1]] or [""]
    # A user's own name for the paper leads, if every record has it.
    name = paper[0].ids.get(NAME)
    first = name if name and all(record.ids.get(NAME) == name for record in paper) else ids[0]
    document = replace(documents[0], id=first, aliases=tuple(i for i in ids if i != first), **facts)
    return document if document.given is None else replace(document, given=_given(document, paper))


def _given(document: Document, paper: Sequence[Held]) -> tuple[Given, ...]:
    """The mentions of every record whose text is this one, or a part of it."""
    marks = set()
    for own in (record.document for record in paper if record.document.given):
        shifts = [getattr(document, field).find(getattr(own, field)) for field in FIELDS]
        for mark in own.given or ():
            if (shift := shifts[mark.field]) >= 0:
                marks.add(replace(mark, start=mark.start + shift, end=mark.end + shift))
    return tuple(sorted(marks))


def _offer(records: Sequence[Held]) -> Held:
    """One origin's best record. Others as good that say something else are further parts of the
    paper, as in a table with a row for each sentence."""
    best = max(records, key=_rank)
    parts: list[str] = []
    for text in dict.fromkeys(r.document.text for r in records if _rank(r)[:4] == _rank(best)[:4]):
        known = [best.document.text, *parts[-MOST_SHARING:]]
        if text == best.document.text or not any(same_text(text, part) for part in known):
            parts.append(text)
    if len(parts) == 1:
        return best
    return replace(best, document=replace(best.document, text="\n".join(parts)))


def _rank(record: Held) -> tuple[bool, bool, int, str, int, int, bytes]:
    document = record.document
    lengths = len(document.text), len(document.title) + len(document.keywords)
    return (
        not record.withdrawn,
        document.given is not None,
        record.level,
        document.revised,
        *lengths,
        msgspec.json.encode(document),
    )


def _version(record: Held, document: Document) -> Version:
    own = record.document
    if own is document or own == document:
        return Version(record.origin, None, record.withdrawn, None, record.number)
    if replace(own, id=document.id) == document:
        return Version(record.origin, None, record.withdrawn, own.id, record.number)
    return Version(record.origin, own, record.withdrawn, None, record.number)
