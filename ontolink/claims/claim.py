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
        ("start", "u4"),  # the sentence, in code points of the field; empty if none names both
        ("end", "u4"),
    ],
    align=True,
)
INCREASES, DECREASES, NO_EFFECT, ASSOCIATED = range(len(CLAIMS))
NEITHER, SUBJECT, OBJECT = range(3)
"""Who acts. Only `increases` and `decreases` have an actor."""

_CHEMICALS = Category.CHEMICAL, Category.CHEMICAL_ROLE
_CONDITIONS = Category.DISEASE, Category.PHENOTYPE


def shown(kinds: Array, actors: Array, subjects: Array, objects: Array) -> pl.DataFrame:
    """`relation` and `actor` in words, given the `Category` of each subject and object. From a
    chemical to a disease or phenotype, the signs are `causes` and `treats`."""
    acting = np.where(actors == OBJECT, objects, subjects)
    affected = np.where(actors == OBJECT, subjects, objects)
    medical = (actors != NEITHER) & np.isin(acting, _CHEMICALS) & np.isin(affected, _CONDITIONS)
    return pl.DataFrame(
        {
            "relation": pl.Series([*CLAIMS, "causes", "treats"])[kinds + medical * len(CLAIMS)],
            "actor": pl.Series([None, "subject", "object"])[actors],
        }
    )
