"""The steps of a run, which `align` and `refresh` share."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import numpy as np
import polars as pl

from ontolink.align.alignment import Alignment
from ontolink.compute.compiled import Array
from ontolink.compute.progress import progress
from ontolink.compute.workers import workers
from ontolink.errors import writing_to
from ontolink.io.cache import digest, writable
from ontolink.links.run import VERSIONS, Run, software
from ontolink.links.schema import ENDS, LINKS, best_first
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scopes
from ontolink.operations.shared.advice import why_no_links
from ontolink.operations.shared.evidence import Evidence
from ontolink.operations.shared.old_links import OldLinks
from ontolink.operations.shared.reader import Reader
from ontolink.options import AlignOptions
from ontolink.stores.graph import GraphStore


@contextmanager
def aligned(
    reader: Reader, scopes: Scopes, options: AlignOptions, scheduler: str | None
) -> Iterator[Alignment]:
    def count(terms: Array) -> Array:
        counts = reader.stores.index.count(terms, reader.vocabulary, options)
        return np.asarray(counts - reader.snapshot.count_lists(terms, options))

    snapshot, cache = reader.snapshot, writable(reader.snapshot.folder.parent)
    with tempfile.TemporaryDirectory(prefix=".", dir=cache) as scratch:
        with writing_to(cache), workers(scheduler) as pool:
            alignment = Alignment(snapshot, scopes, options, count, pool, Path(scratch))
        if not alignment.counts["links"]:
            log.warning("%s", why_no_links(snapshot, scopes, options))
        yield alignment


def with_claims(
    reader: Reader, alignment: Alignment, options: AlignOptions
) -> Iterator[pl.DataFrame]:
    with workers() as pool, progress("Reading claims", alignment.counts["links"]) as advance:
        evidence = Evidence(reader, options, pool)
        for links in alignment.links():
            yield best_first(evidence.added(links))
            advance(links.height)


def described(reader: Reader, scopes: Scopes, options: AlignOptions) -> Run:
    named, snapshot = dict(zip(ENDS, scopes, strict=True)), reader.snapshot
    scope = {role: each.label if each else "" for role, each in named.items()}
    roles = {role: reader.vocabulary.owners(each) if each else [] for role, each in named.items()}
    used = {name for names in roles.values() for name in names}
    return Run(
        id=digest(scope, options, snapshot.key, VERSIONS)[:12],
        scope=scope,
        roles=roles,
        options=vars(options),
        state=snapshot.key,
        versions=VERSIONS,
        ontologies={o.name: o.version for o in reader.stores.graph.ontologies() if o.name in used},
        documents=int(snapshot.allowed(options).sum()),
        software=software(),
        started=datetime.now(UTC).isoformat(timespec="milliseconds"),
    )


def store(graph: GraphStore, run: Run, batches: Iterable[pl.DataFrame], old: OldLinks) -> None:
    graph.write_run(run)
    for links in batches:
        graph.swap_links(*old.exchange(links.with_columns(run=pl.lit(run.id))))
    for keys in old.remaining():
        graph.swap_links(keys, LINKS.to_frame())
    linked = set(graph.link_counts()["run"])
    for other in graph.runs():
        if other.id not in linked | {run.id} and old.covers(other):
            graph.remove_run(other.id)
    graph.write_run(msgspec.structs.replace(run, finished=True))
