"""Terms and links in the Biolink Model's words."""

import polars as pl

from ontolink.ontology.categories import CLASSES
from ontolink.ontology.vocabulary import Vocabulary

PREDICATE = "biolink:occurs_together_in_literature_with"
KNOWLEDGE = {"knowledge_level": "text_co_occurrence", "agent_type": "data_analysis_pipeline"}
SLOTS = {
    "both": "concept_pair_count",
    "expected": "expected_count",
    "p": "p_value",
    "q": "adjusted_p_value",
}
"""The columns that Biolink has a name for."""
NEGATED = pl.col("direction") != "positive"
"""`align --all` also keeps pairs that occur together less than by chance."""

_QUALIFIERS = {
    "disease_context_qualifier": ["Disease"],
    "anatomical_context_qualifier": ["AnatomicalEntity", "Cell", "CellularComponent"],
    "species_context_qualifier": ["OrganismTaxon"],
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
