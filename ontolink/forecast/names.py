"""What the names of terms have in common."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ontolink.compute.compiled import Array
from ontolink.forecast.releases import Release, positions

_MIN_PATTERN_USES = 3
_MIN_SHARE = 0.05
"""Rarer patterns say little, and a parent of thousands would pair each with each child."""


def words(release: Release) -> csr_array:
    """Ones where a term's name has a word."""
    names = release.ontology.terms.select(pl.col("name").str.to_lowercase().str.split(" "))
    pairs = names.with_row_index("term").explode("name")
    return _incidence(pairs["term"].to_numpy(), pairs["name"], len(release))


def missing_patterns(release: Release) -> Array:
    """For each term, the share of its siblings that have the commonest pattern that it lacks.
    "Mitotic spindle" below "spindle" gives "spindle" the pattern "mitotic …"."""
    names = release.ontology.terms["name"]
    edges = pl.DataFrame(
        {"term": release.parent, "own": names[release.parent], "child": names[release.child]}
    )
    child, own = pl.col("child"), pl.col("own")
    named_after = (
        edges.select("term", "child", pattern=child.str.strip_suffix(own).str.strip_prefix(own))
        .filter(pl.col("pattern") != child)
        .filter(pl.len().over("pattern") >= _MIN_PATTERN_USES)
    )
    if named_after.is_empty():
        return np.zeros(len(release))
    has = _incidence(named_after["term"].to_numpy(), named_after["pattern"], len(release))
    among_children = release.children @ has
    among_children.data[among_children.data < 2] = 0  # One sibling's child makes no pattern.
    siblings = np.maximum(release.hierarchy.children.sizes() - 1, 1)
    among_children.data /= np.repeat(siblings, np.diff(among_children.indptr))
    among_children.data[among_children.data < _MIN_SHARE] = 0
    among_children.eliminate_zeros()
    shares = release.children.T.tocsr() @ among_children
    lacking = (shares - shares.multiply(has)).tocoo()
    best = np.zeros(len(release), np.float32)
    np.maximum.at(best, lacking.row, lacking.data)
    return np.minimum(best, 1)


def _incidence(rows: Array, texts: pl.Series, size: int) -> csr_array:
    """Ones at the pairs of a row and a text, however often a pair is given."""
    distinct = texts.unique(maintain_order=True)
    pairs = np.array([rows, positions(texts, distinct)], np.int32)
    return csr_array((np.ones(len(rows), bool), pairs), (size, len(distinct))).astype(np.float32)
