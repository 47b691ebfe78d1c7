"""The layout of a claim, and the words that it is shown in."""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.links.schema import CLAIMS
from ontolink.ontology.categories import Category

CLAIM = np.dtype(
    [
        ("kind", "u1"),  # a position in links.schema.CLAIMS
        ("actor", "u1"),
        ("field", "u1"),  # a position in corpus.document.FIELDS
        ("confidence", "f4"),  # the chance that `kind` is right
        ("start", "u4"),  # the sentence, in code points of the field; empty if there is none
        ("end", "u4"),
    ],
    align=True,
)
INCREASES, DECREASES, NO_EFFECT, ASSOCIATED = range(len(CLAIMS))
NEITHER, SUBJECT, OBJECT = range(3)
"""Who acts. Only `increases` and `decreases` have an actor."""

CHEMICALS = Category.CHEMICAL, Category.CHEMICAL_ROLE
CONDITIONS = Category.DISEASE, Category.PHENOTYPE


def drug_sides(subjects: Array, objects: Array) -> Array:
    """Of pairs of a chemical and a disease or phenotype, the chemical's side. Else `NEITHER`."""
    forward = np.isin(subjects, CHEMICALS) & np.isin(objects, CONDITIONS)
    return np.asarray(
        SUBJECT * forward + OBJECT * (np.isin(objects, CHEMICALS) & np.isin(subjects, CONDITIONS))
    )


def shown(kinds: Array, actors: Array, subjects: Array, objects: Array) -> pl.DataFrame:
    """`relation` and `actor` in words, given the `Category` of each subject and object. From a
    chemical to a disease or phenotype, the signs are `causes` and `treats`."""
    medical = (actors != NEITHER) & (actors == drug_sides(subjects, objects))
    return pl.DataFrame(
        {
            "relation": pl.Series([*CLAIMS, "causes", "treats"])[kinds + medical * len(CLAIMS)],
            "actor": pl.Series([None, "subject", "object"])[actors],
        }
    )
