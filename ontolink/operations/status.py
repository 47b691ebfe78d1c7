"""What a workspace holds."""

from collections import Counter

import numpy as np
import polars as pl

from ontolink.corpus.document import FIELDS
from ontolink.errors import StoreError
from ontolink.links.run import Run
from ontolink.notes import log
from ontolink.ontology import Ontology
from ontolink.ontology.mappings import stated
from ontolink.operations.shared.names import is_mapping_set, loaded_name
from ontolink.operations.shared.reader import Reader
from ontolink.options import MATCHES, Filters

_SAMPLE = 20_000


def status(reader: Reader) -> pl.DataFrame:
    """The stores, ontologies, mappings, documents and runs, and what is stale or unfinished."""
    stores, (neo4j, elasticsearch) = reader.stores, vars(reader.stores.connections).values()
    rows: list[tuple[str, str, int | None, str]] = [
        ("workspace", stores.id, None, str(stores.path.resolve())),
        ("graph", "Neo4j" if neo4j else "embedded", None, stores.graph.location),
        ("index", "Elasticsearch" if elasticsearch else "embedded", None, stores.index.location),
    ]
    for each in stores.graph.ontologies():
        note = "unfinished; repeat `ontolink load`" if each.loading else each.version
        if is_mapping_set(each):
            size = stated(stores.graph.read_ontology(each.name)).height
            rows.append(("mappings", each.name, size, note))
        else:
            rows.append(("ontology", each.name, each.terms, note))
    outdated = reader.outdated.documents if _settled(reader) else reader.state.documents
    note = f"{outdated:,} will be annotated again before they are counted" if outdated else ""
    rows.append(("documents", "", reader.state.documents, note))
    rows += runs(reader).select(pl.lit("links"), "command", "links", "state").rows()
    return pl.DataFrame(rows, {"item": str, "name": str, "count": int, "note": str}, orient="row")


def ontologies(reader: Reader) -> pl.DataFrame:
    """The name, version and size of each loaded ontology."""
    rows = [(o.name, o.version, o.terms) for o in reader.stores.graph.ontologies() if o.terms]
    return pl.DataFrame(rows, {"name": str, "version": str, "terms": int}, orient="row")


def ontology(reader: Reader, name: str) -> Ontology:
    """A loaded ontology's terms, edges, retired ids and references."""
    graph = reader.stores.graph
    return graph.read_ontology(loaded_name(name, graph.ontologies(), mappings=True))


def runs(reader: Reader) -> pl.DataFrame:
    """Each stored alignment, with the command that repeats it."""
    graph, key = reader.stores.graph, reader.key if _settled(reader) else ""
    links = dict(graph.link_counts().group_by("run").agg(pl.sum("links")).rows())

    def state(run: Run) -> str:
        if not run.finished:
            return "unfinished; run `ontolink refresh`"
        return "current" if run.is_current(key) else "stale; run `ontolink refresh`"

    rows = [
        (run.id, run.command(), links.get(run.id, 0), run.documents, run.started, state(run))
        for run in sorted(graph.runs(), key=lambda run: run.started)
    ]
    texts = dict.fromkeys(["run", "command", "links", "documents", "started", "state"], str)
    return pl.DataFrame(rows, {**texts, "links": int, "documents": int}, orient="row")


def origins(reader: Reader) -> pl.DataFrame:
    """The files and queries that documents came from."""
    return _sizes(reader.stores.index.origins(), "origin")


def sources(reader: Reader) -> pl.DataFrame:
    """The collections that documents belong to."""
    return _sizes(reader.stores.index.sources(), "source")


def matches(reader: Reader, top: int = MATCHES) -> pl.DataFrame:
    """The phrases that each ontology matches most often."""
    snapshot = reader.snapshot
    reader.counting(Filters())
    numbers = np.unique(np.linspace(0, len(snapshot) - 1, min(len(snapshot), _SAMPLE), dtype=int))
    if len(numbers) < len(snapshot):
        log.info("Counted in %s of the %s documents.", f"{len(numbers):,}", f"{len(snapshot):,}")
    counts: Counter[tuple[str, int]] = Counter()
    for document, own in reader.mentions(snapshot.ids.gather(numbers).to_list()).values():
        texts = [getattr(document, field) for field in FIELDS]
        spans = own[["term", "field", "start", "end"]].tolist()
        counts.update(
            {(texts[field][start:end].lower(), term) for term, field, start, end in spans}
        )
    schema = {"phrase": pl.String, "term": pl.Int32, "documents": pl.Int64}
    rows = pl.DataFrame([(*key, count) for key, count in counts.items()], schema, orient="row")
    rows.insert_column(0, snapshot.vocabulary.terms["ontology"].gather(rows["term"]))
    rows = rows.sort("ontology", -pl.col("documents"), "phrase", "term")
    rows = rows.filter(pl.int_range(pl.len()).over("ontology") < (top or rows.height))
    return snapshot.vocabulary.named(rows, "term")


def _sizes(counts: dict[str, int], column: str) -> pl.DataFrame:
    return pl.DataFrame(sorted(counts.items()), {column: str, "documents": int}, orient="row")


def _settled(reader: Reader) -> bool:
    """While a load is unfinished, there may be no vocabulary to compare documents and runs with."""
    try:
        return reader.vocabulary is not None
    except StoreError:
        return False
