"""What changed between two releases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.forecast.releases import Release


@dataclass(frozen=True)
class Difference:
    """Imported terms play no part, because a release holds only the terms that it owns."""

    earlier: Release
    later: Release

    @property
    def years(self) -> float:
        return self.later.years_since(self.earlier)

    @cached_property
    def same_id(self) -> Array:
        """For each earlier term, the later row with its id, or -1."""
        return self.later.rows(self.earlier.ontology.terms["id"])

    @cached_property
    def successor(self) -> Array:
        """For each earlier term, the later row of itself or of what replaced it, or -1."""
        successor, gone = self.same_id.copy(), np.flatnonzero(self.same_id < 0)
        successor[gone] = self.later.resolve(self.earlier.ontology.terms["id"].gather(gone))
        return successor

    @cached_property
    def new(self) -> Array:
        """Which later terms are new. An old term under a new id is not."""
        return np.asarray(self.carry(np.ones(len(self.earlier))) == 0)

    @cached_property
    def survivor(self) -> Array:
        """As `successor`, but -1 for a term that was merged into one that already existed."""
        absorbed = (self.same_id < 0) & np.isin(self.successor, self.same_id, kind="table")
        return np.where(absorbed, -1, self.successor)

    @cached_property
    def moved(self) -> Array:
        """Which later edges give an old term a parent that it did not have."""
        size, child, parent = len(self.later), self.later.child, self.later.parent
        below, above = self.successor[self.earlier.child], self.successor[self.earlier.parent]
        before = pl.Series((below * size + above)[(below >= 0) & (above >= 0)])
        known = pl.Series(child * size + parent).is_in(before.implode()).to_numpy()
        return np.asarray(~known & ~self.new[child])

    @cached_property
    def renamed(self) -> Array:
        """Which later terms had another name under the same id."""
        kept = self.same_id >= 0
        before = self.earlier.ontology.terms["name"].filter(kept)
        after = self.later.ontology.terms["name"].gather(self.same_id[kept])
        renamed = np.zeros(len(self.later), bool)
        renamed[self.same_id[kept]] = (before != after).to_numpy()
        return renamed

    @cached_property
    def growth_below(self) -> Array:
        """For each later term, the new terms in its branch."""
        return np.asarray(self.later.branches @ self.new)

    def carry(self, values: Array) -> Array:
        """Values of earlier terms, moved to their successors. Merged terms add up."""
        return np.bincount(self.successor + 1, values, len(self.later) + 1)[1:]

    def gained_children(self, extension: str = "refinement") -> Array:
        """For each later term, its new children (refinement), the old terms that became its
        children (enrichment), or both (extension)."""
        edges = np.zeros(len(self.later.child), bool)
        if extension != "enrichment":
            edges |= self.new[self.later.child]
        if extension != "refinement":
            edges |= self.moved
        return np.bincount(self.later.parent[edges], minlength=len(self.later))

    def growth(self, extension: str, mode: str) -> Array:
        """For each earlier term, how many terms it gained as children (direct) or anywhere in its
        branch (indirect). A term that did not survive gained none."""
        later = self.later
        if mode == "direct":
            gained = self.gained_children(extension)
        else:
            gained = np.zeros(len(later))
            if extension != "enrichment":
                gained += self.growth_below
            if extension != "refinement":
                gained += later.branches @ self.gained_children("enrichment")
        return np.where(self.survivor >= 0, gained[self.survivor], 0).astype(np.int64)
