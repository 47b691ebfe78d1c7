"""A release, and the measures of its hierarchy that every method uses."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.ontology import Ontology
from ontolink.ontology.hierarchy import Hierarchy, hierarchy

YEAR = 365.25


@dataclass(frozen=True, eq=False)
class Release:
    """Terms are numbered by their rows in `ontology.terms`."""

    date: date
    ontology: Ontology
    source: str = ""

    def __str__(self) -> str:
        return self.source or f"the release of {self.date}"

    def __len__(self) -> int:
        return len(self.ontology)

    def years_since(self, other: "Release") -> float:
        return (self.date - other.date).days / YEAR

    def rows(self, ids: pl.Series) -> Array:
        """The row of each id, or -1 where it is not a live term."""
        return positions(ids, self.ontology.terms["id"])

    def resolve(self, ids: pl.Series) -> Array:
        """As `rows`, but a retired id stands for the term that replaced it."""
        retired = self.ontology.retired
        return self.rows(ids.replace(retired["id"], retired["replacement"]))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        child, parent = (self.rows(self.ontology.edges[end]) for end in ("child", "parent"))
        return hierarchy(len(self), child, parent)

    @cached_property
    def child(self) -> Array:
        """The lower end of each edge. Two relations between one pair make one edge."""
        return self.hierarchy.parents.owners().astype(np.int64)

    @cached_property
    def parent(self) -> Array:
        """The upper end of each edge."""
        return self.hierarchy.parents.values.astype(np.int64)

    @cached_property
    def children(self) -> csr_array:
        """`children @ x` sums x over each term's children, and `children.T @ x` its parents."""
        return _matrix(self.hierarchy.children)

    @cached_property
    def branches(self) -> csr_array:
        """`branches @ x` sums x over each term and all below it."""
        return _matrix(self.hierarchy.descendants)

    def parents_mean(self, values: Array) -> Array:
        return np.asarray(self.children.T @ values / np.maximum(self.hierarchy.parents.sizes(), 1))

    def branch_max(self, values: Array) -> Array:
        """The largest value among each term and all below it."""
        below = self.hierarchy.descendants
        return np.maximum.reduceat(values[below.values], below.starts[:-1])

    @cached_property
    def depth(self) -> Array:
        """Edges on the shortest path to a root. A cycle with no root above it counts as roots."""
        roots = np.flatnonzero(self.hierarchy.parents.sizes() == 0)
        steps = dijkstra(self.children, indices=roots, min_only=True)
        return np.where(np.isfinite(steps), steps, 0).astype(np.int64)


def _matrix(rows: Ragged) -> csr_array:
    """Square, with ones where `rows` has a value."""
    ones = np.ones(len(rows.values), np.float32)
    starts = rows.starts.astype(np.int32)  # Or SciPy would copy the values to 64 bits.
    return csr_array((ones, rows.values, starts), shape=(len(starts) - 1,) * 2)


def positions(texts: pl.Series, known: pl.Series) -> Array:
    """Where each text is in `known`, or -1."""
    found = texts.to_frame("text").join(
        known.to_frame("text").with_row_index(), on="text", how="left", maintain_order="left"
    )
    return found["index"].cast(pl.Int64).fill_null(-1).to_numpy()
