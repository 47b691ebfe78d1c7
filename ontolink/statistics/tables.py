"""The statistics of 2×2 tables that readers expect beside the score."""

import math
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.columns import take
from ontolink.compute.compiled import Array, kernel
from ontolink.statistics.fisher import log_fisher
from ontolink.statistics.score import log_bayes_factor, log_factorials, score

Z = 1.959963984540054
"""Standard errors on each side of a 95% interval."""
_Z_ONE_SIDED = 1.6448536269514722
CELLS = "both", "subject_only", "object_only", "neither"


class Tables(NamedTuple):
    """Many tables, each as its corner, its two margins and its total."""

    both: Array
    subject: Array
    object: Array
    total: Array

    @classmethod
    def of(cls, *columns: Array | int) -> "Tables":
        table = np.empty((len(columns), np.broadcast(*columns).size), np.int64)
        for number, column in enumerate(columns):
            table[number] = column
        return cls(*table)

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
    cells, exact = tables.cells(), _exact(tables)
    log_odds, error = log_odds_ratio(cells)
    excess = pl.Series(tables.both * tables.total - tables.subject * tables.object).sign()
    return pl.DataFrame(
        {
            **dict(zip(CELLS, cells, strict=True)),
            "log_bayes_factor": exact.log_bayes_factor,
            "score": exact.score,
            "direction": excess.replace_strict(
                {1: "positive", 0: "none", -1: "negative"}, return_dtype=pl.String
            ),
            "expected": tables.expected(),
            "odds_ratio": np.exp(log_odds),
            "odds_ratio_low": np.exp(log_odds - Z * error),
            "odds_ratio_high": np.exp(log_odds + Z * error),
            "p": np.exp(exact.log_p),
            "log10_p": exact.log_p / math.log(10),
        }
    )


def signed_scores(tables: Tables) -> Array:
    """The plain score is as high for two things that avoid each other. This one is negative."""
    scores = _exact(tables).score
    return np.where(tables.both < tables.expected(), -abs(scores), scores)


def log10_fisher(tables: Tables) -> Array:
    return _exact(tables).log_p / math.log(10)


def log_odds_ratio(cells: Array) -> tuple[Array, Array]:
    """With Woolf's standard error. A table with an empty cell gets a half added to each."""
    a, b, c, d = cells + 0.5 * (cells == 0).any(axis=0)
    return np.log(a * d / (b * c)), np.sqrt(1 / a + 1 / b + 1 / c + 1 / d)


def npmi(tables: Tables) -> Array:
    """Normalised pointwise mutual information, from −1 for never together to 1 for always."""
    with np.errstate(divide="ignore", invalid="ignore"):
        value = np.log(tables.both / tables.expected()) / np.log(tables.total / tables.both)
    return np.where(tables.both == 0, -1.0, np.where(tables.both == tables.total, 1.0, value))


def concentration(inside: Tables, overall: Tables) -> Tables:
    """The second table of each link: documents with the pair or not, in the context or not."""
    return Tables(inside.both, overall.both, inside.total, overall.total)


def least_share(part: Array, whole: Array) -> Array:
    """Wilson's lower 95% bound of a proportion, one-sided."""
    whole, z = np.maximum(whole, 1), _Z_ONE_SIDED
    reach = z * np.sqrt(part * (1 - part / whole) + z**2 / 4)
    return np.asarray((part + z**2 / 2 - reach) / (whole + z**2))


def specificity(inside: Tables, outside: Tables) -> pl.DataFrame:
    """ln of how much larger a share of documents has the pair inside a context than outside, with
    its interval. It is null where the context is most of the corpus, as the rest is then no fair
    outside, and where no document has the pair."""
    ratio, reach = log_rate_ratio(inside, outside)
    ratio[(outside.total < inside.total) | (inside.both + outside.both == 0)] = np.nan
    columns = {"specificity": ratio, "specificity_low": ratio - reach}
    return pl.DataFrame({**columns, "specificity_high": ratio + reach}, nan_to_null=True)


def log_rate_ratio(one: Tables, other: Tables) -> tuple[Array, Array]:
    """ln of the ratio of the two shares of documents that have the pair, and the reach of its
    interval. One document more is split between the two by their sizes, which shrinks it to 0."""
    sizes = np.maximum([one.total, other.total], 1)
    counts = np.array([one.both, other.both]) + sizes / sizes.sum(axis=0)
    rates = np.log(counts / sizes)
    return rates[0] - rates[1], Z * np.sqrt((1 / np.maximum(counts, 0.5)).sum(axis=0))


def odds_difference(one: Tables, other: Tables) -> tuple[Array, Array]:
    """The first log odds ratio less the second, and the reach of its interval."""
    (first, first_variance), (second, second_variance) = map(_shrunken_log_odds, (one, other))
    return first - second, Z * np.sqrt(first_variance + second_variance)


def _shrunken_log_odds(tables: Tables) -> tuple[Array, Array]:
    """Adding a half to each cell makes rare terms look associated. Taking away what it does to
    the table expected by chance leaves an estimate that shrinks toward no association."""
    a, b, c, d = cells = tables.cells() + 0.5
    ea, eb, ec, ed = tables._replace(both=tables.expected()).cells() + 0.5
    return np.log(a * d / (b * c)) - np.log(ea * ed / (eb * ec)), (1 / cells).sum(axis=0)


class _Exact(NamedTuple):
    log_bayes_factor: Array
    score: Array
    log_p: Array


@kernel
def _exact(tables: Tables) -> _Exact:
    """The statistics that need factorials, for each table."""
    size = len(tables.both)
    ln = log_factorials(tables.total.max() if size else 0)
    exact = _Exact(np.empty(size), np.empty(size), np.empty(size))
    for at in range(size):
        table = tables.both[at], tables.subject[at], tables.object[at], tables.total[at], ln
        exact.log_bayes_factor[at] = log_bayes_factor(*table)
        exact.score[at] = score(*table)
        exact.log_p[at] = log_fisher(*table)
    return exact
