"""Repeating the alignments whose links are stale.

Where scopes overlap, the later run has the links. So runs are repeated in the order in which they
started, and each keeps its place until all are done. The stored runs are thus the whole plan, and
a refresh that was killed is finished by the next.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from msgspec.structs import replace

from ontolink.errors import OntolinkError, StoreError, TermError
from ontolink.links.run import Run
from ontolink.links.schema import ENDS, LINKS
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scope, Scopes
from ontolink.operations.shared.aligning import aligned, described, store, with_claims
from ontolink.operations.shared.annotator import up_to_date
from ontolink.operations.shared.old_links import OldLinks
from ontolink.operations.shared.reader import Reader
from ontolink.options import AlignOptions
from ontolink.stores.graph import GraphStore
from ontolink.stores.stores import Stores

_REPORT = {"command": str, "outcome": str, "links_before": int, "links": int, "reason": str}
_Job = tuple[Run, Scopes]


def refresh(stores: Stores, *, scheduler: str | None = None) -> pl.DataFrame:
    """Repeat each stale or unfinished alignment with its own scope and options, and any later
    one whose links that would replace. Each `outcome` is repeated, failed or dropped."""
    stores.wholly_loaded()
    with stores.changing("links"):
        reader, graph = up_to_date(stores), stores.graph
        before, (jobs, failures) = _sizes(graph), _plan(reader)
        for run, _ in jobs:
            graph.write_run(replace(run, state=""))  # Stale, as it may lose links before its turn.
        spared, done = [run.id for run, _ in failures], []
        for at, (run, scopes) in enumerate(jobs):
            log.info("Repeating %s of %s: %s", at + 1, len(jobs), run.command())
            later = [each.id for each, _ in jobs[at:]]
            done.append(_repeat(reader, run, scopes, later, spared, scheduler))
        kept, after = {run.id for run in graph.runs()}, _sizes(graph)
        for run in reversed(done):  # The last first, so that the order holds at every moment.
            if run.id in kept:
                graph.write_run(run)
        rows = [
            (run.command(), "repeated", before.get(run.id, 0), after.get(new.id, 0), "")
            for (run, _), new in zip(jobs, done, strict=True)
        ]
        for run, error in failures:
            if gone := isinstance(error, TermError) and run.id not in after:
                graph.remove_run(run.id)
            sizes = before.get(run.id, 0), after.get(run.id, 0)
            rows.append((run.command(), "dropped" if gone else "failed", *sizes, str(error)))
    if not rows:
        log.info("Every alignment is current." if kept else "Nothing has been aligned yet.")
    return pl.DataFrame(rows, _REPORT, orient="row")


def _plan(reader: Reader) -> tuple[list[_Job], list[tuple[Run, OntolinkError]]]:
    """The runs to repeat, in order, and those that cannot be."""
    known, failures = [], []
    for run in reader.stores.graph.runs():
        try:
            known.append((run, _scopes(reader, run)))
        except StoreError:
            raise
        except OntolinkError as error:
            failures.append((run, error))

    def place(job: _Job) -> tuple[str, int]:
        """Of two that started in one second, a narrower one is later, or it would be gone."""
        return job[0].started, -sum(len(scope.members) for scope in job[1] if scope)

    jobs: list[_Job] = []
    for run, scopes in sorted(known, key=place):
        due = not (run.finished and run.is_current(reader.key))
        if due or any(_overlap(scopes, earlier) for _, earlier in jobs):
            jobs = [job for job in jobs if job[0].command() != run.command()] + [(run, scopes)]
    return jobs, failures


def _scopes(reader: Reader, run: Run) -> Scopes:
    reader.counting(AlignOptions(**run.options))
    if not len(reader.snapshot):
        raise OntolinkError("no documents are indexed")
    return reader.names.scopes(*(run.scope[role] for role in ENDS))


def _overlap(one: Scopes, other: Scopes) -> bool:
    """A run with no context meets every run within contexts, in their general pairs."""

    def meet(*scopes: Scope | None) -> bool:
        first, second = scopes
        return not (first and second) or bool(np.isin(first.members, second.members).any())

    ways = other[:2], other[1::-1]
    return meet(one[2], other[2]) and any(all(map(meet, one[:2], ends)) for ends in ways)


def _repeat(
    reader: Reader,
    run: Run,
    scopes: Scopes,
    later: Sequence[str],
    spared: Sequence[str],
    scheduler: str | None,
) -> Run:
    """Returns the new record, with the time at which it truly started."""
    graph, options = reader.stores.graph, AlignOptions(**run.options)
    new = described(reader, scopes, options)
    old = OldLinks(graph, reader.vocabulary, scopes, later, spared)
    with aligned(reader, scopes, options, scheduler) as alignment:
        store(
            graph, replace(new, started=run.started), with_claims(reader, alignment, options), old
        )
    if new.id != run.id:
        _remove(graph, run)
    return replace(new, finished=True)


def _remove(graph: GraphStore, run: Run) -> None:
    """A new release of an ontology may have moved some of its links out of its scope."""
    for context in graph.link_counts().filter(run=run.id)["context"]:
        graph.swap_links(graph.link_keys([context]).filter(run=run.id), LINKS.to_frame())
    graph.remove_run(run.id)


def _sizes(graph: GraphStore) -> dict[str, int]:
    return dict(graph.link_counts().group_by("run").agg(pl.sum("links")).rows())
