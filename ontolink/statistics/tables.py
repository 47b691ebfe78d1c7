"""The statistics of 2×2 tables that readers expect beside the score."""

import math
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.columns import take
from ontolink.compute.compiled import Array, kernel
from ontolink.statistics.score import log_bayes_factor, log_factorials, score

Z = 1.959963984540054
"""Standard errors on each side of a 95% interval."""
_NEGLIGIBLE = -40
CELLS = "both", "subject_only", "object_only", "neither"


class Tables(NamedTuple):
    """Many tables, each as its corner, its two margins and its total."""

    both: Array
    subject: Array
    object: Array
    total: Array

    @classmethod
    def of(cls, *columns: Array | int) -> "Tables":
        return cls(*(np.array(each, np.int64) for each in np.broadcast_arrays(*columns)))

    def cells(self) -> Array:
        """Four rows, in the order of `CELLS`."""
        both, subject, object, total = self
        return np.array([both, subject - both, object - both, total - subject - object + both])

    def expected(self) -> Array:
        return np.asarray(self.subject * self.object / np.maximum(self.total, 1))

    def take(self, chosen: Array) -> "Tables":
        return take(self, chosen)

    def minus(self, part: "Tables") -> "Tables":
        return Tables(*(whole - some for whole, some in zip(self, part, strict=True)))


def describe(tables: Tables) -> pl.DataFrame:
    """The cells and every statistic that depends on one table alone."""
    cells, expected = tables.cells(), tables.expected()
    log_bayes, score, log_p = _exact(tables, log_factorials(int(tables.total.max(initial=0))))
    log_odds, error = log_odds_ratio(cells)
    excess = pl.Series(tables.both * tables.total - tables.subject * tables.object).sign()
    return pl.DataFrame(
        {
            **dict(zip(CELLS, cells, strict=True)),
            "log_bayes_factor": log_bayes,
            "score": score,
            "direction": excess.replace_strict(
                {1: "positive", 0: "none", -1: "negative"}, return_dtype=pl.String
            ),
            "expected": expected,
            "odds_ratio": np.exp(log_odds),
            "odds_ratio_low": np.exp(log_odds - Z * error),
            "odds_ratio_high": np.exp(log_odds + Z * error),
            "p": np.exp(log_p),
            "log10_p": log_p / math.log(10),
        }
    )


def log10_fisher(tables: Tables) -> Array:
    ln = log_factorials(int(tables.total.max(initial=0)))
    return _exact(tables, ln)[2:].ravel() / math.log(10)


def log_odds_ratio(cells: Array) -> tuple[Array, Array]:
    """With Woolf's standard error. A table with an empty cell gets a half added to each."""
    a, b, c, d = cells + 0.5 * (cells == 0).any(axis=0)
    return np.log(a * d / (b * c)), np.sqrt(1 / a + 1 / b + 1 / c + 1 / d)


def npmi(tables: Tables) -> Array:
    """Normalised pointwise mutual information, from −1 for never together to 1 for always."""
    with np.errstate(divide="ignore", invalid="ignore"):
        value = np.log(tables.both / tables.expected()) / np.log(tables.total / tables.both)
    return np.where(tables.both == 0, -1.0, np.where(tables.both == tables.total, 1.0, value))


def specificity(inside: Tables, outside: Tables) -> pl.DataFrame:
    """The log odds ratio inside a context less that outside it, with its interval. It is null
    where the context is most of the corpus, as the rest is then no fair outside."""
    (inner, inner_variance), (outer, outer_variance) = map(_shrunken_log_odds, (inside, outside))
    difference = np.where(outside.total >= inside.total, inner - outer, np.nan)
    reach = Z * np.sqrt(inner_variance + outer_variance)
    return pl.DataFrame(
        {
            "specificity": difference,
            "specificity_low": difference - reach,
            "specificity_high": difference + reach,
        },
        nan_to_null=True,
    )


def _shrunken_log_odds(tables: Tables) -> tuple[Array, Array]:
    """Adding a half to each cell makes rare terms look associated. Taking away what it does to
    the table expected by chance leaves an estimate that shrinks toward no association."""
    a, b, c, d = cells = tables.cells() + 0.5
    ea, eb, ec, ed = tables._replace(both=tables.expected()).cells() + 0.5
    return np.log(a * d / (b * c)) - np.log(ea * ed / (eb * ec)), (1 / cells).sum(axis=0)


@kernel
def _exact(tables: Tables, ln: Array) -> Array:
    result = np.empty((3, len(tables.both)))
    for at in range(len(tables.both)):
        table = tables.both[at], tables.subject[at], tables.object[at], tables.total[at]
        result[0, at] = log_bayes_factor(table[0], table[1], table[2], table[3], ln)
        result[1, at] = score(table[0], table[1], table[2], table[3], ln)
        result[2, at] = _log_fisher(table[0], table[1], table[2], table[3], ln)
    return result


@kernel
def _log_fisher(both: int, subject: int, object: int, total: int, ln: Array) -> float:
    """ln of the two-sided p: the chance of all tables that are no likelier than this one."""

    def log_weight(x: int) -> float:
        return -float(ln[x] + ln[subject - x] + ln[object - x] + ln[total - subject - object + x])

    observed, mode = log_weight(both), (subject + 1) * (object + 1) // (total + 2)
    ceiling = observed + 1e-7
    if log_weight(mode) <= ceiling:
        return 0.0
    ratio = 0.0
    for step, last in (1, min(subject, object)), (-1, max(0, subject + object - total)):
        # Weights fall away from the mode, so bisection finds where each tail starts.
        likelier, x = mode, last + step
        while abs(x - likelier) > 1:
            middle = (x + likelier) // 2
            likelier, x = (middle, x) if log_weight(middle) > ceiling else (likelier, middle)
        while x != last + step and log_weight(x) - observed > _NEGLIGIBLE:
            ratio += math.exp(log_weight(x) - observed)
            x += step
    margins = ln[subject] + ln[total - subject] + ln[object] + ln[total - object] - ln[total]
    return min(0.0, float(observed + margins + math.log(ratio)))


class FalseDiscovery:
    """Benjamini–Hochberg q values in bounded memory. Each p is rounded up by at most 1%, and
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
        q = np.minimum.accumulate(np.minimum(p * max(self.tests, ranks[0]) / ranks, 1))
        return q[self._bins(log10_p)]

    def _bins(self, log10_p: Array) -> Array:
        return (np.maximum(log10_p, self._SMALLEST) / -self._STEP).astype(np.int64)
