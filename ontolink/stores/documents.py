"""What a document index holds, and the contract that both kinds keep."""

import secrets
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.corpus.identity.versions import Entry
from ontolink.errors import StoreError
from ontolink.io.cache import LAYOUT, Changed, stamp
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.options import Filters
from ontolink.snapshot.segments import open_snapshot
from ontolink.snapshot.snapshot import Snapshot
from ontolink.snapshot.state import Row, State

_ATTEMPTS = 10


def checksum(content: bytes) -> int:
    """Of a document's JSON. 26 bits, so that a server's floating-point sum is exact."""
    return zlib.crc32(content) >> 6


def new_batch(fingerprint: str) -> str:
    return f"{fingerprint}/{secrets.token_hex(6)}"


class Annotated(NamedTuple):
    entries: Sequence[Entry]
    mentions: Ragged

    def rows(self, batch: str) -> Iterator[tuple[Entry, bytes, Row]]:
        """Each entry, its document's JSON, and what a bulk read returns of it."""
        packed = self.mentions.values.tobytes()
        ends = (self.mentions.starts * self.mentions.values.itemsize).tolist()
        for entry, start, end in zip(self.entries, ends, ends[1:], strict=False):
            document = entry.document
            content = msgspec.json.encode(document)
            length = len(document.title) + len(document.text)
            facts = document.id, document.year, length, document.source
            yield entry, content, Row(*facts, batch, checksum(content), packed[start:end])


class DocumentIndex(ABC):
    location: str
    format: int

    def __init__(self, cache: Path) -> None:
        self._snapshots = cache / f"snapshot-{LAYOUT}"
        self._snapshot: Snapshot | None = None

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def write(
        self, parts: Iterable[Annotated], removed: Sequence[str], vocabulary: Vocabulary
    ) -> None:
        """Add or replace the entries of `parts` as one batch, and delete the `removed` ids."""

    @abstractmethod
    def find(self, keys: Sequence[str]) -> list[Entry]:
        """The entries that have one of these as their id or among their `keys`."""

    @abstractmethod
    def entries(
        self, *, origins: Sequence[str] | None = None, batches: Sequence[str] | None = None
    ) -> Iterator[Entry]:
        """Those of some `origins`, or of some `batches`, or all."""

    @abstractmethod
    def origins(self) -> dict[str, int]:
        """How many documents came from each file or query."""

    @abstractmethod
    def sources(self) -> dict[str, int]:
        """How many documents each source has."""

    @abstractmethod
    def rows(self, batches: Sequence[str]) -> Iterator[Sequence[Row]]:
        """The mentions of these batches, from one state of the index."""

    def origin_names(self) -> list[str]:
        return list(self.origins())

    def count(self, conjunctions: Array, vocabulary: Vocabulary, filters: Filters) -> Array:
        """For each row of term numbers, the documents that have all of those terms."""
        return self.snapshot(vocabulary, self.state()).count(conjunctions, filters)

    def close(self) -> None:  # noqa: B027
        """Only a server has a connection that outlives its transaction."""

    def snapshot(self, vocabulary: Vocabulary, state: State) -> Snapshot:
        """All mentions as arrays. Only what has changed in the index is read again."""
        for _ in range(_ATTEMPTS):
            last, wanted = self._snapshot, (state.key(vocabulary.fingerprint), vocabulary)
            if last and (last.key, last.vocabulary) == wanted and last.stamp == stamp(last.folder):
                return last
            check_numbering(state, vocabulary)
            # Another process may change the index, or take over the snapshot that we found.
            with suppress(Changed, FileNotFoundError):
                self._snapshot = open_snapshot(self._snapshots, state, self.rows, vocabulary)
                return self._snapshot
            state = self.state()
        raise StoreError(f"{self.location} changes whenever it is read; try again shortly")


def check_numbering(state: State, vocabulary: Vocabulary) -> None:
    """Mentions hold terms by number, and so mean nothing under other ontologies."""
    if state.other_than(vocabulary.folder.name).batches:
        raise StoreError(
            "the documents have not all been annotated with the loaded ontologies. Unless that is "
            "under way, `ontolink count` finishes it, where the workspace can be written"
        )
