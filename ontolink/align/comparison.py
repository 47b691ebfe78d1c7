"""Whether a pair's association differs between two sets of documents.

A link that is absent from one context is no difference: two halves of one context disagree on
most links. So every pair is recounted in both, and the difference itself is tested.
"""

import numpy as np
import polars as pl
from scipy.special import log_ndtr, xlogy

from ontolink.align.context import Context, within
from ontolink.align.counting import Pairs, count_pairs, pair_codes, recount, tables
from ontolink.align.search import Search, examine, mirrored
from ontolink.align.selection import KEPT, all_kept
from ontolink.align.statistics import CELLS, FalseDiscovery, Tables, Z, log_odds_ratio
from ontolink.compiled import Array

VERDICTS = "differs", "shared", "too few documents"
_FALSE_DISCOVERY_RATE = 0.05
_LARGEST_LOG_ODDS = 40.0


def compare(search: Search, first: Context, second: Context, all: bool) -> pl.DataFrame:
    """The pairs that are a link in either context, or `all` that have enough documents in one.
    q is over the latter: choosing pairs for their strength in one context would bias it."""
    job = search.job
    sides, least = job.sides, job.thresholds.min_documents
    both = [within(sides, context, 1) for context in (first, second)]
    supported = [count_pairs(sides, each, least, -np.inf, job.ln) for each in both]
    codes = np.union1d(*(pair_codes(pairs.subject, pairs.object) for pairs in supported))
    subject, object = (codes >> 32).astype(np.int32), codes.astype(np.int32)
    once = ~mirrored(job, subject, object)
    subject, object = subject[once], object[once]
    one, two = (tables(w, Pairs(subject, object, recount(sides, w, subject, object))) for w in both)
    rows = differences(one, two, least).insert_column(
        0, pl.Series("object", sides.objects.terms[object])
    )
    rows.insert_column(0, pl.Series("subject", sides.subjects.terms[subject]))
    if all:
        return rows
    outcomes = [examine(job, (context, all_kept([]), None)) for context in (first, second)]
    links = [pair_codes(*each.pairs.take(each.rules == KEPT)[:2]) for each in outcomes]
    return rows.filter(np.isin(codes[once], np.concatenate(links)))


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
    low, high = (np.full(len(one.both), sign * _LARGEST_LOG_ODDS) for sign in (-1, 1))
    for _ in range(32):
        middle = (low + high) / 2
        fits = _fit(one, middle), _fit(two, middle)
        too_many = fits[0].both + fits[1].both > one.both + two.both
        low, high = np.where(too_many, low, middle), np.where(too_many, middle, high)
    deviance = sum(
        2 * xlogy(seen.cells(), seen.cells() / np.maximum(fit.cells(), 1e-9)).sum(axis=0)
        for seen, fit in zip((one, two), fits, strict=True)
    )
    log_p = np.log(2) + log_ndtr(-np.sqrt(np.maximum(deviance, 0)))
    return np.asarray(log_p / np.log(10)).clip(max=0)


def _fit(tables: Tables, log_odds: Array) -> Tables:
    """The tables with the same margins and the given odds ratio: the root of a quadratic."""
    _, subject, object, total = tables
    odds = np.exp(log_odds)
    middle = total + (odds - 1) * (subject + object)
    root = np.sqrt(np.maximum(middle**2 - 4 * (odds - 1) * odds * subject * object, 0))
    with np.errstate(divide="ignore", invalid="ignore"):
        both = np.where(
            middle > 0,
            2 * odds * subject * object / (middle + root),
            (middle - root) / (2 * (odds - 1)),
        )
    return tables._replace(both=both)
