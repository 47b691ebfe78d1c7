"""Twins: terms of different ontologies that are one concept, as hypoglycemia is in DOID and HPO."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.ontology.categories import Category
from ontolink.ontology.mappings import CLOSE, EXACT, UNLIKE, XREF

# Ontologies draw these borders in different places. Across any other, one name is two things.
_AKIN: list[tuple[Category, ...]] = [
    (Category.DISEASE, Category.PHENOTYPE),
    (Category.CHEMICAL, Category.GENE),
]
# Across these, a synonym is too often another sense: GO's "pore" is not the skin's.
_AKIN_BY_NAME: list[tuple[Category, ...]] = [
    (Category.PHENOTYPE, Category.PROCESS),
    (Category.PROCESS, Category.FUNCTION),
    (Category.ANATOMY, Category.CELL, Category.COMPONENT),
    (Category.CHEMICAL, Category.CHEMICAL_ROLE),
]
_MOST_SHARING = 50
"""A name or id that more terms have tells nothing, and its pairs would be too many."""
_PAIR = "term", "other"


def concepts(terms: pl.DataFrame, labels: pl.DataFrame, mappings: pl.DataFrame) -> Array:
    """For each term, the lowest number among its twins. `terms` has the `name`, `owner` (a
    number) and `category` of each. The surest pairs are joined first, and none that would put
    together two terms of one ontology, or two that a mapping tells apart."""
    lowest = np.arange(terms.height, dtype=np.int32)
    if terms["owner"].n_unique() < 2:
        return lowest
    owners, categories = terms["owner"].to_list(), terms["category"].to_list()
    unlike = mappings.filter(pl.col("relation").is_in(UNLIKE))
    apart = set(unlike.select(_PAIR).drop_nulls().rows())

    def clash(a: int, b: int, paired: bool) -> bool:
        """A term of no known category must not lead from a chemical to a cell."""
        sorts = {categories[a], categories[b]} - {Category.OTHER}
        alien = len(sorts) > 1 and not any(sorts <= {*each} for each in _AKIN + _AKIN_BY_NAME)
        return owners[a] == owners[b] or (a, b) in apart or (alien and not paired)

    groups: dict[int, list[int]] = {}
    for pairs in _candidates(terms, labels, mappings):
        for term, other in _unrivalled(pairs, terms["owner"]).iter_rows():
            these, those = groups.get(term, [term]), groups.get(other, [other])
            if not any(clash(a, b, (a, b) == (term, other)) for a in these for b in those):
                groups.update(dict.fromkeys(joined := these + those, joined))
    lowest[list(groups)] = [min(group) for group in groups.values()]
    return lowest


def _candidates(
    terms: pl.DataFrame, labels: pl.DataFrame, mappings: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    """Tables of pairs, from the surest sort to the least sure."""
    category = terms["category"]
    exact = mappings.filter(relation=EXACT)
    loose = mappings.filter(pl.col("relation").is_in([EXACT, CLOSE, XREF]))
    direct = loose.select(_PAIR).drop_nulls()
    alike = _alike(terms, labels)
    names = pl.col("named").cast(pl.Int8) + pl.col("named_other")
    yield exact.drop_nulls("other")
    yield direct.filter(pl.lit(category).gather(end) == Category.GENE for end in _PAIR)
    yield alike.filter(names == 2)
    yield _sharing(exact.select("term", "key"))
    yield alike.filter(names == 1).join(direct, on=_PAIR, how="semi")
    yield alike.join(direct, on=_PAIR, how="semi")
    third = _sharing(loose.select("term", "key").join(alike, on="term", how="semi"))
    yield alike.filter(names == 1).join(third, on=_PAIR, how="semi")
    # A numbered subtype often has the whole disease's name as a synonym.
    numbers = (pl.lit(terms["name"]).gather(end).str.extract_all(r"\b\d+") for end in _PAIR)
    yield alike.filter(names == 1, next(numbers) == next(numbers))
    yield alike.join(third, on=_PAIR, how="semi")


def _alike(terms: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """The pairs that share a name or exact synonym, and whether each is `named` so."""
    text, category = pl.col("text"), pl.col("category")
    labels = labels.filter(pl.col("scope").is_in(["NAME", "EXACT"]), text != "").with_columns(
        pl.lit(terms["category"]).gather("term"), named=pl.col("scope") == "NAME"
    )
    words = text.str.to_lowercase().str.replace_many(["-", "'s ", "' ", "’s ", "’ "], [" "])
    symbol = (category == Category.GENE) & pl.col("named")
    short = text.str.contains(r"^(?:[^\p{Ll} ]{1,6}|.{1,2})$")
    key = (
        pl.when(symbol)
        .then("gene\t" + words)
        .when(short)
        .then(category.cast(pl.String) + "\t" + text)
        .otherwise(words)
    )
    pairs = _sharing(labels.select("term", "named", "category", key=key))
    # A vocabulary that says nothing of what its terms are may hold anything.
    untyped = terms.select((category == Category.OTHER).all().over("owner")).to_series()
    return pairs.filter(
        _within(_AKIN)
        | (_within(_AKIN_BY_NAME) & pl.col("named") & pl.col("named_other"))
        | pl.any_horizontal(pl.lit(untyped).gather(end) for end in _PAIR)
    )


def _within(groups: Sequence[Sequence[int]]) -> pl.Expr:
    one, other = pl.col("category"), pl.col("category_other")
    return pl.any_horizontal(one == other, *(one.is_in(g) & other.is_in(g) for g in groups))


def _sharing(rows: pl.DataFrame) -> pl.DataFrame:
    """Each `term` with each `other` that has the same `key`, in both orders."""
    rows = rows.filter(pl.len().over("key").is_between(2, _MOST_SHARING))
    return rows.join(rows, on="key", suffix="_other").rename({"term_other": "other"})


def _unrivalled(pairs: pl.DataFrame, owners: pl.Series) -> pl.DataFrame:
    """The pairs in which neither term has a second candidate in the other's ontology."""
    own, others = (pl.lit(owners).gather(end) for end in _PAIR)
    pairs = pairs.select(_PAIR).unique().with_columns(own=own, others=others)
    alone = pl.len().over("term", "others") + pl.len().over("other", "own") == 2
    return pairs.filter(alone, pl.col("own") < pl.col("others")).select(_PAIR).sort(_PAIR)
