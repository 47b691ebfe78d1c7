"""Stored links out to files, with a record of how they were made."""

from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from ontolink.compute.progress import progress
from ontolink.links.schema import LINKS
from ontolink.notes import log
from ontolink.operations import reading
from ontolink.operations.reading import Selection
from ontolink.operations.status import command
from ontolink.output.exports import WRITERS, Contents, choose_format
from ontolink.stores.graph import GraphStore, LinkQuery
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

BATCH_LINKS = 25_000


def export(stores: Stores, selection: Selection, format: str | None, path: Path) -> int:
    write = WRITERS[choose_format(path, format)]
    selection = selection.resolved(stores)
    with lock(stores.path, "links", shared=True):
        vocabulary, record = stores.vocabulary(), provenance(stores, selection)
        query = selection.query(stores)
        current = [run["id"] for run in record["runs"] if not run["stale"]]
        batches = (
            reading.named(rows, vocabulary, current) for rows in _batches(stores.graph, query)
        )
        write(contents := Contents(batches, vocabulary, record), path)
    if not contents.size:
        reading.links(stores, selection, limit=1)  # It says why there are none.
        return 0
    if any(not run["finished"] for run in record["runs"]):
        log.warning("An alignment has not finished, so links may be missing.")
    if any(run["stale"] for run in contents.provenance()["runs"]):
        log.warning("Some of these links are marked as stale. Repeat `ontolink align`.")
    return contents.size


def provenance(stores: Stores, selection: Selection) -> dict[str, Any]:
    """This software, what was asked for, and every stored run."""
    state = stores.index.state().key(stores.vocabulary())
    runs = [
        {"command": f"ontolink {command(run)}", "stale": run.state != state}
        | msgspec.to_builtins(run)
        for run in sorted(stores.graph.runs(), key=lambda run: run.started)
    ]
    return {
        "software": f"ontolink {version('ontolink')}",
        "written": datetime.now(UTC).isoformat(timespec="seconds"),
        "selection": selection._asdict(),
        "runs": runs,
    }


def _batches(graph: GraphStore, query: LinkQuery) -> Iterator[pl.DataFrame]:
    """Small contexts go together, and a large one goes a few subjects at a time."""
    yield LINKS.to_frame()
    sizes = graph.link_counts().group_by("context").agg(pl.sum("links"))
    if query.contexts is not None:
        sizes = sizes.filter(pl.col("context").is_in(query.contexts))
    small = pl.col("links") <= BATCH_LINKS
    with progress("Exporting", int(sizes["links"].sum())) as advance:
        for contexts, size in _groups(sizes.filter(small)):
            yield graph.links(query._replace(contexts=contexts))
            advance(size)
        wanted = pl.lit(True)
        if query.terms is not None:
            wanted = pl.any_horizontal(pl.col("subject", "object").is_in(query.terms))
        for context in sizes.filter(~small)["context"].sort():
            counts = graph.link_keys([context]).filter(wanted).group_by("subject").len("links")
            for subjects, size in _groups(counts):
                rows = graph.links(query._replace(terms=subjects, contexts=[context]))
                yield rows.filter(pl.col("subject").is_in(subjects), wanted)
                advance(size)


def _groups(sizes: pl.DataFrame) -> Iterator[tuple[list[str], int]]:
    """The first column's values, in groups of about a batch of `links`."""
    batch = pl.col("links").cum_sum() // BATCH_LINKS
    groups = sizes.sort(sizes.columns[0]).group_by(batch=batch, maintain_order=True)
    return groups.agg(sizes.columns[0], pl.sum("links")).drop("batch").iter_rows()
