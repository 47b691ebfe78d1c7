"""Taking origins' records out of the index, and finding the origins that have gone or moved."""

import os
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from ontolink.corpus.identity.merging import without
from ontolink.corpus.identity.records import PMID, Held, held_in
from ontolink.operations.shared.annotator import Annotator, in_batches
from ontolink.stores.documents import DocumentIndex


def take_out(
    index: DocumentIndex,
    annotator: Annotator,
    origins: Collection[str],
    only: Callable[[Held], bool] = lambda _: True,
) -> int:
    """Remove these origins' records, or `only` some, and count the documents that go with them."""

    def goes(record: Held) -> bool:
        return record.origin in origins and only(record)

    gone = 0
    entries = (e for e in index.entries(origins=list(origins)) if any(map(goes, held_in([e]))))
    for batch in in_batches(entries):
        changed, removed, count = without(index.find, (e.document.id for e in batch), goes)
        annotator.store(changed, removed)
        gone += count
    return gone


def within(origins: Iterable[str], places: Iterable[str | Path]) -> set[str]:
    """The origins that are these files, or in these folders."""
    paths = {str(Path(place).resolve()) for place in places}
    folders = tuple(os.path.join(path, "") for path in paths)  # noqa: PTH118
    return {origin for origin in origins if origin in paths or origin.startswith(folders)}


def vanished(origins: Iterable[str]) -> set[str]:
    return {name for name in origins if Path(name).is_absolute() and not os.path.lexists(name)}


class Sayings:
    """What each origin says, in eight bytes a record, by which a file is known under a new name."""

    def __init__(self, records: Iterable[Held] = ()) -> None:
        self._hashes: dict[str, array[int]] = defaultdict(lambda: array("q"))
        self.add(records)

    def add(self, records: Iterable[Held]) -> None:
        for record in records:
            said = record.ids.get(PMID), record.document.title, record.document.text
            self._hashes[record.origin].append(hash(said))

    def moved(self, index: DocumentIndex, suspects: set[str]) -> set[str]:
        """The `suspects` whose stored records are just those of one of these origins."""
        sizes = index.origins() if suspects else {}
        arrived = {sizes.get(origin) for origin in self._hashes}
        if not (suspects := {origin for origin in suspects if sizes.get(origin, -1) in arrived}):
            return suspects
        stored = Sayings(
            r for entry in index.entries(origins=list(suspects)) for r in held_in([entry])
        )
        said = set(map(self._digest, self._hashes))
        return {origin for origin in suspects if stored._digest(origin) in said}

    def _digest(self, origin: str) -> int:
        return hash(frozenset(self._hashes[origin]))
