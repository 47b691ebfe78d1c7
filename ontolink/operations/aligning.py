"""Running an alignment, and putting its links in place of those in its scope."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import msgspec
import polars as pl

from ontolink.align.alignment import Alignment
from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.errors import OntolinkError, writing_to
from ontolink.io.atomic import check_path
from ontolink.io.cache import digest
from ontolink.links.schema import ENDS, LINKS
from ontolink.notes import log
from ontolink.ontology.vocabulary import Scopes
from ontolink.operations.advice import warn_of_coverage, why_no_links
from ontolink.operations.annotating import current_snapshot
from ontolink.operations.arguments import ALL, Names
from ontolink.options import AlignOptions
from ontolink.output.row_files import SUFFIXES, write_batches
from ontolink.snapshot.snapshot import Snapshot
from ontolink.stores.graph import LINK_RUNS, GraphStore, Run
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

Request = tuple[str, str, str | None]
_LINKS_CLEARED_AT_ONCE = 20_000


def align(
    stores: Stores, request: Request, options: AlignOptions, replace: bool, scheduler: str | None
) -> pl.DataFrame:
    """Returns the counts of the run."""
    stores.wholly_loaded()
    with lock(stores.path, "links"):
        snapshot, scopes = _prepare(stores, request, options)
        graph, run = stores.graph, _describe(stores, snapshot, scopes, options)
        old = _OldLinks(graph, snapshot, scopes)
        if not replace:
            old.check_options(run)
        with _aligned(stores, snapshot, scopes, options, scheduler) as alignment:
            graph.write_run(run)
            with progress("Storing links", alignment.counts["links"]) as advance:
                for links in alignment.links():
                    replaced = old.take(links["context"].unique().to_list())
                    graph.swap_links(replaced, links.with_columns(run=pl.lit(run.id)))
                    advance(links.height)
        for contexts in batches(list(old.sizes), _LINKS_CLEARED_AT_ONCE, old.sizes.__getitem__):
            graph.swap_links(old.take(contexts), LINKS.to_frame())
        linked = set(graph.link_counts()["run"])
        for other in graph.runs():
            if other.id not in linked | {run.id} and old.covers(other):
                graph.remove_run(other.id)
        graph.write_run(msgspec.structs.replace(run, finished=True))
    return pl.DataFrame({"run": run.id, **alignment.counts})


def align_to_file(
    stores: Stores, request: Request, options: AlignOptions, output: Path, scheduler: str | None
) -> pl.DataFrame:
    check_path(output, SUFFIXES)
    snapshot, scopes = _prepare(stores, request, options)
    with _aligned(stores, snapshot, scopes, options, scheduler) as alignment:
        write_batches(alignment.links(), output)
    return pl.DataFrame({"run": "", **alignment.counts})


def _prepare(stores: Stores, request: Request, options: AlignOptions) -> tuple[Snapshot, Scopes]:
    stores.wholly_loaded()
    snapshot = current_snapshot(stores)
    scopes = Names(stores, snapshot.vocabulary).scopes(*request)
    if not len(snapshot):
        raise OntolinkError("no documents are indexed; add some with `ontolink index`")
    warn_of_coverage(snapshot, scopes, options)
    return snapshot, scopes


@contextmanager
def _aligned(
    stores: Stores, snapshot: Snapshot, scopes: Scopes, options: AlignOptions, scheduler: str | None
) -> Iterator[Alignment]:
    with tempfile.TemporaryDirectory(prefix=".", dir=snapshot.folder.parent) as scratch:
        with writing_to(stores.path), workers(scheduler) as pool:
            alignment = Alignment(
                snapshot,
                scopes,
                options,
                lambda terms: stores.index.count(terms, snapshot.vocabulary, options),
                pool,
                Path(scratch),
            )
        if not alignment.counts["links"]:
            log.warning("%s", why_no_links(snapshot, scopes, options))
        yield alignment


def _describe(stores: Stores, snapshot: Snapshot, scopes: Scopes, options: AlignOptions) -> Run:
    named = dict(zip(ENDS, scopes, strict=True))
    scope = {role: each.label if each else "" for role, each in named.items()}
    roles = {role: snapshot.vocabulary.owners(each) if each else [] for role, each in named.items()}
    settings = msgspec.json.decode(msgspec.json.encode(options))
    used = {name for names in roles.values() for name in names}
    return Run(
        id=digest(scope, settings, snapshot.key)[:12],
        scope=scope,
        roles=roles,
        options=settings,
        state=snapshot.key,
        ontologies={o.name: o.version for o in stores.graph.ontologies() if o.name in used},
        documents=int(snapshot.allowed(options).sum()),
        software=f"ontolink {version('ontolink')}",
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )


class _OldLinks:
    """The stored links in a run's scope, whichever way round they are."""

    def __init__(self, graph: GraphStore, snapshot: Snapshot, scopes: Scopes) -> None:
        self._graph, self._vocabulary = graph, snapshot.vocabulary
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

    def check_options(self, run: Run) -> None:
        others = {each.id: each for each in self._graph.runs() if each.options != run.options}
        suspects = self._counts.filter(pl.col("run").is_in(list(others)))["context"].unique()
        for contexts in batches(suspects.sort(), _LINKS_CLEARED_AT_ONCE, self.sizes.__getitem__):
            if ids := set(self._in(contexts)["run"]) & set(others):
                before = others[min(ids)].options
                changes = [
                    f"{name} was {before.get(name)}, now {value}"
                    for name, value in run.options.items()
                    if before.get(name) != value
                ]
                raise OntolinkError(
                    f"this would replace links that were made with other options "
                    f"({'; '.join(changes)}). Add --replace, or use --output FILE to keep both"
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

    def _in(self, contexts: Sequence[str]) -> pl.DataFrame:
        if not contexts:
            return LINK_RUNS.to_frame()
        subjects, objects = self._subjects.implode(), self._objects.implode()
        subject, object = pl.col("subject"), pl.col("object")
        return self._graph.link_keys(contexts).filter(
            subject.is_in(subjects) & object.is_in(objects)
            | subject.is_in(objects) & object.is_in(subjects)
        )
