"""Running an alignment, and putting its links in place of those in its scope."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
import polars as pl

from ontolink.align.alignment import Alignment
from ontolink.compute.compiled import Array
from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.errors import OntolinkError, writing_to
from ontolink.io.atomic import check_path
from ontolink.io.cache import digest, writable
from ontolink.links.run import VERSIONS, Run, software
from ontolink.links.schema import ENDS, LINKS
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scopes, Vocabulary
from ontolink.operations.shared.advice import note_lists, warn_of_coverage, why_no_links
from ontolink.operations.shared.annotator import up_to_date
from ontolink.operations.shared.names import ALL
from ontolink.operations.shared.outputs import check_not_emptied, check_outputs
from ontolink.operations.shared.reader import Reader
from ontolink.options import AlignOptions
from ontolink.output.row_files import SUFFIXES, write_batches
from ontolink.stores.graph import LINK_RUNS, GraphStore
from ontolink.stores.stores import Stores

_LINKS_CLEARED_AT_ONCE = 20_000


def align(
    stores: Stores,
    /,
    subjects: str,
    objects: str,
    context: str | None = None,
    *,
    replace: bool = False,
    output: str | Path | None = None,
    scheduler: str | None = None,
    **options: Annotated[Any, AlignOptions],
) -> pl.DataFrame:
    """Find the links between two scopes, within each term of a third, and store them in place
    of those in the same scope, or only write them to `output`. `objects` may be "all".
    Returns how many triples were tested, were significant, fell to each rule and are links."""
    chosen = AlignOptions(**options)
    if output and replace:
        raise OntolinkError("--output stores nothing, so it cannot go with --replace")
    if output:
        check_path(Path(output), SUFFIXES)
        check_outputs(stores, Path(output))
    stores.wholly_loaded()
    with nullcontext() if output else stores.changing("links"):
        (reader := up_to_date(stores)).counting(chosen)
        scopes = reader.names.scopes(subjects, objects, context)
        if not len(reader.snapshot):
            raise OntolinkError("no documents are indexed; add some with `ontolink index`")
        note_lists(reader.snapshot)
        warn_of_coverage(reader.snapshot, scopes, chosen)
        if output:
            with _aligned(reader, scopes, chosen, scheduler) as alignment:
                if not alignment.counts["links"]:
                    check_not_emptied(Path(output))
                write_batches(alignment.links(), Path(output))
            return pl.DataFrame({"run": "", **alignment.counts})
        run, old = (
            _describe(reader, scopes, chosen),
            _OldLinks(stores.graph, reader.vocabulary, scopes),
        )
        if not replace:
            old.check_options(chosen)
            old.check_direction(run)
        with _aligned(reader, scopes, chosen, scheduler) as alignment:
            _store(stores.graph, run, alignment, old)
    return pl.DataFrame({"run": run.id, **alignment.counts})


@contextmanager
def _aligned(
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


def _describe(reader: Reader, scopes: Scopes, options: AlignOptions) -> Run:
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
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )


def _store(graph: GraphStore, run: Run, alignment: Alignment, old: "_OldLinks") -> None:
    graph.write_run(run)
    with progress("Storing links", alignment.counts["links"]) as advance:
        for links in alignment.links():
            new = links.with_columns(run=pl.lit(run.id), kind=pl.lit("dependent"))
            graph.swap_links(old.take(links["context"].unique().to_list()), new)
            advance(links.height)
    for contexts in batches(list(old.sizes), _LINKS_CLEARED_AT_ONCE, old.sizes.__getitem__):
        graph.swap_links(old.take(contexts), LINKS.to_frame())
    linked = set(graph.link_counts()["run"])
    for other in graph.runs():
        if other.id not in linked | {run.id} and old.covers(other):
            graph.remove_run(other.id)
    graph.write_run(msgspec.structs.replace(run, finished=True))


class _OldLinks:
    """The stored links in a run's scope, whichever way round they are."""

    def __init__(self, graph: GraphStore, vocabulary: Vocabulary, scopes: Scopes) -> None:
        self._graph, self._vocabulary = graph, vocabulary
        ids = self._vocabulary.terms["id"]
        self._subjects, self._objects, self._contexts = (
            ids.gather(scope.members) if scope else pl.Series([""]) for scope in scopes
        )
        self._counts = graph.link_counts().filter(pl.col("context").is_in(self._contexts.implode()))
        self.sizes = dict(
            self._counts.group_by("context").agg(pl.sum("links")).sort("context").rows()
        )
        """How many links of any scope are in each context that is still to be replaced."""

    def take(self, contexts: Sequence[str]) -> pl.DataFrame:
        return self._in([context for context in contexts if self.sizes.pop(context, 0)])

    def check_options(self, options: AlignOptions) -> None:
        others = {run.id: found for run in self._graph.runs() if (found := run.changes(options))}
        for links in self._of(list(others)):
            if ids := set(links["run"]):
                changes = [f"{name} was {a}, now {b}" for name, (a, b) in others[min(ids)].items()]
                raise OntolinkError(
                    f"this would replace links that were made with other options "
                    f"({'; '.join(changes)}). Add --replace, or use --output FILE to keep both"
                )

    def check_direction(self, new: Run) -> None:
        """Relevance ranks objects for a subject, so a link that is turned round is another."""
        opposed = {
            run.id: run
            for run in self._graph.runs()
            if {*run.roles["subject"]} & {*new.roles["object"]} and run.scope != new.scope
        }
        kept = pl.col("subject").is_in(self._subjects.implode())
        kept &= pl.col("object").is_in(self._objects.implode())
        for links in self._of(list(opposed)):
            if ids := set(links.filter(~kept)["run"]):
                raise OntolinkError(
                    f"this would turn round the links of `{opposed[min(ids)].command()}`, and "
                    "change their relevance. Add --replace, or use --output FILE to keep both"
                )

    def covers(self, run: Run) -> bool:
        """Whether all of that run's scope is within this one."""

        def inside(role: str, ids: pl.Series) -> bool:
            label, terms = run.scope[role], self._vocabulary.terms
            if label and label not in run.roles[role] and label != ALL:
                return label in ids or label not in terms["id"]
            theirs = terms.filter(pl.col("ontology").is_in(run.roles[role]))["id"]
            return bool(theirs.is_in(ids.implode()).all()) if label else "" in ids

        ends = self._subjects, self._objects
        return inside("context", self._contexts) and any(
            inside("subject", first) and inside("object", second)
            for first, second in (ends, ends[::-1])
        )

    def _of(self, runs: Sequence[str]) -> Iterator[pl.DataFrame]:
        theirs = pl.col("run").is_in(runs)
        suspects = self._counts.filter(theirs)["context"].unique().sort()
        for contexts in batches(suspects, _LINKS_CLEARED_AT_ONCE, self.sizes.__getitem__):
            yield self._in(contexts).filter(theirs)

    def _in(self, contexts: Sequence[str]) -> pl.DataFrame:
        if not contexts:
            return LINK_RUNS.to_frame()
        subjects, objects = self._subjects.implode(), self._objects.implode()
        subject, object = pl.col("subject"), pl.col("object")
        return self._graph.link_keys(contexts).filter(
            subject.is_in(subjects) & object.is_in(objects)
            | subject.is_in(objects) & object.is_in(subjects)
        )
