"""Cypher without a server: Ladybug answers from a disposable copy of the graph."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ladybug
import polars as pl

from ontolink.errors import InputError, StoreError
from ontolink.io.cache import LAYOUT, cached, digest
from ontolink.ontology.model import DEFAULT_RELATIONS, EDGES, TERMS
from ontolink.stores.graph import GROWTH, GraphStore, LinkQuery, edge_type

_TYPES: dict[object, str] = {
    pl.String(): "STRING",
    pl.Int64(): "INT64",
    pl.Float64(): "DOUBLE",
    pl.List(pl.String): "STRING[]",
    pl.List(pl.Float64): "DOUBLE[]",
}
_MAX_PATH_LENGTH = 100
# Ladybug reserves this much address space, and its default of 8 TB fails under `ulimit -v`.
_MAX_BYTES = 2**36


def answer(
    graph: GraphStore, cache: Path, revision: str, query: str, parameters: Mapping[str, Any]
) -> tuple[list[str], list[list[Any]]]:
    folder = cached(
        cache, digest(revision, LAYOUT, ladybug.__version__), lambda new: _copy(graph, new)
    )
    with (
        ladybug.Database(folder / "graph", read_only=True, max_db_size=_MAX_BYTES) as database,
        ladybug.Connection(database) as connection,
    ):
        connection.execute(f"CALL var_length_extend_max_depth = {_MAX_PATH_LENGTH}")
        try:
            result = connection.execute(query, dict(parameters))
        except RuntimeError as error:
            writes = "read-only" in str(error)
            cause = "it would change the graph, and queries only read" if writes else str(error)
            raise InputError("the Cypher query", cause) from error
        if isinstance(result, list):
            raise InputError("the Cypher query", "give one statement at a time")
        return result.get_column_names(), [_plain(row) for row in result.get_all()]


def _copy(graph: GraphStore, folder: Path) -> None:
    loaded = graph.ontologies()
    terms, edges = [TERMS.to_frame().with_columns(ontology="id")], [EDGES.to_frame()]
    for ontology in (graph.read_ontology(each.name) for each in loaded):
        terms.append(ontology.terms.with_columns(ontology=pl.lit(ontology.name)))
        edges.append(ontology.edges)
    growth = pl.concat([GROWTH.to_frame(), *(graph.read_growth(each.name) for each in loaded)])
    growth = growth.select(id="term", growth_probability="probability")
    versions = [(each.name, each.version) for each in loaded]
    nodes = {
        "Ontology": pl.DataFrame(versions, {"name": pl.String, "version": pl.String}, orient="row"),
        "Term": pl.concat(terms).join(growth, on="id", how="left"),
    }
    hierarchy = pl.concat(edges)
    relationships = {
        edge_type(relation): hierarchy.filter(relation=relation).drop("relation")
        for relation in {*DEFAULT_RELATIONS, *hierarchy["relation"].unique()}
    }
    relationships["LINKED_TO"] = graph.links(LinkQuery())
    scratch = folder / "rows.parquet"
    quoted = scratch.as_posix().replace("\\", "\\\\").replace("'", "\\'")
    try:
        with (
            ladybug.Database(folder / "graph", max_db_size=_MAX_BYTES) as database,
            ladybug.Connection(database) as connection,
        ):
            for name, rows in (nodes | relationships).items():
                columns = [f"`{c}` {_TYPES[kind]}" for c, kind in rows.schema.items()]
                if name in nodes:
                    kind, columns = "NODE", [f"{columns[0]} PRIMARY KEY", *columns[1:]]
                else:
                    kind, columns = "REL", ["FROM Term TO Term", *columns[2:]]
                connection.execute(f"CREATE {kind} TABLE `{name}` ({', '.join(columns)})")
                if rows.height:
                    rows.write_parquet(scratch, compression="uncompressed")
                    connection.execute(f"COPY `{name}` FROM '{quoted}'")
                    scratch.unlink()
    except RuntimeError as error:
        raise StoreError(f"{folder}: {error}") from error


def _plain(value: Any) -> Any:
    """Nodes and edges as their properties, and a path as its nodes and edges, as from Neo4j."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "_RELS" in value:
        return {"nodes": _plain(value["_NODES"]), "edges": _plain(value["_RELS"])}
    if "_LABEL" in value:
        return {k: v for k, v in value.items() if not k.startswith("_") and v is not None}
    return {key: _plain(item) for key, item in value.items()}
