"""Pairs that are not linked, but are both linked to the same terms."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from ontolink.align.pairs import pair_codes
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged

_PATHS_AT_ONCE = 2_000_000
_LEAST_SCORE = 1e-9
"""Paths of harm count against those of help, and may leave nothing."""
_MOST_SIBLINGS = 100
"""The children of a term with more, such as "gene", are not alike for that."""
_SIGNS = {"increases": 1, "causes": 1, "decreases": -1, "treats": -1}


class Network:
    """Links, from rows of `subject`, `object`, `context`, `strength`, `relation` and `actor`. A
    node is a term in a context, so no path leaves its context. `drugs` and `conditions` flag the
    terms between which a path must make sense as a treatment."""

    def __init__(
        self, links: pl.DataFrame, parents: Ragged, drugs: Array, conditions: Array
    ) -> None:
        context, strength = links["context"].to_numpy(), links["strength"].to_numpy()
        codes = [pair_codes(context, links[end].to_numpy()) for end in ("subject", "object")]
        self._codes, nodes = np.unique(np.concatenate(codes), return_inverse=True)
        self.contexts, self.terms = self._codes >> 32, self._codes & 0xFFFFFFFF
        self.drugs, self.conditions = drugs[self.terms], conditions[self.terms]
        self._ends = nodes[: links.height], nodes[links.height :]
        self._links = self._both_ways(*self._ends, strength, strength)
        self._starts, self._finishes = self._halves(links)
        own, size = parents.take(self.terms), len(parents.starts) - 1
        close = np.bincount(parents.values, minlength=size)[own.values] <= _MOST_SIBLINGS
        self._families = sparse.csr_array(
            (1.0 * close, own.values, own.starts), (len(self.terms), size)
        )
        grandparents = parents.take(own.values)
        grandparents = grandparents._replace(starts=grandparents.starts[own.starts])
        same = sparse.eye_array(len(self.terms), format="csr")
        self._near = same + self._kin(own) + self._kin(grandparents)

    def _halves(self, links: pl.DataFrame) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The weights of a path's first and second step. There is one block of intermediates for
        each sort of pair, so that one product scores them all."""
        degree = np.maximum(np.diff(self._links.indptr), 1)
        # A path counts for less the more links its intermediate has, and a little less for those
        # of its ends, which would otherwise win by their sheer number of paths.
        ends, middles = (sparse.diags_array(degree**power) for power in (-0.25, -0.5))
        plain = ends @ self._links.sqrt() @ middles
        sign = links["relation"].replace_strict(_SIGNS, default=0).to_numpy().astype(float)
        acting = (links["actor"].eq_missing(end).to_numpy() for end in ("subject", "object"))
        # A drug helps by lowering what goes with a condition, or by raising what is lowered there.
        lowers = plain.multiply(self._both_ways(*self._ends, *(-sign * each for each in acting)))
        goes = np.where(sign < 0, -1.0, 1.0)
        goes_with = plain.multiply(self._both_ways(*self._ends, goes, goes))
        drugs, conditions = self.drugs, self.conditions
        blocks = [
            ((~drugs & ~conditions, plain), (np.ones_like(drugs), plain)),
            ((drugs, plain), (~conditions, plain)),
            ((conditions, plain), (~drugs, plain)),
            ((drugs, lowers), (conditions, goes_with)),
            ((conditions, goes_with), (drugs, lowers)),
        ]
        starts, finishes = (
            sparse.hstack([sparse.diags_array(1.0 * rows) @ steps for rows, steps in side], "csr")
            for side in zip(*blocks, strict=True)
        )
        return starts, finishes

    def candidates(self, term: int | None, to: Array | None, most: int) -> pl.DataFrame:
        """The `most` best pairs of nodes with a path between them, as `first`, `second` and
        `bridge_score`. The first is `term`, and the second among `to`, where these are given."""
        allowed = np.ones(len(self.terms), bool) if to is None else np.isin(self.terms, to)
        firsts = np.arange(len(self.terms)) if term is None else np.flatnonzero(self.terms == term)
        schema = {"first": pl.Int64, "second": pl.Int64, "bridge_score": pl.Float64}
        best, floor, back = pl.DataFrame(schema=schema), _LEAST_SCORE, self._finishes.T.tocsr()
        for nodes in self._in_batches(firsts):
            sums = (self._starts[nodes] @ back).tocoo()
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
        """Whether the two are no siblings, and no link joins them or the terms up to two steps
        above or below them."""
        reached = self._near[first] @ self._links
        linked = reached.multiply(self._near[second]).sum(axis=1)
        related = self._families[first].multiply(self._families[second]).sum(axis=1)
        return np.asarray(linked + related == 0)

    def paths(self, first: Array, second: Array) -> pl.DataFrame:
        """`pair`, a position in the arguments, and each term `via` which it is joined, best
        first."""
        paths = self._starts[first].multiply(self._finishes[second]).tocoo()
        via = self.terms[paths.col % len(self.terms)]
        rows = pl.DataFrame({"pair": paths.row, "via": via, "part": paths.data})
        return rows.filter(pl.col("part") > 0).sort("pair", -pl.col("part"), "via").drop("part")

    def _in_batches(self, nodes: Array) -> Iterator[Array]:
        paths = (self._links[nodes] > 0) @ np.diff(self._links.indptr).astype(np.int64)
        yield from np.split(nodes, np.flatnonzero(np.diff(paths.cumsum() // _PATHS_AT_ONCE)) + 1)

    def _kin(self, relatives: Ragged) -> sparse.csr_array:
        """Join each node to the nodes of its row's terms."""
        owners = relatives.owners()
        codes = pair_codes(self.contexts[owners], relatives.values)
        at = np.searchsorted(self._codes, codes).clip(max=len(self._codes) - 1)
        known = self._codes[at] == codes
        return self._both_ways(owners[known], at[known], *np.ones((2, known.sum())))

    def _both_ways(self, first: Array, second: Array, out: Array, back: Array) -> sparse.csr_array:
        cells = np.append(out, back), (np.append(first, second), np.append(second, first))
        return sparse.csr_array(cells, shape=(len(self._codes),) * 2)
