"""Cypher, and saved queries by name."""

import json
from collections.abc import Mapping
from typing import Any

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.operations.shared.reader import Reader
from ontolink.stores.saved_queries import saved_queries
from ontolink.stores.stores import Stores


def cypher(
    stores: Stores, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
) -> pl.DataFrame:
    """Run Cypher, or a saved query by name. It may change the graph only with `write`."""
    if write:
        stores.check_writable()
    saved, parameters = saved_queries(), parameters or {}
    if found := saved.get(query.strip().lower().removesuffix(".cypher").replace("_", "-")):
        allowed = [*found.terms, *found.defaults]
        if missing := [name for name in found.terms if name not in parameters]:
            raise OntolinkError(f"{query} needs " + " ".join(f"--param {m}=TERM" for m in missing))
        if unknown := [name for name in parameters if name not in allowed]:
            raise OntolinkError(f"{query} takes {', '.join(allowed)}, not {unknown[0]}")
        vocabulary, names = (reader := Reader(stores)).vocabulary, reader.names
        parameters = {**found.defaults, **parameters}
        for name in found.terms:
            find = names.context if name == "context" else names.end
            parameters[name] = vocabulary.id(find(str(parameters[name])))
        query = found.text
    elif len(query.split()) < 2:
        raise OntolinkError(f'"{query}" is neither Cypher nor a saved query: {", ".join(saved)}')
    columns, rows = stores.graph.cypher(query, parameters, write)
    return pl.DataFrame(
        [_column(name, [row[at] for row in rows]) for at, name in enumerate(columns)]
    )


def _column(name: str, values: list[Any]) -> pl.Series:
    """Nodes, maps and paths can differ from row to row, so they are given as JSON."""

    def plain(value: Any) -> bool:
        items = value if isinstance(value, list) else [value]
        return not any(isinstance(item, dict | list) for item in items)

    kinds = {isinstance(value, list) for value in values if value is not None}
    if len(kinds) > 1 or not all(map(plain, values)):
        values = [
            v if v is None else json.dumps(v, ensure_ascii=False, default=str) for v in values
        ]
    return pl.Series(name, values, strict=False)
