"""Logistic regression that starts from a prior and keeps to known signs."""

import numpy as np
from scipy.optimize import Bounds, brentq, minimize
from scipy.special import expit, logit

from ontolink.compute.compiled import Array


def offset_for(scores: Array, count: float) -> float:
    """What to add to every score so that the probabilities sum to `count`."""
    share = min(count, len(scores) - 0.5) / len(scores)
    ends = logit(share) - scores.max() - 1, logit(share) - scores.min() + 1
    # The logarithm is nearly straight, so few steps are needed.
    return float(brentq(lambda by: np.log(expit(scores + by).mean() / share), *ends, xtol=1e-3))


def fit(
    x: Array, y: Array, weight: Array, step: Array, prior: Array, strength: float, signed: Array
) -> tuple[Array, Array]:
    """The coefficients, and an intercept for each step, that maximise the weighted likelihood
    less `strength` / 2 × the squared distance from `prior`. Those `signed` stay at or above 0.

    With an intercept of its own, a step teaches where growth fell and not how much there was."""
    width, steps = x.shape[1], step.max() + 1
    centre = np.average(x, axis=0, weights=weight * y)
    design = np.hstack([x - centre, np.eye(steps)[step]])
    odds = np.exp(design[:, :width] @ prior)
    start = np.log(np.bincount(step, weight * y) / np.bincount(step, weight * odds))
    target = np.concatenate([prior, start])
    penalty = np.concatenate([np.full(width, strength), np.full(steps, 0.01)])
    floor = np.concatenate([np.where(signed, 0, -np.inf), np.full(steps, -np.inf)])

    def loss_and_slope(beta: Array) -> tuple[float, Array]:
        score, pull = design @ beta, penalty * (beta - target)
        loss = weight @ (np.logaddexp(0, score) - y * score) + pull @ (beta - target) / 2
        return loss, (weight * (expit(score) - y)) @ design + pull

    beta = minimize(loss_and_slope, target, jac=True, bounds=Bounds(floor), tol=1e-8).x
    return beta[:width], beta[width:] - centre @ beta[:width]
