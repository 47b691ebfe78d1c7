"""Whether a pair's association differs between two sets of documents.

A link that is absent from one context is no difference: two halves of one context disagree on
most links. So every pair is recounted in both, and the difference itself is tested.
"""

import math

import numpy as np
import polars as pl
from scipy.special import log_ndtr

from ontolink.align.context import Context, Within, within
from ontolink.align.pairs import Counts, Pairs, pair_codes, tables
from ontolink.align.search.counting import count_pairs, recount
from ontolink.align.search.examining import Job, judge, mirrored
from ontolink.align.search.search import Search
from ontolink.align.selection.kept import NONE_KEPT
from ontolink.align.selection.rules import KEPT
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.workers import workers
from ontolink.statistics.discoveries import FalseDiscovery
from ontolink.statistics.score import scores
from ontolink.statistics.tables import CELLS, Tables, Z, log_odds_ratio

VERDICTS = "differs", "shared", "too few documents"
_FALSE_DISCOVERY_RATE = 0.05
_LARGEST_ODDS = 1e15


def compare(search: Search, first: Context, second: Context, all: bool) -> pl.DataFrame:
    """The pairs that are a link in either context, or `all` that have enough documents in one.
    q is over the latter: choosing pairs for their strength in one context would bias it."""
    job = search.job
    with workers() as pool:
        counted = list(pool.mapper(_count, job)([(first, all), (second, all)]))
    both, supported, links = zip(*counted, strict=True)
    codes = pl.Series(np.concatenate(supported)).unique().sort().to_numpy()
    subject, object = (codes >> 32).astype(np.int32), codes.astype(np.int32)
    pairs = Pairs(subject, object, np.zeros_like(subject))
    once = ~mirrored(job, pairs)
    pairs, (subjects, objects, _) = pairs.take(once), job.bench.sides
    one, two = (tables(w, pairs._replace(both=recount(job.bench.sides, w, pairs))) for w in both)
    ends = {"subject": subjects.terms[pairs.subject], "object": objects.terms[pairs.object]}
    rows = pl.DataFrame(ends).hstack(differences(one, two, job.bar.min_documents))
    return rows.filter(np.isin(codes[once], np.concatenate(links)))


def _count(job: Job, task: tuple[Context, bool]) -> tuple[Within, Array, Array]:
    """The codes of the pairs that have enough documents, and of those to show."""
    context, all = task
    here = within(job.bench.sides, context, 1)
    pairs = count_pairs(job.bench.sides, here, job.bar._replace(min_score=-np.inf))
    codes = pair_codes(pairs.subject, pairs.object)
    if all:
        return here, codes, codes
    both, subject, object, _ = tables(here, pairs)
    significant = scores(both, subject, object, len(here.rows), job.bar.ln) > job.bar.min_score
    rules = judge(job, here, pairs.take(significant), NONE_KEPT)[1].rules
    return here, codes, codes[significant][rules == KEPT]


def differences(one: Tables, two: Tables, min_documents: int) -> pl.DataFrame:
    (odds_1, error_1), (odds_2, error_2) = (log_odds_ratio(each.cells()) for each in (one, two))
    difference, reach = odds_1 - odds_2, Z * np.hypot(error_1, error_2)
    # An odds ratio needs documents with and without each term.
    margins = [
        m
        for t in (one, two)
        for m in (t.subject, t.object, t.total - t.subject, t.total - t.object)
    ]
    testable = np.min(margins, axis=0) >= min_documents
    log10_p = np.zeros(len(difference))
    log10_p[testable] = _log10_p(one.take(testable), two.take(testable))
    discovery = FalseDiscovery()
    discovery.add(log10_p[testable])
    q = discovery.q(log10_p)
    differs = testable & (q < _FALSE_DISCOVERY_RATE) & (abs(difference) > reach)
    shared = testable & (np.minimum(one.both, two.both) >= min_documents)
    shared &= (odds_1 > Z * error_1) & (odds_2 > Z * error_2)
    tests = {
        "difference": difference,
        "difference_low": difference - reach,
        "difference_high": difference + reach,
        "p": 10**log10_p,
        "q": q,
    }
    return pl.DataFrame(
        {
            **{f"{cell}_1": counts for cell, counts in zip(CELLS, one.cells(), strict=True)},
            **{f"{cell}_2": counts for cell, counts in zip(CELLS, two.cells(), strict=True)},
            "odds_ratio_1": np.exp(odds_1),
            "odds_ratio_2": np.exp(odds_2),
            **{name: np.where(testable, values, np.nan) for name, values in tests.items()},
            "verdict": pl.Series(VERDICTS).gather(np.select([differs, shared], [0, 1], 2)),
        },
        nan_to_null=True,
    )


def _log10_p(one: Tables, two: Tables) -> Array:
    """The likelihood-ratio test that both tables have one odds ratio. It needs no correction for
    empty cells, which would make rare pairs differ merely because their contexts' sizes do."""
    log_p = np.log(2) + log_ndtr(-np.sqrt(np.maximum(_deviances(one, two), 0)))
    return np.asarray(log_p / np.log(10)).clip(max=0)


@kernel
def _deviances(one: Tables, two: Tables) -> Array:
    """Each two tables' deviance from their best common odds ratio, which bisection finds."""
    deviances = np.empty(len(one.both))
    for at in range(len(deviances)):
        first = Counts(one.both[at], one.subject[at], one.object[at], one.total[at])
        second = Counts(two.both[at], two.subject[at], two.object[at], two.total[at])
        low, high = 1 / _LARGEST_ODDS, _LARGEST_ODDS
        for _ in range(30):
            odds = math.sqrt(low * high)
            too_many = _fit(first, odds) + _fit(second, odds) > first.both + second.both
            low, high = (low, odds) if too_many else (odds, high)
        deviances[at] = _deviance(first, low) + _deviance(second, low)
    return deviances


@kernel
def _fit(table: Counts, odds: float) -> float:
    """The corner of the table with these margins and this odds ratio: the root of a quadratic,
    in whichever form does not cancel."""
    _, subject, object, total = table
    middle = total + (odds - 1) * (subject + object)
    root = math.sqrt(max(middle**2 - 4 * (odds - 1) * odds * subject * object, 0))
    if middle > 0:
        return 2 * odds * subject * object / (middle + root)
    return (middle - root) / (2 * (odds - 1))


@kernel
def _deviance(table: Counts, odds: float) -> float:
    """Twice the log-likelihood that the table loses when it is fitted with this odds ratio."""
    both, subject, object, total = table
    excess, deviance = both - _fit(table, odds), 0.0
    cells = both, subject - both, object - both, total - subject - object + both
    for cell, sign in zip(cells, (1, -1, -1, 1)):  # noqa: B905
        if cell:
            deviance += 2 * cell * math.log(cell / max(cell - sign * excess, 1e-9))
    return deviance
