"""What a snapshot needs to know of an index."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ontolink.io.cache import digest


class Row(NamedTuple):
    """One document, as a bulk read gives it. Elasticsearch keeps these fields in this order."""

    id: str
    year: int | None
    length: int
    source: str
    batch: str
    """The write that stored it: its `Vocabulary.fingerprint`, a slash and a random name."""
    checksum: int
    mentions: bytes


class Batch(NamedTuple):
    """What is left of one write, once later ones have replaced or removed its documents."""

    documents: int
    checksum: int
    """The sum of its documents' checksums."""


class State(NamedTuple):
    """An index's content in brief."""

    batches: Mapping[str, Batch]

    @property
    def documents(self) -> int:
        return sum(batch.documents for batch in self.batches.values())

    def other_than(self, prefix: str) -> "State":
        """The part that was annotated otherwise than a fingerprint, or its start, says."""
        return State({n: batch for n, batch in self.batches.items() if not n.startswith(prefix)})

    def key(self, fingerprint: str) -> str:
        """The same for the same documents, in any store and whatever their batches."""
        annotated: Counter[str] = Counter()
        for name, batch in self.batches.items():
            annotated[name.partition("/")[0]] += batch.documents
        checksum = sum(batch.checksum for batch in self.batches.values())
        return digest(sorted(annotated.items()), checksum, fingerprint)
