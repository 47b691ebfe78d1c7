"""Terms and links in the Biolink Model's words."""

import polars as pl

from ontolink.links.schema import CHARACTERISTIC
from ontolink.ontology.categories import CLASSES
from ontolink.ontology.vocabulary import Vocabulary

_PREDICATES = {
    "treats": "treats_or_applied_or_studied_to_treat",  # Biolink's advice for text mining
    "causes": "causes",
    "increases": "affects",
    "decreases": "affects",
}
_DIRECTIONS = {"increases": "increased", "decreases": "decreased"}
SLOTS = {
    "both": "concept_pair_count",
    "expected": "expected_count",
    "p": "p_value",
    "q": "adjusted_p_value",
    "quote": "supporting_text",
}
"""The columns that Biolink has a name for."""
_SIGNED = pl.col("actor").is_not_null()
_BACKWARD = pl.col("actor").eq_missing("object")
NEGATED = ~_SIGNED & ~CHARACTERISTIC & (pl.col("direction") != "positive")
"""`align --all` also keeps pairs that occur together less than by chance."""

_QUALIFIERS = {
    "disease_context_qualifier": ["Disease"],
    "anatomical_context_qualifier": ["AnatomicalEntity", "Cell", "CellularComponent"],
    "species_context_qualifier": ["OrganismTaxon"],
}


def oriented(links: pl.DataFrame) -> pl.DataFrame:
    """Biolink's subject is the term that acts, so some links are turned round."""
    twins = [("subject" + end, "object" + end) for end in ("", "_name", "_only")]
    return links.with_columns(
        pl.when(_BACKWARD).then(other).otherwise(own).alias(own)
        for pair in twins
        for own, other in (pair, pair[::-1])
    ).with_columns(pl.col("actor").replace("object", "subject"))


def statement() -> dict[str, pl.Expr]:
    """What an `oriented` link says, and how that is known. With no sign it says only that the terms
    are named together, which is also true of a pair that papers deny."""

    def signed(text: str, otherwise: str) -> pl.Expr:
        return pl.when(_SIGNED).then(pl.lit(text)).otherwise(pl.lit(otherwise))

    predicate = pl.col("relation").replace_strict(_PREDICATES, default=None)
    direction = pl.col("relation").replace_strict(_DIRECTIONS, default=None)
    return {
        "predicate": "biolink:" + predicate.fill_null("occurs_together_in_literature_with"),
        "qualified_predicate": pl.when(direction.is_not_null()).then(pl.lit("biolink:causes")),
        "object_aspect_qualifier": pl.when(direction.is_not_null()).then(
            pl.lit("activity_or_abundance")
        ),
        "object_direction_qualifier": direction,
        "knowledge_level": signed("not_provided", "text_co_occurrence"),
        "agent_type": signed("text_mining_agent", "data_analysis_pipeline"),
    }


class Categories:
    """The Biolink class of every loaded term."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._ids = vocabulary.terms["id"]
        self._names = pl.Series(CLASSES).gather(vocabulary.classes)

    def of(self, column: str) -> pl.Expr:
        return "biolink:" + self._name(column)

    def qualifiers(self) -> dict[str, pl.Expr]:
        """The context, under the one qualifier that suits it, if any does."""
        return {
            qualifier: pl.when(self._name("context").is_in(names)).then("context")
            for qualifier, names in _QUALIFIERS.items()
        }

    def _name(self, column: str) -> pl.Expr:
        return pl.col(column).replace_strict(self._ids, self._names, default=None)
