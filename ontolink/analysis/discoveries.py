"""The correction for many tests."""

import numpy as np

from ontolink.compute.compiled import Array

FALSE_DISCOVERY_RATE = 0.05


def q_values(p: Array) -> Array:
    """Benjamini and Hochberg's, exact because every p is at hand."""
    order = np.argsort(p)[::-1]
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q
