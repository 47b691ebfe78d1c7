"""Which links differ between two contexts."""

from typing import Annotated, Any

import numpy as np
import polars as pl

from ontolink.align.context import contexts
from ontolink.align.profile import profile
from ontolink.align.search.examining import PAPER
from ontolink.align.search.search import Search
from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.reader import Reader
from ontolink.options import Significance


def compare(
    reader: Reader,
    /,
    subjects: str,
    objects: str,
    first: str,
    second: str,
    *,
    all: bool = False,
    **options: Annotated[Any, Significance],
) -> pl.DataFrame:
    """Recount in two contexts each pair that is a link in either, or `all` pairs, and test
    whether its odds ratio differs."""
    from ontolink.align import comparison

    snapshot, vocabulary = reader.snapshot, reader.vocabulary
    scopes = reader.names.scopes(subjects, objects, None)
    terms = reader.names.context(first), reader.names.context(second)
    chosen = reader.counting(Significance(**options))
    if terms[0] == terms[1] or NO_CONTEXT in terms:
        raise OntolinkError("give two different contexts to compare")
    documents = np.union1d(*(snapshot.documents((term,), chosen) for term in terms))
    below = [vocabulary.below(term).members for term in terms]
    either = Scope("", np.union1d(*below))
    search = Search(snapshot, documents, (*scopes[:2], either), chosen.thresholds, PAPER)
    one, two = [
        contexts(profile(snapshot, documents, scope, only=np.array([term])), 0)[0]
        for term, scope in zip(terms, below, strict=True)
    ]
    rows = vocabulary.named(comparison.compare(search, one, two, all), "subject", "object")
    overlap = len(one.documents) + len(two.documents) - len(documents)
    note_lists(snapshot)
    for term in terms:
        log.info("%s", about_context(snapshot, term, chosen))
    if overlap:
        log.info("%s are in both, which can only hide a difference.", f"{overlap:,}")
    if rows.is_empty():
        log.warning("No pair is a link in either; --all tests every pair with enough documents.")
    verdict = pl.col("verdict").cast(pl.Enum(comparison.VERDICTS))
    strength = (
        pl.when(verdict == "differs").then("p").otherwise(-pl.min_horizontal("both_1", "both_2"))
    )
    named = pl.DataFrame(
        {"context_1": terms[0], "context_2": terms[1]},
        dict.fromkeys(["context_1", "context_2"], pl.Int32),
    )
    rows = rows.join(vocabulary.named(named, *named.columns), how="cross")
    ends = pl.col("^(subject|object)(_name)?$"), pl.col("^context.*$")
    rows = rows.select(*ends, pl.exclude("^(subject|object)(_name)?$", "^context.*$"))
    return rows.sort(verdict, strength, "subject", "object")
