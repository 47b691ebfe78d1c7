"""Stored links out to files, with a record of how they were made."""

import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import polars as pl

from ontolink.align.rows import in_column_order
from ontolink.ontology.loaded import Scope, Vocabulary
from ontolink.operations import reading
from ontolink.operations.arguments import Names
from ontolink.operations.status import command
from ontolink.output.exports import WRITERS, Contents, choose_format
from ontolink.progress import progress
from ontolink.stores.graph import LINKS, GraphStore, LinkQuery
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

log = logging.getLogger(__name__)
BATCH_LINKS = 25_000


class Selection(NamedTuple):
    """Which stored links, as `ontolink links` takes them."""

    term: str | None = None
    context: str | None = None
    below: bool = False
    specific: bool = False

    def scopes(self, stores: Stores) -> tuple[Scope | None, Scope | None]:
        """The terms and the contexts, each labelled with an id or an ontology's name."""
        vocabulary = stores.vocabulary()
        names, terms, contexts = Names(stores, vocabulary), None, None
        if self.term:
            terms = vocabulary.below(term := names.end(self.term))
            if not self.below:
                terms = terms._replace(members=terms.members[terms.members == term])
        if self.context and self.context.strip().lower() in vocabulary.extents:
            contexts = names.scope(self.context, "context")
        elif self.context:
            contexts = vocabulary.below(names.context(self.context))
        return terms, contexts

    def resolved(self, stores: Stores) -> "Selection":
        term, context = (scope and scope.label for scope in self.scopes(stores))
        return self._replace(term=term, context=context)


def export(stores: Stores, selection: Selection, format: str | None, path: Path) -> int:
    write = WRITERS[choose_format(path, format)]
    selection = selection.resolved(stores)
    with lock(stores.path, "links", shared=True):
        vocabulary, record = stores.vocabulary(), provenance(stores, selection)
        ids = (scope and vocabulary.ids(scope.members) for scope in selection.scopes(stores))
        query = LinkQuery(next(ids), next(ids), selection.specific)
        current = [run["id"] for run in record["runs"] if not run["stale"]]
        batches = (_named(rows, vocabulary, current) for rows in _batches(stores.graph, query))
        write(contents := Contents(batches, vocabulary, record), path)
    if not contents.size:
        reading.links(stores, *selection, limit=1)  # It says why there are none.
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


def _named(rows: pl.DataFrame, vocabulary: Vocabulary, current: list[str]) -> pl.DataFrame:
    names = {
        f"{end}_name": vocabulary.terms["name"].gather(vocabulary.numbers(rows[end]))
        for end in ("subject", "object")
    }
    return in_column_order(rows.with_columns(**names, stale=~pl.col("run").is_in(current)))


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
