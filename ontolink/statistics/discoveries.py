"""Benjamini and Hochberg's correction for many tests.

SciPy's needs every p in memory, and importing it takes longer than most commands spend on it.
"""

import math

import numpy as np

from ontolink.compute.compiled import Array

FALSE_DISCOVERY_RATE = 0.05


def q_values(p: Array) -> Array:
    """Exact, for when every p is at hand."""
    order, q = np.argsort(p)[::-1], np.empty(len(p))
    q[order] = _step_up(p[order], np.arange(len(p), 0, -1), len(p))
    return q


class FalseDiscovery:
    """q values in bounded memory. Each p is rounded up by at most 1%, and
    tests whose p is never added rank last, so q is never too small."""

    _STEP = math.log10(1.01)
    _SMALLEST = -330
    """Below this power of ten, q is zero as a float."""

    def __init__(self) -> None:
        self.tests = 0
        self._counts = np.zeros(int(-self._SMALLEST / self._STEP) + 1, np.int64)

    def add(self, log10_p: Array) -> None:
        self._counts += np.bincount(self._bins(log10_p), minlength=len(self._counts))

    def q(self, log10_p: Array) -> Array:
        ranks = np.maximum(self._counts[::-1].cumsum()[::-1], 1)
        p = 10.0 ** (-self._STEP * np.arange(len(ranks)))
        return _step_up(p, ranks, max(self.tests, ranks[0]))[self._bins(log10_p)]

    def _bins(self, log10_p: Array) -> Array:
        return (np.maximum(log10_p, self._SMALLEST) / -self._STEP).astype(np.int64)


def _step_up(p: Array, ranks: Array, tests: int) -> Array:
    """q is the least p × tests / rank of any p that is no smaller. `p` has the largest first."""
    return np.minimum.accumulate(np.minimum(p * tests / ranks, 1))
