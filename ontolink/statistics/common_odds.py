"""Whether two 2×2 tables have one odds ratio."""

import math

import numpy as np
from scipy.special import log_ndtr

from ontolink.compute.compiled import Array, kernel
from ontolink.statistics.tables import Tables

_Table = tuple[int, int, int, int]
"""One of `Tables`."""
_LARGEST_ODDS = 1e15


def log10_common_odds(one: Tables, two: Tables) -> Array:
    """The likelihood-ratio test that both tables have one odds ratio. It needs no correction for
    empty cells, which would make rare pairs differ merely because their contexts' sizes do."""
    log_p = np.log(2) + log_ndtr(-np.sqrt(np.maximum(_deviances(one, two), 0)))
    return np.asarray(log_p / np.log(10)).clip(max=0)


@kernel
def _deviances(one: Tables, two: Tables) -> Array:
    """Each two tables' deviance from their best common odds ratio, which bisection finds."""
    deviances = np.empty(len(one.both))
    for at in range(len(deviances)):
        first = (one.both[at], one.subject[at], one.object[at], one.total[at])
        second = (two.both[at], two.subject[at], two.object[at], two.total[at])
        low, high = 1 / _LARGEST_ODDS, _LARGEST_ODDS
        for _ in range(30):
            odds = math.sqrt(low * high)
            too_many = _fit(first, odds) + _fit(second, odds) > one.both[at] + two.both[at]
            low, high = (low, odds) if too_many else (odds, high)
        deviances[at] = _deviance(first, low) + _deviance(second, low)
    return deviances


@kernel
def _fit(table: _Table, odds: float) -> float:
    """The corner of the table with these margins and this odds ratio: the root of a quadratic,
    in whichever form does not cancel."""
    _, subject, object, total = table
    middle = total + (odds - 1) * (subject + object)
    root = math.sqrt(max(middle**2 - 4 * (odds - 1) * odds * subject * object, 0))
    if middle > 0:
        return 2 * odds * subject * object / (middle + root)
    return (middle - root) / (2 * (odds - 1))


@kernel
def _deviance(table: _Table, odds: float) -> float:
    """Twice the log-likelihood that the table loses when it is fitted with this odds ratio."""
    both, subject, object, total = table
    excess, deviance = both - _fit(table, odds), 0.0
    cells = both, subject - both, object - both, total - subject - object + both
    for cell, sign in zip(cells, (1, -1, -1, 1)):  # noqa: B905
        if cell:
            deviance += 2 * cell * math.log(cell / max(cell - sign * excess, 1e-9))
    return deviance
