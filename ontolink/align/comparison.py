"""Whether a pair's frequency or association differs between two sets of documents.

A link that is absent from one context is no difference: two halves of one context disagree on
most links. So every pair is recounted in both, and the difference itself is tested.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.align.context import Context, Sides, Within, within
from ontolink.align.pairs import Pairs, pair_codes, tables
from ontolink.align.search.counting import count_pairs, recount
from ontolink.align.search.examining import Job, judge, mirrored
from ontolink.align.search.search import Search
from ontolink.align.selection.kept import NONE_KEPT
from ontolink.align.selection.rules import KEPT
from ontolink.compute.compiled import Array
from ontolink.compute.workers import workers
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.statistics.common_odds import log10_common_odds
from ontolink.statistics.discoveries import FALSE_DISCOVERY_RATE, FalseDiscovery
from ontolink.statistics.score import scores
from ontolink.statistics.tables import (
    CELLS,
    Tables,
    Z,
    least_share,
    log10_fisher,
    log_odds_ratio,
    log_rate_ratio,
)

VERDICTS = "differs", "shared", "too few documents"
_CLEARLY_MORE = 2.0
"""Contexts differ by less than this in nearly every pair, through the length of their texts."""
_MOST = 0.7
_NO_PAIRS = np.empty(0, np.int64)


def compare(
    search: Search,
    first: Context,
    second: Context,
    all: bool,
    characteristic: Sequence[Array] = (_NO_PAIRS, _NO_PAIRS),
) -> pl.DataFrame:
    """The pairs that are a `link` in either context, or `all` that have enough documents in one.
    q is over the latter: choosing pairs for their strength in one context would bias it.
    `characteristic` has the codes of each context's links of that kind."""
    job = search.job
    with workers() as pool:
        counted = list(pool.mapper(_count, job)([first, second]))
    both, supported, dependent = zip(*counted, strict=True)
    codes = pl.Series(np.concatenate(supported)).unique().sort().to_numpy()
    subject, object = (codes >> 32).astype(np.int32), codes.astype(np.int32)
    pairs = Pairs(subject, object, np.zeros_like(subject))
    pairs, (subjects, objects, _) = pairs.take(~mirrored(job, pairs)), job.bench.sides
    one, two = (tables(w, pairs._replace(both=recount(job.bench.sides, w, pairs))) for w in both)
    typical = [np.isin(pairs.codes, each) for each in characteristic]
    link = np.isin(pairs.codes, np.concatenate([*dependent, *characteristic]))
    link[link] = ~_are_echoes(job.bench.sides, pairs._replace(both=one.both + two.both).take(link))
    concepts = job.bench.corpus.concepts
    own = concepts[[each.term for each in (first, second) if each.term != NO_CONTEXT]]
    for side, local in (subjects, pairs.subject), (objects, pairs.object):
        link &= ~np.isin(concepts[side.terms], own)[local]
    ends = {"subject": subjects.terms[pairs.subject], "object": objects.terms[pairs.object]}
    rows = pl.DataFrame(ends).hstack(differences(one, two, job.bar.min_documents, typical))
    return rows.with_columns(link=link).filter(link | all)


def _are_echoes(sides: Sides, links: Pairs) -> Array:
    """Whether a link below has most of each one's documents."""
    below = sides.subjects.below.take(links.subject), sides.objects.below.take(links.object)
    ones, others = (
        pl.DataFrame({"upper": lower.owners(), "term": lower.values}).join(
            pl.DataFrame({"lower": np.arange(len(terms)), "term": terms}), on="term"
        )
        for lower, terms in zip(below, links[:2], strict=True)
    )
    upper, lower = ones.join(others, on=["upper", "lower"]).select("upper", "lower").to_numpy().T
    most = (upper != lower) & (links.both[lower] >= _MOST * links.both[upper])
    return np.isin(np.arange(len(links.both)), upper[most])


def _count(job: Job, context: Context) -> tuple[Within, Array, Array]:
    """The codes of the pairs that have enough documents, and of the dependent links."""
    here = within(job.bench.sides, context, 1)
    pairs = count_pairs(job.bench.sides, here, job.bar._replace(min_score=-np.inf))
    codes = pair_codes(pairs.subject, pairs.object)
    both, subject, object, _ = tables(here, pairs)
    significant = scores(both, subject, object, len(here.rows), job.bar.ln) > job.bar.min_score
    rules = judge(job, here, pairs.take(significant), NONE_KEPT)[1].rules
    return here, codes, codes[significant][rules == KEPT]


def differences(
    one: Tables,
    two: Tables,
    min_documents: int,
    characteristic: Sequence[Array | bool] = (False, False),
) -> pl.DataFrame:
    """`higher_in` is 1 or 2 for a pair that differs. A pair that is typical of a context has a low
    odds ratio there, as each term is common, so its frequency is asked first."""
    (odds_1, error_1), (odds_2, error_2) = (log_odds_ratio(each.cells()) for each in (one, two))
    difference, reach = odds_1 - odds_2, Z * np.hypot(error_1, error_2)
    # An odds ratio needs documents with and without each term.
    least = [
        np.min([t.subject, t.object, t.total - t.subject, t.total - t.object], 0)
        for t in (one, two)
    ]
    testable = np.minimum(*least) >= min_documents
    log10_p = np.zeros(len(difference))
    log10_p[testable] = log10_common_odds(one.take(testable), two.take(testable))
    q = _q(log10_p, testable)
    tests = {
        "difference": difference,
        "difference_low": difference - reach,
        "difference_high": difference + reach,
        "p": 10**log10_p,
        "q": q,
    }
    ratio, frequency_q, by_frequency = _frequencies(one, two)
    by_odds = testable & (q < FALSE_DISCOVERY_RATE) & (abs(difference) > reach)
    # The likelihood-ratio test is too eager where a cell is empty.
    by_odds &= np.minimum(one.cells(), two.cells()).all(axis=0)
    shared = np.minimum(one.both, two.both) >= min_documents
    shared &= testable & (odds_1 > Z * error_1) | characteristic[0]
    shared &= testable & (odds_2 > Z * error_2) | characteristic[1]
    ways = [by_frequency, by_odds]
    return pl.DataFrame(
        {
            **{f"{cell}_1": counts for cell, counts in zip(CELLS, one.cells(), strict=True)},
            **{f"{cell}_2": counts for cell, counts in zip(CELLS, two.cells(), strict=True)},
            "odds_ratio_1": np.where((one.both > 0) & (least[0] > 0), np.exp(odds_1), np.nan),
            "odds_ratio_2": np.where((two.both > 0) & (least[1] > 0), np.exp(odds_2), np.nan),
            **{name: np.where(testable, values, np.nan) for name, values in tests.items()},
            "verdict": pl.Series(VERDICTS)[np.select([by_frequency | by_odds, shared], [0, 1], 2)],
            "differs_by": pl.Series([None, "frequency", "odds ratio"])[np.select(ways, [1, 2])],
            "higher_in": np.select(ways, [1 + (ratio < 0), 1 + (difference < 0)]),
            "frequency_ratio": np.exp(ratio),
            "frequency_q": frequency_q,
        },
        nan_to_null=True,
    )


def _frequencies(one: Tables, two: Tables) -> tuple[Array, Array, Array]:
    """ln of the ratio of the shares of documents that have each pair, Fisher's q for that, and
    whether it is clearly far from even."""
    ratio, both = log_rate_ratio(one, two)[0], one.both + two.both
    # Most of the many pairs have the same few counts as others.
    _, firsts, places = np.unique(one.both << 32 | two.both, True, True)
    table = Tables.of(one.both, both, one.total, one.total + two.total).take(firsts)
    q = _q(log10_fisher(table)[places], both > 0)
    clear = np.zeros(len(both), bool)
    for more, fewer in (one, two), (two, one):
        share = least_share(more.both, both)
        clear |= share * fewer.total > _CLEARLY_MORE * (1 - share) * more.total
    return ratio, q, clear & (q < FALSE_DISCOVERY_RATE)


def _q(log10_p: Array, tested: Array) -> Array:
    discovery = FalseDiscovery()
    discovery.add(log10_p[tested])
    return discovery.q(log10_p)
