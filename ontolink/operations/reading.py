"""Reading stored links, and Cypher."""

import json
import logging
from collections.abc import Mapping
from typing import Any

import polars as pl

from ontolink.align.rows import in_column_order
from ontolink.align.snapshot import Restriction
from ontolink.errors import OntolinkError
from ontolink.ontology.loaded import NO_CONTEXT, Vocabulary
from ontolink.operations.advice import about_context
from ontolink.operations.annotating import current_snapshot
from ontolink.operations.arguments import Names
from ontolink.stores.graph import LinkQuery
from ontolink.stores.pair import Stores
from ontolink.stores.saved_queries import saved_queries

log = logging.getLogger(__name__)


def links(
    stores: Stores,
    term: str | None,
    context: str | None,
    below: bool,
    specific: bool,
    limit: int | None,
) -> pl.DataFrame:
    if limit and limit < 0:
        raise OntolinkError("--limit must be 0, for all links, or more")
    vocabulary = stores.vocabulary()
    names = Names(stores, vocabulary)
    query = LinkQuery(specific=specific, limit=limit)
    end, within = names.end(term) if term else None, NO_CONTEXT
    if end is not None:
        members = vocabulary.below(end).members
        query = query._replace(terms=vocabulary.ids(members) if below else [vocabulary.id(end)])
    if context and context.strip().lower() in vocabulary.extents:
        query = query._replace(contexts=vocabulary.ids(names.scope(context, "context").members))
    elif context:
        within = names.context(context)
        query = query._replace(contexts=vocabulary.ids(vocabulary.below(within).members))
    rows = stores.graph.links(query)
    if rows.is_empty():
        log.warning("No links. %s", _why_none(stores, vocabulary, query, end, within))
    return _shown(stores, vocabulary, rows)


def _shown(stores: Stores, vocabulary: Vocabulary, rows: pl.DataFrame) -> pl.DataFrame:
    runs, state = stores.graph.runs(), stores.index.state().key(vocabulary)
    if any(not run.finished for run in runs):
        log.warning(
            "An alignment has not finished, so links may be missing; see `ontolink status`."
        )
    current = [run.id for run in runs if run.state == state]
    names = {
        f"{end}_name": vocabulary.terms["name"].gather(vocabulary.numbers(rows[end]))
        for end in ("subject", "object")
    }
    rows = rows.with_columns(**names, stale=~pl.col("run").is_in(current))
    if rows["stale"].any():
        log.warning(
            "Some of these links are stale: the documents, the ontologies or the recognizer have "
            "changed since they were computed. Repeat `ontolink align`."
        )
    return in_column_order(rows)


def _why_none(
    stores: Stores, vocabulary: Vocabulary, query: LinkQuery, term: int | None, context: int
) -> str:
    def some(**changes: Any) -> bool:
        return not stores.graph.links(query._replace(limit=1, **changes)).is_empty()

    runs = stores.graph.runs()
    if not runs:
        return "Nothing has been aligned yet; start with `ontolink align`."
    if query.specific and some(specific=False):
        return "There are links, but none is clearly stronger inside its context than outside."
    if term is not None:
        below = vocabulary.ids(vocabulary.below(term).members)
        if some(terms=below):
            return f"Terms below {vocabulary.describe(term)} have some; add --below."
        if some(terms=None, contexts=below):
            return f"{vocabulary.describe(term)} has links as a context; give it with --context."
    if context != NO_CONTEXT:
        ontology = vocabulary.ontology(context)
        covering = {ontology, *vocabulary.ids(vocabulary.hierarchy.ancestors.row(context))}
        if not any(run.scope["context"] in covering for run in runs):
            return f"No alignment has had {vocabulary.describe(context)} among its contexts."
    size = about_context(current_snapshot(stores), context, Restriction())
    return f"{size} `ontolink related` ranks pairs whether or not they are significant."


def cypher(stores: Stores, query: str, parameters: Mapping[str, Any], write: bool) -> pl.DataFrame:
    saved = saved_queries()
    if found := saved.get(query.strip().lower().removesuffix(".cypher").replace("_", "-")):
        allowed = [*found.terms, *found.defaults]
        if missing := [name for name in found.terms if name not in parameters]:
            raise OntolinkError(f"{query} needs " + " ".join(f"--param {m}=TERM" for m in missing))
        if unknown := [name for name in parameters if name not in allowed]:
            raise OntolinkError(f"{query} takes {', '.join(allowed)}, not {unknown[0]}")
        vocabulary = stores.vocabulary()
        names = Names(stores, vocabulary)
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
