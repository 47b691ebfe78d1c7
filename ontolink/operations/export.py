"""Stored links out to files, with a record of how they were made."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import polars as pl

from ontolink.compute.progress import progress
from ontolink.errors import StoreError
from ontolink.links.schema import LINKS
from ontolink.operations.shared.outputs import check_not_emptied, check_outputs
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import Selection
from ontolink.options import LinkFilters
from ontolink.stores.graph import GraphStore, LinkQuery

BATCH_LINKS = 25_000


def export(
    reader: Reader,
    /,
    term: str | None = None,
    context: str | None = None,
    *,
    output: str | Path,
    format: str | None = None,
    **filters: Annotated[Any, LinkFilters],
) -> int:
    """Write all of `links`, with their provenance, and count them. The `format` is tsv, csv,
    parquet, graphml, kgx or rdf, or else what the file's name says."""
    from ontolink.output.exports import WRITERS, Contents, choose_format, files_of

    format, graph = choose_format(Path(output), format), reader.stores.graph
    check_outputs(reader.stores, *(files := files_of(Path(output), format)))
    selection = Selection(reader, term, context, LinkFilters(**filters))

    def of_one_state() -> Iterator[pl.DataFrame]:
        yield from map(selection.named, _batches(graph, selection.query))
        if graph.runs() != selection.runs:
            raise StoreError("an alignment changed the links meanwhile; repeat the command")
        if not contents.size:
            check_not_emptied(*files)

    WRITERS[format](
        contents := Contents(of_one_state(), reader.vocabulary, selection.provenance()),
        Path(output),
    )
    selection.remark({run["id"] for run in contents.provenance()["runs"]})
    return contents.size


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
