"""Bringing stored entries in line with records that arrive or go."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import PurePath

from ontolink.corpus.identity.assembly import assemble
from ontolink.corpus.identity.likeness import overlap, same_text, same_title
from ontolink.corpus.identity.papers import MOST_SHARING, papers
from ontolink.corpus.identity.records import NAME, ROW, Held, held_in
from ontolink.corpus.identity.versions import Entry

Find = Callable[[Sequence[str]], list[Entry]]
Tally = Counter[tuple[str, str]]
"""Records by outcome and reason."""


class Shelf:
    """The stored entries that some records could affect, and all that those could in turn."""

    def __init__(self, find: Find, keys: Iterable[str]) -> None:
        self.stored: dict[str, Entry] = {}
        self.records: list[Held] = []
        asked, wanted = {""}, set(keys)
        while wanted := wanted - asked:
            asked |= wanted
            found = [entry for entry in find(list(wanted)) if entry.document.id not in self.stored]
            self.stored |= {entry.document.id: entry for entry in found}
            self.records += (records := held_in(found))
            wanted = {key for record in records for key in record.lookups()}

    def changes(self, entries: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
        """What to write and which ids to delete. New ids go first, so that a record that moves to
        another entry is in the store at every moment."""
        changed = [entry for entry in entries if self.stored.get(entry.document.id) != entry]
        changed.sort(key=lambda entry: entry.document.id in self.stored)
        return changed, list(self.stored.keys() - {entry.document.id for entry in entries})


def without(
    find: Find, ids: Iterable[str], goes: Callable[[Held], bool]
) -> tuple[list[Entry], list[str], int]:
    """The changes that take some records out of these entries, and how many documents go."""
    shelf = Shelf(find, ids)
    left = papers(_distinct(record for record in shelf.records if not goes(record)))
    staying = {r.entry.document.id for paper in left for r in paper if r.entry}
    gone = sum(id not in staying and not entry.withdrawn for id, entry in shelf.stored.items())
    return *shelf.changes(assemble(left)), gone


class Import:
    """One pass over some origins. Those that are `known` were indexed before, and their records of
    this pass take the place of their earlier ones."""

    def __init__(self, find: Find, known: Collection[str]) -> None:
        self._find, self._known = find, known
        self.tally: Tally = Counter()
        self.met: set[str] = set()
        """The origins of the stored records that it came upon."""
        self.documents: dict[str, set[int]] = defaultdict(set)
        """For each known origin, the hashed ids of the documents that it still gives."""
        self._seen: set[int] = set()

    def is_outdated(self, record: Held) -> bool:
        """Whether its origin gave it before, and has not done so in this pass."""
        return record.origin in self._known and record.hashed not in self._seen

    def merge(self, arrivals: Sequence[Held]) -> tuple[list[Entry], list[str]]:
        """The entries to write, and the ids to delete."""
        again = [record for record in arrivals if record.origin in self._known]
        self._seen.update(hashes := [record.hashed for record in again])
        keys = [key for record in arrivals for key in record.lookups()]
        shelf = Shelf(self._find, keys + [record.place for record in again])
        self.met.update(record.origin for record in shelf.records)
        if len(again) == len(arrivals) and self._counted_as_unchanged(shelf, hashes):
            return [], []
        stored = self._not_replaced(shelf.records, arrivals, again) if again else shelf.records
        groups = papers([*stored, *arrivals])
        entries = assemble([_distinct(group) for group in groups])
        arrived = set(map(id, arrivals))
        for group, entry in zip(groups, entries, strict=True):
            self._count([record for record in group if id(record) in arrived], group, entry)
        return shelf.changes(entries)

    def _counted_as_unchanged(self, shelf: Shelf, hashes: Sequence[int]) -> bool:
        """The usual case when a file is indexed again: these very records are all that it found."""
        found = sorted(record.hashed for record in shelf.records)
        if len(shelf.stored) != len(hashes) or found != sorted(hashes):
            return False
        for record in shelf.records:
            assert record.entry
            self._count([record], [record], record.entry)
        return True

    def _not_replaced(
        self, stored: Sequence[Held], arrivals: Sequence[Held], again: Sequence[Held]
    ) -> list[Held]:
        """An arrival that replaces a record takes over its `entry`."""
        stored = _not_repeated(stored, again)
        outdated = {record.hashed for record in stored if self.is_outdated(record)}
        if not outdated:
            return stored
        everyone = [*stored, *arrivals]
        succeeded, replaced = _succeeded(everyone, outdated)
        outdated -= succeeded
        unmatched = [record for record in stored if record.hashed in outdated]
        replaced |= _edited(unmatched, [record for record in again if not record.entry], everyone)
        return [record for record in stored if record.hashed not in replaced]

    def _count(self, arrivals: Sequence[Held], paper: Sequence[Held], entry: Entry) -> None:
        before = [r.entry.document for r in paper if r.entry and not r.entry.withdrawn]
        for number, record in enumerate(arrivals):
            if entry.withdrawn:
                reason = next(version.withdrawn for version in entry.versions if version.withdrawn)
                outcome = "deleted" if before and record.withdrawn else "skipped", reason
            elif number:
                outcome = "merged", "another record is of the same paper"
            elif not before:
                outcome = "added", ""
            elif all(document == entry.document for document in before):
                lost = record.document.text != entry.document.text
                outcome = "unchanged", "a better version is indexed" if lost else "already indexed"
            else:
                outcome = "replaced", "another version was indexed"
            self.tally[outcome] += 1
            if record.origin in self._known and not entry.withdrawn:
                self.documents[record.origin].add(hash(entry.document.id))


def _not_repeated(stored: Iterable[Held], arrivals: Iterable[Held]) -> list[Held]:
    """The stored records that have not arrived again just as they were."""
    left = {record.hashed: record for record in stored}
    for record in arrivals:
        if same := left.pop(record.hashed, None):
            record.entry, record.number = same.entry, same.number
    return list(left.values())


def _succeeded(records: Sequence[Held], outdated: set[int]) -> tuple[set[int], set[int]]:
    """The outdated records whose origin still gives their paper, and those of them that go."""
    succeeded, replaced = set(), set()
    for group in papers(records):
        current = {r.origin: r for r in group if r.hashed not in outdated}
        for old in (r for r in group if r.hashed in outdated and r.origin in current):
            succeeded.add(old.hashed)
            current[old.origin].entry = current[old.origin].entry or old.entry
            if not _says_more(old, current[old.origin]):
                replaced.add(old.hashed)
    return succeeded, replaced


def _edited(outdated: Iterable[Held], new: Iterable[Held], everyone: Iterable[Held]) -> set[int]:
    """The outdated records of which a new one is an edit."""
    near, titles = defaultdict(list), defaultdict(set)
    for record in everyone:
        titles[record.document.text].add(record.document.title)
    for old in outdated:
        for key in _neighbourhood(old):
            near[key].append(old)
    edited = set()
    for record in new:
        # An edit gives a text two titles. One with more is a stand-in, such as "No abstract".
        telling = len(titles[record.document.text]) <= 2
        for old in (old for key in _neighbourhood(record) for old in near[key][:MOST_SHARING]):
            if old.hashed not in edited and _is_edit(old, record, telling):
                edited.add(old.hashed)
                record.entry = old.entry
                break
    return edited


def _distinct(records: Iterable[Held]) -> list[Held]:
    records = list(records)
    return records if len(records) < 2 else list({r.hashed: r for r in records[::-1]}.values())


def _says_more(old: Held, new: Held) -> bool:
    """A file that is exported or indexed with less in it does not erase what it gave before."""
    lost_keywords = old.document.keywords and not new.document.keywords
    same = old.document.text == new.document.text and old.document.title == new.document.title
    return not old.withdrawn and (old.level > new.level or bool(lost_keywords and same))


def _neighbourhood(record: Held) -> list[tuple[str, str]]:
    keys = record.mark, record.ids.get(NAME), record.place
    return [(record.origin, key) for key in keys if key]


def _is_edit(old: Held, new: Held, text_is_telling: bool) -> bool:
    """Exporters reuse file names and row numbers, so more than those must be left of a record."""
    a, b = old.document, new.document
    standard = (old.ids.keys() & new.ids.keys()) - {NAME, ROW}
    if any(old.ids[kind] != new.ids[kind] for kind in standard):
        return False
    if text_is_telling and same_text(a.text, b.text):
        return True
    same_name, same_row = (
        kind in old.ids and old.ids[kind] == new.ids.get(kind) for kind in (NAME, ROW)
    )
    same_name |= same_row and PurePath(old.origin).stem == old.ids[ROW]  # the file 7.txt
    if a.title and b.title and a.text and b.text:
        return (same_name or same_row) and same_title(a.title, b.title)
    return same_name or (same_row and overlap(f"{a.title} {a.text}", f"{b.title} {b.text}") > 0.5)
