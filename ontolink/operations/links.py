"""Stored links as rows, and those of their pairs whose sign depends on the context."""

from typing import Annotated, Any

import numpy as np
import polars as pl

from ontolink.align.breadth import too_broad
from ontolink.analysis.reversals import LEAST_CLAIMS, REVERSAL_RATE, between_any
from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.links.run import Run
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import Selection
from ontolink.operations.shared.signs import signed_claims
from ontolink.options import AlignOptions, Filters, LinkFilters


def links(
    reader: Reader,
    /,
    term: str | None = None,
    context: str | None = None,
    *,
    limit: int | None = None,
    by_pair: bool = False,
    **filters: Annotated[Any, LinkFilters],
) -> pl.DataFrame:
    """Stored links, best first: those of `term` (and the terms `below` it), within `context`
    and all below that. With `by_pair`, the links of a pair are together under one number, `pair`,
    and `limit` counts pairs."""
    selection = Selection(reader, term, context, LinkFilters(**filters))
    return selection.pairs(limit) if by_pair else selection.links(limit)


def reversals(
    reader: Reader,
    /,
    term: str | None = None,
    context: str | None = None,
    **filters: Annotated[Any, LinkFilters],
) -> pl.DataFrame:
    """The linked pairs in which one term raises the other in one context and lowers it in
    another, with the two that differ most. One of those is `context` or below it."""
    vocabulary, chosen = reader.vocabulary, LinkFilters(**filters)
    reader.counting(Filters())
    # A pair that is linked in both contexts is often stored once, with neither.
    selection, asked = (
        Selection(reader, term, None, chosen),
        Selection(reader, None, context, chosen),
    )
    names = {name for run in selection.runs for name in run.roles["context"]}
    wanted = np.ones(len(vocabulary), bool)
    if asked.query.contexts is not None:
        wanted = vocabulary.terms["id"].is_in(asked.query.contexts).to_numpy()
        names = {vocabulary.ontology(int(wanted.argmax()))}
    stored = selection.pairs()
    if stored.height and not names:
        raise OntolinkError("no alignment has had contexts; name their ontology with --context")
    owners = [name in names for name in vocabulary.extents]
    contexts = np.array(owners, bool)[vocabulary.ontology_numbers] & ~too_broad(vocabulary)
    pairs = _disputable(reader, stored, selection.runs, asked.within)
    signed = signed_claims(reader, pairs, [NO_CONTEXT], Filters())
    tested = between_any(reader.snapshot, pairs, signed, contexts, wanted)
    rows = tested.filter(pl.col("q") <= REVERSAL_RATE).sort("p", "subject", "object")
    if stored.height:
        say = log.info if rows.height else log.warning
        say(
            f"{rows.height:,} of {stored['pair'].n_unique():,} pairs reverse, at q ≤ "
            f"{REVERSAL_RATE}. Only {tested.height:,} have enough claims of both signs for a test."
        )
    return vocabulary.named(rows, "subject", "object", "context_1", "context_2")


def _disputable(reader: Reader, stored: pl.DataFrame, runs: list[Run], context: int) -> Array:
    """The pairs that are worth reading. A current link with no context has all of its claims."""
    whole = [run.id for run in runs if not AlignOptions(**run.options).conditions()]
    heard = pl.col("run").is_in(whole) & ~pl.col("stale") & (pl.col("context") == "")
    settled = heard & (pl.min_horizontal("increases", "decreases") < LEAST_CLAIMS)
    rows = stored.filter(~settled.any().over("pair"), pl.col("pair").is_first_distinct())
    pairs = np.column_stack([reader.vocabulary.numbers(rows[end]) for end in ("subject", "object")])
    inside = reader.snapshot.count_apart_from_lists(np.insert(pairs, 2, context, 1), Filters())
    return np.asarray(pairs[inside >= LEAST_CLAIMS])
