"""Growing a snapshot by segments.

Each bulk read appends one segment to the file of mentions, and what is there never moves. So a
snapshot takes over the last one's file and counts, and reads only the batches that differ.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.compute.progress import progress
from ontolink.io.cache import Changed, cached, intact, writable
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.recognize.mentions import MENTION
from ontolink.snapshot.snapshot import DOCUMENTS, MENTIONS, Snapshot, count_terms
from ontolink.snapshot.state import Batch, Row, State

BulkRead = Callable[[Sequence[str]], Iterator[Sequence[Row]]]
"""The documents of some batches."""


def open_snapshot(parent: Path, state: State, read: BulkRead, vocabulary: Vocabulary) -> Snapshot:
    def fill(folder: Path) -> None:
        kept, totals = _take_over(writable(parent), folder, state, vocabulary)
        wanted = State({n: state.batches[n] for n in state.batches.keys() - _batches(kept)})
        new = _append(folder / MENTIONS, wanted, read)
        if _batches(new) != wanted.batches:
            raise Changed
        totals = totals + count_terms(folder, new, vocabulary)
        Snapshot.write(folder, pl.concat([kept, new]), totals, vocabulary)

    return Snapshot(cached(parent, state.key(vocabulary.fingerprint), fill), vocabulary)


def _take_over(
    parent: Path, folder: Path, state: State, vocabulary: Vocabulary
) -> tuple[pl.DataFrame, Array]:
    """The last snapshot's documents that are still the index's, and their totals. It starts
    afresh once most of the file would be dead, or if another process takes the file first."""
    for last in filter(intact, parent.glob("[!.]*")):
        with suppress(OSError):
            snapshot = Snapshot(last, vocabulary)
            had = _batches(snapshot.table)
            same = pl.col("batch").is_in([n for n in had if had[n] == state.batches.get(n)])
            kept = snapshot.table.filter(same)
            if 2 * int((kept["end"] - kept["first"]).sum()) > len(snapshot.mentions.values):
                (last / MENTIONS).rename(folder / MENTIONS)
                gone = count_terms(folder, snapshot.table.filter(~same), vocabulary)
                return kept, snapshot.totals - gone
    return DOCUMENTS.to_frame(), np.zeros(len(vocabulary), np.int32)


def _append(path: Path, wanted: State, read: BulkRead) -> pl.DataFrame:
    parts = [DOCUMENTS.to_frame()]
    with path.open("ab") as file, progress("Reading the index", wanted.documents) as advance:
        for rows in read(list(wanted.batches)):
            *facts, mentions = zip(*rows, strict=True)
            sizes = np.fromiter(map(len, mentions), np.int64) // MENTION.itemsize
            ends = file.tell() // MENTION.itemsize + sizes.cumsum()
            parts.append(pl.DataFrame([*facts, ends - sizes, ends], DOCUMENTS, orient="col"))
            file.write(b"".join(mentions))
            advance(len(rows))
    return pl.concat(parts)


def _batches(documents: pl.DataFrame) -> dict[str, Batch]:
    sums = documents.group_by("batch").agg(pl.len(), pl.sum("checksum"))
    return {name: Batch(*summary) for name, *summary in sums.rows()}
