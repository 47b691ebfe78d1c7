"""Which links differ between two contexts."""

from typing import Annotated, Any

import numpy as np
import polars as pl

from ontolink.align.context import contexts
from ontolink.align.portrait import Studio
from ontolink.align.profile import profile
from ontolink.align.search.examining import PAPER
from ontolink.align.search.search import Search
from ontolink.analysis.characteristic import characteristic_pairs
from ontolink.analysis.reversals import COUNTS, REVERSAL_RATE, between_two
from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope
from ontolink.operations.shared.advice import about_context, note_lists
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.signs import signed_claims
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
    whether its sign, its frequency or its odds ratio differs."""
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
    studio = Studio(snapshot, chosen)
    typical = [characteristic_pairs(studio, search, each) for each in (one, two)]
    rows = _with_signs(reader, comparison.compare(search, one, two, all, typical), terms, chosen)
    overlap = len(one.documents) + len(two.documents) - len(documents)
    note_lists(snapshot)
    for term in terms:
        log.info("%s", about_context(snapshot, term, chosen))
    if overlap:
        log.info("%s are in both, which can only hide a difference.", f"{overlap:,}")
    if rows.is_empty():
        log.warning("No pair is a link in either; --all tests every pair with enough documents.")
    verdict = pl.col("verdict").cast(pl.Enum(comparison.VERDICTS))
    ways = {"sign": "sign_q", "frequency": "frequency_q", "odds ratio": "q"}
    way = pl.col("differs_by")
    strength = pl.coalesce(
        *(pl.when(way == name).then(q) for name, q in ways.items()),
        -pl.min_horizontal("both_1", "both_2"),
    )
    most = -pl.max_horizontal("both_1", "both_2")
    rows = rows.sort(verdict, way.ne_missing("sign"), strength, most, "subject", "object")
    first_two = {f"context_{n}": pl.lit(term, pl.Int32) for n, term in enumerate(terms, 1)}
    higher = np.array([NO_CONTEXT, *terms])[rows["higher_in"].to_numpy()]
    ends = "subject", "object", *first_two
    rows = rows.with_columns(**first_two, higher_in=higher).select(*ends, pl.exclude(ends))
    return vocabulary.named(rows, *ends, "higher_in")


def _with_signs(
    reader: Reader, rows: pl.DataFrame, terms: tuple[int, int], chosen: Significance
) -> pl.DataFrame:
    """Claims are read for the links that have documents in both contexts."""
    read = rows["link"] & (rows["both_1"] > 0) & (rows["both_2"] > 0)
    pairs = rows.filter(read).select("subject", "object").to_numpy()
    first, second = map(reader.snapshot.holds, terms)
    signs = between_two(signed_claims(reader, pairs, terms, chosen), len(pairs), first, second)
    rows = pl.concat([rows.filter(read).hstack(signs), rows.filter(~read)], how="diagonal")
    turns, up = pl.col("sign_q") <= REVERSAL_RATE, pl.col(COUNTS[0]) > pl.col(COUNTS[1])
    findings = {
        "verdict": pl.lit("differs"),
        "differs_by": pl.lit("sign"),
        "higher_in": 2 - up.cast(int),
    }
    changed = (
        pl.when(turns).then(new).otherwise(name).alias(name) for name, new in findings.items()
    )
    return rows.with_columns(changed).drop("link")
