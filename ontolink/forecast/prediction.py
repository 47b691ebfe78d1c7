"""What every method returns."""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array


class Prediction(NamedTuple):
    """One value for each term of the last release."""

    probability: Array
    predicted: Array


def best_cut(outcomes: Array, weights: Array) -> Array:
    """Which terms to predict so that the expected F-measure is highest. Row s of `outcomes` has
    each term's probability if the future is like scenario s, which has `weights[s]`.

    For the k likeliest terms, F ≈ 2 × their summed probabilities / (k + all summed)."""
    probability = weights @ outcomes
    order = np.argsort(-probability, kind="stable")
    hits = np.cumsum(outcomes[:, order], axis=1)
    f_measure = weights @ (2 * hits / (np.arange(1, len(order) + 1) + hits[:, -1:]))
    return np.asarray(probability >= probability[order[f_measure.argmax()]])
