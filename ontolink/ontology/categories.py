"""What each term is: a chemical, a gene, a disease. The signs are in `categories.toml`."""

import tomllib
from enum import IntEnum
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.ontology.model import Ontology


class Category(IntEnum):
    """A term's broad type. A protein counts as its gene."""

    OTHER = 0
    CHEMICAL = 1
    CHEMICAL_ROLE = 2
    GENE = 3
    DISEASE = 4
    PHENOTYPE = 5
    PROCESS = 6
    FUNCTION = 7
    COMPONENT = 8
    ANATOMY = 9
    CELL = 10
    ORGANISM = 11


_SIGNS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
CLASSES = list(_SIGNS)
"""The Biolink Model's names for what terms are, a little finer than the categories."""
CATEGORY_OF_CLASS = np.array(
    [Category[each["category"].upper().replace(" ", "_")] for each in _SIGNS.values()], np.int8
)


def _signs(sort: str) -> dict[str, int]:
    return {sign: at for at, each in enumerate(_SIGNS.values()) for sign in each.get(sort, ())}


_PREFIXES = {prefix.upper(): at for prefix, at in _signs("prefixes").items()}
CALLED = {word + s: at for word, at in _signs("called").items() for s in ("", "s")}
"""The class that each word for a kind of term stands for."""


def categories(ontology: Ontology) -> Array:
    """The `Category` of each row of `terms`, as int8."""
    return np.asarray(CATEGORY_OF_CLASS[classes(ontology)])


def classes(ontology: Ontology) -> Array:
    """For each row of `terms`, a position in `CLASSES`."""
    prefix = pl.col("id").str.splitn(":", 2).struct[0].str.to_uppercase()
    namespace = pl.col("namespace").str.to_lowercase().str.replace_all("_", " ", literal=True)
    found = ontology.terms.select(
        pl.coalesce(
            namespace.replace_strict(CALLED, default=None, return_dtype=pl.Int8),
            pl.lit(CALLED.get(ontology.kind), pl.Int8),
            _by_tree() if ontology.kind == "mesh" else pl.lit(None, pl.Int8),
            _by_branch(ontology),
            prefix.replace_strict(_PREFIXES, default=0, return_dtype=pl.Int8),
        )
    )
    return found.to_series().to_numpy()


def _by_tree() -> pl.Expr:
    """A descriptor has its tree numbers as subsets."""
    trees = _signs("trees")
    starts = "|".join(sorted(trees, key=len, reverse=True))
    tree = pl.element().str.extract(f"^({starts})")
    found = tree.replace_strict(trees, default=None, return_dtype=pl.Int8)
    return pl.col("subsets").list.eval(found).list.max()


def _by_branch(ontology: Ontology) -> pl.Series:
    tops = _signs("below")
    found = ontology.terms["id"].replace_strict(tops, default=-1, return_dtype=pl.Int8)
    values = found.to_numpy(writable=True)
    if (values >= 0).any():
        child, parent = (end.to_numpy() for end in ontology.numbered_edges())
        while (behind := values[child] < values[parent]).any():
            np.maximum.at(values, child[behind], values[parent[behind]])
    return pl.Series(values).replace(-1, None)
