"""From a paper's records to the one document that stands for it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from ontolink.corpus.document import Document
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
    """A full text beats an abstract, and that a title. Then the later revision wins, or length."""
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
    return replace(documents[0], id=first, aliases=tuple(id for id in ids if id != first), **facts)


def _offer(records: Sequence[Held]) -> Held:
    """One origin's best record. Others as good that say something else are further parts of the
    paper, as in a table with a row for each sentence."""
    best = max(records, key=_rank)
    parts: list[str] = []
    for text in dict.fromkeys(r.document.text for r in records if _rank(r)[:3] == _rank(best)[:3]):
        known = [best.document.text, *parts[-MOST_SHARING:]]
        if text == best.document.text or not any(same_text(text, part) for part in known):
            parts.append(text)
    if len(parts) == 1:
        return best
    return replace(best, document=replace(best.document, text="\n".join(parts), given=None))


def _rank(record: Held) -> tuple[bool, int, str, int, int, bytes]:
    document = record.document
    lengths = len(document.text), len(document.title) + len(document.keywords)
    return (
        not record.withdrawn,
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
