"""Reading stored links."""

from typing import Any, NamedTuple

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.links.schema import in_column_order
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope, Vocabulary
from ontolink.operations.advice import about_context
from ontolink.operations.annotating import current_snapshot
from ontolink.operations.arguments import Names
from ontolink.options import Filters
from ontolink.stores.graph import LinkQuery
from ontolink.stores.pair import Stores


class Selection(NamedTuple):
    """The links of a term, or of all `below` it, within a context and all below that."""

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

    def query(self, stores: Stores) -> LinkQuery:
        ids = stores.vocabulary().ids
        terms, contexts = (scope and ids(scope.members) for scope in self.scopes(stores))
        return LinkQuery(terms, contexts, self.specific)


def links(stores: Stores, selection: Selection, limit: int | None = None) -> pl.DataFrame:
    if limit and limit < 0:
        raise OntolinkError("--limit must be 0, for all links, or more")
    selection = selection.resolved(stores)
    rows = stores.graph.links(selection.query(stores)._replace(limit=limit))
    if rows.is_empty():
        log.warning("No links. %s", _why_none(stores, selection))
    return _shown(stores, stores.vocabulary(), rows)


def named(rows: pl.DataFrame, vocabulary: Vocabulary, current: list[str]) -> pl.DataFrame:
    """Stored links with their terms' names. Those of runs that are not `current` are stale."""
    names = {
        f"{end}_name": vocabulary.terms["name"].gather(vocabulary.numbers(rows[end]))
        for end in ("subject", "object")
    }
    return in_column_order(rows.with_columns(**names, stale=~pl.col("run").is_in(current)))


def _shown(stores: Stores, vocabulary: Vocabulary, rows: pl.DataFrame) -> pl.DataFrame:
    runs, state = stores.graph.runs(), stores.index.state().key(vocabulary)
    if any(not run.finished for run in runs):
        log.warning(
            "An alignment has not finished, so links may be missing; see `ontolink status`."
        )
    rows = named(rows, vocabulary, [run.id for run in runs if run.state == state])
    if rows["stale"].any():
        log.warning(
            "Some of these links are stale: the documents, the ontologies or the recognizer have "
            "changed since they were computed. Repeat `ontolink align`."
        )
    return rows


def _why_none(stores: Stores, selection: Selection) -> str:
    def some(**changes: Any) -> bool:
        query = selection._replace(**changes).query(stores)
        return not stores.graph.links(query._replace(limit=1)).is_empty()

    if not (runs := stores.graph.runs()):
        return "Nothing has been aligned yet; start with `ontolink align`."
    if selection.specific and some(specific=False):
        return "There are links, but none is clearly stronger inside its context than outside."
    vocabulary = stores.vocabulary()
    names = Names(stores, vocabulary)
    if selection.term:
        term = vocabulary.describe(names.end(selection.term))
        if some(below=True):
            return f"Terms below {term} have some; add --below."
        if some(term=None, context=selection.term):
            return f"{term} has links as a context; give it with --context."
    context = (
        NO_CONTEXT if selection.context in vocabulary.extents else names.context(selection.context)
    )
    if context != NO_CONTEXT:
        above = vocabulary.ids(vocabulary.hierarchy.ancestors.row(context))
        if not {vocabulary.ontology(context), *above} & {run.scope["context"] for run in runs}:
            return f"No alignment has had {vocabulary.describe(context)} among its contexts."
    size = about_context(current_snapshot(stores), context, Filters())
    return f"{size} `ontolink related` ranks pairs whether or not they are significant."
