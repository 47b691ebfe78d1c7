"""The bulk read, which fills a disposable snapshot of an index."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.progress import progress
from ontolink.errors import StoreError
from ontolink.io.cache import cached, digest
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.recognize.mentions import MENTION
from ontolink.snapshot.snapshot import Snapshot


class Row(NamedTuple):
    id: str
    year: int | None
    length: int
    source: str
    fingerprint: str
    checksum: int
    mentions: bytes


class State(NamedTuple):
    """An index's content in brief. It is the same for the same documents, in any store."""

    fingerprints: dict[str, int]
    """How many documents were annotated under each fingerprint."""
    checksum: int

    @property
    def documents(self) -> int:
        return sum(self.fingerprints.values())

    def key(self, vocabulary: Vocabulary) -> str:
        return digest(sorted(self.fingerprints.items()), self.checksum, vocabulary.fingerprint)


_FACTS = pl.Schema(
    {"id": pl.String, "year": pl.Int32, "length": pl.Int64, "source": pl.String, "size": pl.Int64}
)


def open_snapshot(
    parent: Path, state: State, read: Callable[[], Iterator[Sequence[Row]]], vocabulary: Vocabulary
) -> Snapshot:
    def fill(folder: Path) -> str:
        """Named by what was really read, as another process may be writing."""
        facts, checksum = [_FACTS.to_frame()], 0
        with (
            (folder / Snapshot.MENTIONS).open("wb") as file,
            progress("Reading the index", state.documents) as advance,
        ):
            for rows in read():
                *columns, fingerprints, checksums, mentions = zip(*rows, strict=True)
                if set(fingerprints) != {vocabulary.fingerprint}:
                    raise StoreError("the documents are being annotated again; try again shortly")
                sizes = np.fromiter(map(len, mentions), np.int64) // MENTION.itemsize
                facts.append(pl.DataFrame([*columns, sizes], _FACTS, orient="col"))
                file.write(b"".join(mentions))
                checksum += sum(checksums)
                advance(len(rows))
        documents = pl.concat(facts)
        Snapshot.write(folder, documents, vocabulary)
        counts = {vocabulary.fingerprint: documents.height} if documents.height else {}
        return State(counts, checksum).key(vocabulary)

    return Snapshot(cached(parent, state.key(vocabulary), fill), vocabulary)
