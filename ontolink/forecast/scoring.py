"""How well a prediction matched what happened."""

import numpy as np

from ontolink.compute.compiled import Array


def scores(ranking: Array, predicted: Array, grew: Array) -> dict[str, float]:
    """At least one term must have grown."""
    hits = np.count_nonzero(predicted & grew)
    recall, precision = curve(ranking, grew)
    return {
        "base_rate": float(grew.mean()),
        "precision": hits / max(int(predicted.sum()), 1),
        "recall": hits / int(grew.sum()),
        "f_measure": 2 * hits / int(predicted.sum() + grew.sum()),
        "average_precision": float(np.diff(recall, prepend=0) @ precision),
    }


def curve(ranking: Array, grew: Array) -> tuple[Array, Array]:
    """Recall and precision at each distinct score, highest first. Tied terms enter together."""
    _, level = np.unique(-ranking, return_inverse=True)
    hits, seen = np.cumsum(np.bincount(level, grew)), np.cumsum(np.bincount(level))
    return hits / grew.sum(), hits / seen


def precision_at(recalls: Array, ranking: Array, grew: Array) -> Array:
    """The precision when each recall is first reached. Its mean is the average precision."""
    recall, precision = curve(ranking, grew)
    return np.asarray(precision[np.searchsorted(recall, recalls)])
