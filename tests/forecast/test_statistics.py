import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import average_precision_score, f1_score

from ontolink.forecast.paper.learners import learn, smote
from ontolink.forecast.paper.method import LEARNERS
from ontolink.forecast.prediction import best_cut
from ontolink.forecast.regression import fit, offset_for
from ontolink.forecast.scoring import scores


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans()), max_size=30))
def test_scores_agree_with_scikit_learn(rows):
    ranking, grew = map(np.array, zip((2, True), *rows, strict=True))
    found = scores(ranking, ranking > 2, grew)
    assert found["average_precision"] == approx(average_precision_score(grew, ranking))
    assert found["f_measure"] == approx(f1_score(grew, ranking > 2))


def test_the_cut_maximises_expected_f():
    # The probabilities sum to 1.5, so one to four terms give F = 0.64, 0.69, 0.62 and 0.55.
    assert best_cut(np.array([[0.1, 0.8, 0.2, 0.4]]), np.ones(1)).tolist() == [0, 1, 0, 1]


@given(st.lists(st.floats(-8, 8), min_size=2, max_size=40), st.floats(0.01, 0.7))
def test_an_offset_gives_the_wanted_total(values, share):
    values, total = np.array(values), share * len(values)
    assert expit(values + offset_for(values, total)).sum() == approx(total, rel=0.01)


def test_the_regression_agrees_with_a_general_optimiser():
    random = np.random.default_rng(0)
    x, step, weight = random.normal(size=(900, 4)), np.arange(900) % 2, random.uniform(1, 2, 900)
    y = random.random(900) < expit(x @ [1.5, -1, -1, 0.5] - 1 - step)
    prior, signed = np.array([1.0, 0, 0, 0]), np.array([True, True, False, True])

    def loss(beta):
        score = x @ beta[:4] + beta[4:][step]
        return weight @ (np.logaddexp(0, score) - y * score) + 15 * ((beta[:4] - prior) ** 2).sum()

    bounds = [(0 if sign else None, None) for sign in [*signed, False, False]]
    found = np.concatenate(fit(x, y, weight, step, prior, 30, signed))
    assert found == approx(minimize(loss, np.zeros(6), bounds=bounds).x, abs=0.01)
    assert found[1] == approx(0) and found[2] < -0.5


@pytest.mark.parametrize("rare", [1, 3])
def test_smote_balances_with_points_between_the_rare_ones(rare):
    x, y = np.arange(20.0)[:, None], np.arange(20) < rare
    more, labels = smote(x, y)
    assert labels.sum() == (~labels).sum() == 20 - rare
    assert more[labels].min() == 0 and more[labels].max() == rare - 1
    assert (len(np.unique(more[labels])) > rare) == (rare > 1)


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_learner_finds_the_informative_column(learner):
    x = np.random.default_rng(0).integers(0, 50, (1200, 3))
    y = x[:, 1] > 42
    chance = learn(learner, x[:800], y[:800], x[800:])
    assert average_precision_score(y[800:], chance) > 0.9
    assert (chance[y[800:]] > 0.5).mean() > 0.9


def test_the_bayesian_network_models_dependence_and_naive_bayes_does_not():
    x = np.random.default_rng(0).integers(0, 2, (2000, 2))
    y = x[:, 0] != x[:, 1]
    assert ((learn("bayes-net", x, y, x) > 0.5) == y).all()
    assert ((learn("naive-bayes", x, y, x) > 0.5) == y).mean() < 0.8
