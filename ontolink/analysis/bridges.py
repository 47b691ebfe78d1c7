"""Pairs that are not linked, but are both linked to the same terms."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from ontolink.align.pairs import pair_codes
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.ontology.hierarchy import Hierarchy

_PATHS_AT_ONCE = 2_000_000


class Network:
    """Links, from rows of `subject`, `object`, `context` and `strength`. A node is a term in a
    context, so no path leaves its context."""

    def __init__(self, links: pl.DataFrame, hierarchy: Hierarchy) -> None:
        context, strength = links["context"].to_numpy(), links["strength"].to_numpy()
        ends = [pair_codes(context, links[end].to_numpy()) for end in ("subject", "object")]
        self._codes, nodes = np.unique(np.concatenate(ends), return_inverse=True)
        self.contexts, self.terms = self._codes >> 32, self._codes & 0xFFFFFFFF
        self._links = self._both_ways(nodes[: links.height], nodes[links.height :], strength)
        degree = np.maximum(np.diff(self._links.indptr), 1)
        # A path counts for less the more links its intermediate has, and a little less for those
        # of its ends, which would otherwise win by their sheer number of paths.
        ends, middles = (sparse.diags_array(degree**power) for power in (-0.25, -0.5))
        self._halves = (ends @ self._links.sqrt() @ middles).tocsr()
        parents = hierarchy.parents.take(self.terms)
        grandparents = hierarchy.parents.take(parents.values)
        grandparents = grandparents._replace(starts=grandparents.starts[parents.starts])
        self._same = sparse.eye_array(len(degree), format="csr")
        self._near = self._same + self._kin(parents) + self._kin(grandparents)
        self._lineage = self._kin(hierarchy.ancestors.take(self.terms))

    def candidates(self, term: int | None, to: Array | None, most: int) -> pl.DataFrame:
        """The `most` best pairs of nodes with a path between them, as `first`, `second` and
        `bridge_score`. The first is `term`, and the second among `to`, where these are given."""
        allowed = np.ones(len(self.terms), bool) if to is None else np.isin(self.terms, to)
        firsts = np.arange(len(self.terms)) if term is None else np.flatnonzero(self.terms == term)
        schema = {"first": pl.Int64, "second": pl.Int64, "bridge_score": pl.Float64}
        best, floor, back = pl.DataFrame(schema=schema), 0.0, self._halves.T.tocsr()
        for nodes in self._in_batches(firsts):
            sums = (self._halves[nodes] @ back).tocoo()
            first, second = nodes[sums.row], sums.col.astype(np.int64)
            # Sums in another order differ in their last bits, which must not decide a tie.
            score = sums.data.astype(np.float32).astype(np.float64)
            once = first != second if term is not None else (first < second) | ~allowed[first]
            kept = once & allowed[second] & (score >= floor)
            found = pl.DataFrame([first[kept], second[kept], score[kept]], schema, orient="col")
            best = pl.concat([best, found])
            if best.height > most:
                floor = float(np.partition(best["bridge_score"].to_numpy(), -most)[-most])
                best = best.filter(pl.col("bridge_score") >= floor)
        return best.sort(-pl.col("bridge_score"), "first", "second").head(most)

    def apart(self, first: Array, second: Array) -> Array:
        """Whether neither node is the other's ancestor, and no link joins the two or the terms up
        to two steps above or below them."""
        reached = self._near[first] @ self._links
        linked = reached.multiply(self._near[second]).sum(axis=1)
        related = self._lineage[first].multiply(self._same[second]).sum(axis=1)
        return np.asarray(linked + related == 0)

    def paths(self, first: Array, second: Array) -> pl.DataFrame:
        """`pair`, a position in the arguments, and each term `via` which it is joined, best
        first."""
        paths = self._halves[first].multiply(self._halves[second]).tocoo()
        rows = pl.DataFrame({"pair": paths.row, "via": self.terms[paths.col], "part": paths.data})
        return rows.sort("pair", -pl.col("part"), "via").drop("part")

    def _in_batches(self, nodes: Array) -> Iterator[Array]:
        paths = (self._links[nodes] > 0) @ np.diff(self._links.indptr).astype(np.int64)
        yield from np.split(nodes, np.flatnonzero(np.diff(paths.cumsum() // _PATHS_AT_ONCE)) + 1)

    def _kin(self, relatives: Ragged) -> sparse.csr_array:
        """Join each node to the nodes of its row's terms."""
        owners = relatives.owners()
        codes = pair_codes(self.contexts[owners], relatives.values)
        at = np.searchsorted(self._codes, codes).clip(max=len(self._codes) - 1)
        known = self._codes[at] == codes
        return self._both_ways(owners[known], at[known], np.ones(known.sum()))

    def _both_ways(self, first: Array, second: Array, values: Array) -> sparse.csr_array:
        one_way = sparse.csr_array((values, (first, second)), shape=(len(self._codes),) * 2)
        return one_way + one_way.T
