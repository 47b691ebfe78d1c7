import math
import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.stats.contingency import odds_ratio

from ontolink.align.comparison import differences
from ontolink.statistics.discoveries import FalseDiscovery
from ontolink.statistics.tables import Tables, describe, npmi, specificity

cells = st.tuples(*[st.integers(0, 60)] * 3, st.integers(1, 5000))


def tables(*many):
    a, b, c, d = np.array(many).T
    return Tables.of(a, a + b, a + c, a + b + c + d)


def test_scores_match_the_exact_oracle(shared):
    oracle = runpy.run_path(str(shared / "judge" / "scores.py"))
    rng = np.random.default_rng(0)
    many = [*oracle["TABLES"], *map(tuple, rng.integers(0, [30, 90, 90, 900], (200, 4)).tolist())]
    rows = describe(tables(*many))
    for name in "score", "log_bayes_factor":
        assert rows[name].to_list() == pytest.approx([oracle[name](*t) for t in many], abs=1e-7)


@given(cells)
def test_the_score_is_the_dirichlet_multinomial_comparison(table):
    def evidence(*counts):
        share = 4 / len(counts)
        parts = sum(math.lgamma(share + count) - math.lgamma(share) for count in counts)
        return math.lgamma(4) - math.lgamma(4 + sum(counts)) + parts

    a, b, c, d = table
    factor = evidence(*table) - evidence(a + b, c + d) - evidence(a + c, b + d)
    assert describe(tables(table))["score"][0] == pytest.approx(
        2 * factor - math.log(sum(table)), abs=1e-7
    )


@given(cells)
def test_fisher_and_the_odds_ratio_agree_with_scipy(table):
    row, square = describe(tables(table)).row(0, named=True), np.reshape(table, (2, 2))
    assert row["p"] == pytest.approx(stats.fisher_exact(square).pvalue, rel=1e-6, abs=0)
    if all(table):
        sample = odds_ratio(square, kind="sample")
        ours = row["odds_ratio"], row["odds_ratio_low"], row["odds_ratio_high"]
        assert ours == pytest.approx((sample.statistic, *sample.confidence_interval()))


def test_a_p_too_small_for_a_float_keeps_its_logarithm():
    row = describe(tables((4000, 10, 10, 96_000))).row(0, named=True)
    expected = stats.hypergeom.logpmf(4000, 100_020, 4010, 4010) / math.log(10)
    assert (row["p"], row["log10_p"]) == (0, pytest.approx(expected, abs=0.01))


def test_direction_and_npmi():
    three = tables((10, 0, 0, 90), (10, 90, 90, 810), (0, 300, 300, 400))
    assert describe(three)["direction"].to_list() == ["positive", "none", "negative"]
    assert npmi(three).tolist() == pytest.approx([1, 0, -1])


def test_q_is_benjamini_hochberg_and_never_smaller():
    p = np.random.default_rng(0).uniform(size=2000) ** 6
    exact = stats.false_discovery_control(p)
    discovery = FalseDiscovery()
    discovery.add(np.log10(p))
    assert discovery.q(np.log10(p)) == pytest.approx(exact, rel=0.03, abs=0)
    partial = FalseDiscovery()
    partial.add(small := np.log10(p[p < 1e-4]))
    partial.tests = len(p)
    assert (partial.q(small) >= exact[p < 1e-4]).all()


def test_specificity_needs_a_more_frequent_inside_and_a_real_outside():
    inside = tables(*[(40, 10, 10, 940)] * 4)
    outside = tables((50, 450, 950, 8550), (400, 100, 100, 9400), (0, 0, 0, 9000), (4, 1, 1, 94))
    special, everywhere, unseen, no_outside = specificity(inside, outside).rows()
    assert special[1] > 1.5
    assert everywhere[1] < 0 < everywhere[2]
    assert unseen[0] > 0
    assert no_outside == (None, None, None)


@given(st.tuples(*[st.integers(3, 80)] * 8))
def test_the_difference_test_is_the_likelihood_ratio(counts):
    # Iterative proportional fitting finds the best two tables with one odds ratio.
    seen, fit = np.reshape(counts, (2, 2, 2)), np.ones((2, 2, 2))
    for axis in [0, 1, 2] * 300:
        fit *= seen.sum(axis, keepdims=True) / fit.sum(axis, keepdims=True)
    expected = stats.chi2.sf(2 * (seen * np.log(seen / fit)).sum(), 1)
    ours = differences(tables(counts[:4]), tables(counts[4:]), 3)["p"][0]
    assert math.log(ours) == pytest.approx(math.log(expected), abs=0.01)


def test_a_difference_is_tested_and_absence_is_none():
    one = tables((40, 10, 10, 940), (40, 10, 10, 940), (3, 0, 0, 50), (40, 10, 10, 940))
    two = tables((5, 95, 45, 855), (20, 6, 4, 470), (0, 3, 3, 10**6), (0, 0, 5, 100))
    rows = differences(one, two, 3)
    assert rows["verdict"].to_list() == ["differs", "shared", "differs", "too few documents"]
    assert rows["odds_ratio_2"].is_null().to_list() == [False, False, True, True]
    assert rows["difference"][0] == pytest.approx(math.log(376))
    assert rows["q"][3] is None


def test_a_pair_whose_terms_are_common_in_a_context_is_higher_there():
    common, rare = tables((60, 140, 240, 560)), tables((3, 2, 5, 990))
    [row] = differences(common, rare, 3).rows(named=True)
    assert row["odds_ratio_1"] < row["odds_ratio_2"]
    assert (row["verdict"], row["differs_by"], row["higher_in"]) == ("differs", "frequency", 1)
    [row] = differences(tables((40, 160, 160, 640)), tables((40, 5, 5, 950)), 3).rows(named=True)
    assert (row["differs_by"], row["higher_in"]) == ("odds ratio", 2)
    split = differences(tables((5, 0, 20, 975)), tables((0, 9, 200, 791)), 3)
    assert split["q"][0] < 0.05
    assert split["verdict"][0] == "too few documents", "a cell is empty"
