"""What a document index holds, and the contract that both kinds keep."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.corpus.document import Document
from ontolink.io.cache import LAYOUT
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.options import Filters
from ontolink.snapshot.segments import Row, State, open_snapshot
from ontolink.snapshot.snapshot import Snapshot


class Entry(msgspec.Struct, gc=False):
    """A stored document, with the files and queries that it came from."""

    document: Document
    origins: tuple[str, ...]
    keys: tuple[str, ...] = ()
    """What finds it beside its id: its aliases, and a digest of its title and year."""


class Annotated(NamedTuple):
    entries: Sequence[Entry]
    mentions: Ragged

    def rows(self, fingerprint: str) -> Iterator[tuple[Entry, bytes, Row]]:
        """Each entry, its JSON, and what a bulk read returns of it."""
        packed = self.mentions.values.tobytes()
        ends = (self.mentions.starts * self.mentions.values.itemsize).tolist()
        for entry, start, end in zip(self.entries, ends, ends[1:], strict=False):
            document = entry.document
            content = msgspec.json.encode(document)
            length = len(document.title) + len(document.text)
            # 26 bits, so that a server's floating-point sum is exact over all of PubMed.
            checksum = zlib.crc32(content) >> 6
            facts = document.id, document.year, length, document.source
            yield entry, content, Row(*facts, fingerprint, checksum, packed[start:end])


class DocumentIndex(ABC):
    location: str
    takes_parallel_writers: bool

    def __init__(self, workspace: Path) -> None:
        self._snapshots = workspace / "cache" / f"snapshot-{LAYOUT}"
        self._snapshot: Snapshot | None = None

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def write(
        self, parts: Iterable[Annotated], removed: Sequence[str], vocabulary: Vocabulary
    ) -> None:
        """Add or replace the documents of `parts`, and delete those with `removed` ids."""

    @abstractmethod
    def find(self, keys: Sequence[str]) -> list[Entry]:
        """The entries that have one of these as their id or among their `keys`."""

    @abstractmethod
    def entries(self, *, origin: str | None = None, unless: str | None = None) -> Iterator[Entry]:
        """Those of one `origin`, or those whose fingerprint is not `unless`, or all."""

    @abstractmethod
    def origins(self) -> dict[str, int]:
        """How many documents came from each file or query."""

    @abstractmethod
    def sources(self) -> dict[str, int]:
        """How many documents each source has."""

    @abstractmethod
    def rows(self) -> Iterator[Sequence[Row]]:
        """Every document's mentions, from one state of the index."""

    @abstractmethod
    def count(self, conjunctions: Array, vocabulary: Vocabulary, filters: Filters) -> Array:
        """For each row of term numbers, the documents that have all of those terms."""

    @abstractmethod
    def close(self) -> None: ...

    def snapshot(self, vocabulary: Vocabulary) -> Snapshot:
        """All mentions as arrays. They are read again only when the index has changed."""
        state = self.state()
        if self._snapshot is None or self._snapshot.key != state.key(vocabulary):
            self._snapshot = open_snapshot(self._snapshots, state, self.rows, vocabulary)
        return self._snapshot
