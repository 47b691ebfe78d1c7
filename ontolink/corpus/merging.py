"""One paper is one document, however many files and identifiers it comes with."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b

from msgspec.structs import replace

from ontolink.corpus.document import Deletion, Document
from ontolink.corpus.versions import Entry, Version

_UNIDENTIFIED = "TITLE:"
_RANKS = {"PMID": 0, "DOI": 1, "PMC": 2, _UNIDENTIFIED[:-1]: 4}
_OTHER_RANK = 3
_NOT_A_WORD = re.compile(r"\W+")

Tally = Counter[tuple[str, str]]
"""Records by outcome and reason."""


def merge(
    records: Sequence[tuple[str, Document | Deletion]],
    find: Callable[[Sequence[str]], list[Entry]],
    tally: Tally,
) -> tuple[list[Entry], list[str]]:
    """Apply records, each with its origin, in order, to the stored entries that `find` gives.
    Returns the entries to write and the ids to delete."""
    arrivals = [
        _entry(record, (Version(origin),)) if isinstance(record, Document) else record
        for origin, record in records
    ]
    stored = {e.document.id: e for e in find([key for a in arrivals for key in _lookups(a)])}
    shelf = _Shelf(stored.values())
    for arrival in arrivals:
        same = shelf.take(arrival)
        if isinstance(arrival, Deletion):
            tally["deleted" if same else "skipped", arrival.reason] += 1
            continue
        entry = _combine(arrival, same) if same else arrival
        shelf.put(entry)
        if not same:
            tally["added", ""] += 1
        elif [old.document for old in same] == [entry.document]:
            tally["unchanged", "already indexed"] += 1
        else:
            tally["replaced", "another version was indexed"] += 1
    changed = [entry for id, entry in shelf.entries.items() if stored.get(id) != entry]
    return changed, [id for id in stored if id not in shelf.entries]


def _entry(document: Document, versions: tuple[Version, ...]) -> Entry:
    words = _NOT_A_WORD.sub("", document.title).casefold()
    title = blake2b(f"{words} {document.year}".encode(), digest_size=8).hexdigest()
    if not document.id:
        document = replace(document, id=_UNIDENTIFIED + title)
    return Entry(document, versions, (*document.aliases, title) if words else document.aliases)


def _lookups(arrival: Entry | Deletion) -> list[str]:
    """Titles decide only where one of the two has no identifier."""
    if isinstance(arrival, Deletion):
        return [arrival.id, *arrival.aliases]
    document = arrival.document
    titles = arrival.keys[len(document.aliases) :]
    if document.id.startswith(_UNIDENTIFIED):
        return [document.id, *titles]
    return [document.id, *document.aliases, *(_UNIDENTIFIED + title for title in titles)]


def _rank(id: str) -> tuple[int, str]:
    return _RANKS.get(id.partition(":")[0], _OTHER_RANK), id


def _combine(arrival: Entry, same: Sequence[Entry]) -> Entry:
    """An origin's record replaces its last, but with no abstract it does not erase one."""
    [new], stored = _spelt_out(arrival), [v for entry in same for v in _spelt_out(entry)]
    others = [
        (origin, document)
        for origin, document in stored
        if origin != new[0] or (document.text and not arrival.document.text)
    ]
    return _assemble([new, *others])


def without(entry: Entry, origin: str) -> Entry | None:
    """The entry as its other origins make it."""
    left = [version for version in _spelt_out(entry) if version[0] != origin]
    return _assemble(left) if left else None


def _spelt_out(entry: Entry) -> list[tuple[str, Document]]:
    return [(version.origin, version.document or entry.document) for version in entry.versions]


def _assemble(versions: Sequence[tuple[str, Document]]) -> Entry:
    """The newest text wins, and they come newest first."""
    documents = [document for _, document in versions]
    best = next((document for document in documents if document.text), documents[0])
    id, *others = sorted({id for d in documents for id in (d.id, *d.aliases)}, key=_rank)
    aliases = tuple(other for other in others if not other.startswith(_UNIDENTIFIED))
    year = best.year or next((document.year for document in documents if document.year), None)
    if best.id == id and set(best.aliases) == set(aliases):
        aliases = best.aliases
    best = replace(best, id=id, aliases=aliases, year=year)
    return _entry(best, tuple(Version(o, None if d == best else d) for o, d in versions))


class _Shelf:
    """Entries, found by any of their keys."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: dict[str, Entry] = {}
        self._ids: dict[str, list[str]] = defaultdict(list)
        for entry in entries:
            self.put(entry)

    def put(self, entry: Entry) -> None:
        self.entries[entry.document.id] = entry
        for key in entry.document.id, *entry.keys:
            self._ids[key].append(entry.document.id)

    def take(self, arrival: Entry | Deletion) -> list[Entry]:
        """Remove and return the entries that are the same paper."""
        lookups = _lookups(arrival)
        ids = {id for key in lookups for id in self._ids.get(key, ())}
        if not ids:
            return []
        # Two PMIDs are two papers, even with one DOI, and a title picks only one paper.
        ordered = sorted(ids, key=_rank)
        pmids = [id for id in (lookups[0], *ordered) if id.startswith("PMID:")]
        ordered = [id for id in ordered if id not in pmids or id == pmids[0]]
        if lookups[0].startswith(_UNIDENTIFIED):
            ordered = ordered[:1]
        same = [self.entries.pop(id) for id in ordered]
        for entry in same:
            for key in entry.document.id, *entry.keys:
                self._ids[key].remove(entry.document.id)
        return same
