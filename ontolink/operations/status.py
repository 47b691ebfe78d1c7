"""What a workspace holds."""

import shlex
from collections import Counter

import numpy as np
import polars as pl

from ontolink.corpus.document import FIELDS
from ontolink.errors import StoreError
from ontolink.notes import log
from ontolink.options import AlignOptions
from ontolink.snapshot.snapshot import Snapshot
from ontolink.stores.graph import Run
from ontolink.stores.pair import Stores

_SAMPLE = 20_000


def overview(stores: Stores) -> pl.DataFrame:
    """Reports on work that is unfinished, and does none of it."""
    graph, state = stores.graph, stores.index.state()
    rows: list[tuple[str, str, int | None, str]] = [
        ("workspace", stores.id, None, str(stores.path.resolve())),
        ("graph", "Neo4j" if stores.connections.neo4j else "embedded", None, graph.location),
        (
            "index",
            "Elasticsearch" if stores.connections.elasticsearch else "embedded",
            None,
            stores.index.location,
        ),
    ]
    for each in graph.ontologies():
        note = "unfinished; repeat `ontolink load`" if each.loading else each.version
        rows.append(("ontology", each.name, each.terms, note))
    outdated = state.documents - state.fingerprints.get(_fingerprints(stores)[0], 0)
    note = f"{outdated:,} will be annotated again before they are counted" if outdated else ""
    rows.append(("documents", "", state.documents, note))
    for run in runs(stores).rows(named=True):
        rows.append(("links", run["command"], run["links"], run["state"]))
    return pl.DataFrame(rows, {"item": str, "name": str, "count": int, "note": str}, orient="row")


def ontologies(stores: Stores) -> pl.DataFrame:
    rows = [
        (each.name, each.version, each.terms) for each in stores.graph.ontologies() if each.digest
    ]
    return pl.DataFrame(rows, {"name": str, "version": str, "terms": int}, orient="row")


def runs(stores: Stores) -> pl.DataFrame:
    links = dict(stores.graph.link_counts().group_by("run").agg(pl.sum("links")).rows())
    key = _fingerprints(stores)[1]

    def state(run: Run) -> str:
        if not run.finished:
            return "unfinished; repeat the command"
        return "current" if run.state == key else "stale; repeat the command"

    rows = [
        (run.id, command(run), links.get(run.id, 0), run.documents, run.started, state(run))
        for run in sorted(stores.graph.runs(), key=lambda run: run.started)
    ]
    schema = {
        "run": str,
        "command": str,
        "links": int,
        "documents": int,
        "started": str,
        "state": str,
    }
    return pl.DataFrame(rows, schema, orient="row")


def command(run: Run) -> str:
    """The command that repeats a run."""
    words = ["align", run.scope["subject"], run.scope["object"]]
    words += ["--context", run.scope["context"]] if run.scope["context"] else []
    for name, value in run.options.items():
        if name == "sources":
            words += [word for source in value for word in ("--source", source)]
        elif value != getattr(AlignOptions(), name):
            text = "{:04}-{:04}".format(*value) if name == "years" else str(value)
            words += [f"--{name.replace('_', '-')}", text][: 1 if value is True else 2]
    return shlex.join(words)


def sizes(counts: dict[str, int], column: str) -> pl.DataFrame:
    return pl.DataFrame(sorted(counts.items()), {column: str, "documents": int}, orient="row")


def matches(stores: Stores, snapshot: Snapshot, top: int) -> pl.DataFrame:
    """Each ontology's commonest phrases, in an even sample of the documents."""
    numbers = np.unique(np.linspace(0, len(snapshot) - 1, min(len(snapshot), _SAMPLE), dtype=int))
    if len(numbers) < len(snapshot):
        log.info("Counted in %s of the %s documents.", f"{len(numbers):,}", f"{len(snapshot):,}")
    number_of = dict(zip(snapshot.ids.gather(numbers), numbers, strict=True))
    firsts, ends, mentions = snapshot.mentions
    counts: Counter[tuple[str, int]] = Counter()
    for entry in stores.index.find(list(number_of)):
        if (number := number_of.get(entry.document.id)) is not None:
            texts = [getattr(entry.document, field) for field in FIELDS]
            own = mentions[firsts[number] : ends[number]].tolist()
            counts.update(
                {(texts[f][start:end].lower(), term) for term, start, end, _, f, _ in own}
            )
    schema = {"phrase": pl.String, "term": pl.Int32, "documents": pl.Int64}
    rows = pl.DataFrame([(*key, count) for key, count in counts.items()], schema, orient="row")
    rows.insert_column(0, snapshot.vocabulary.terms["ontology"].gather(rows["term"]))
    rows = rows.sort("ontology", -pl.col("documents"), "phrase", "term")
    rows = rows.filter(pl.int_range(pl.len()).over("ontology") < (top or rows.height))
    return snapshot.vocabulary.named(rows, "term")


def _fingerprints(stores: Stores) -> tuple[str, str]:
    """Those of an up-to-date document and a current run; none while a load is unfinished."""
    try:
        vocabulary = stores.vocabulary()
    except StoreError:
        return "", ""
    return vocabulary.fingerprint, stores.index.state().key(vocabulary)
