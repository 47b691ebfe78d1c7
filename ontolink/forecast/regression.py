"""Logistic regression that starts from a prior and keeps to known signs."""

import numpy as np

from ontolink.compute.compiled import Array

_MAX_ROUNDS = 50


def logistic(score: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(score, -40, 40))))


def offset_for(scores: Array, count: float) -> float:
    """What to add to every score so that the probabilities sum to `count`."""
    count = min(count, len(scores) - 0.5)
    offset = np.log(count / np.exp(scores - scores.max()).sum()) - scores.max()
    for _ in range(_MAX_ROUNDS):
        chance = logistic(scores + offset)
        if abs(missing := count - chance.sum()) < 1e-3 * count:
            break
        offset += np.clip(missing / (chance @ (1 - chance) + 1e-9), -2, 2)
    return float(offset)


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
    signed = np.concatenate([signed, np.zeros(steps, bool)])
    beta = target.copy()
    for _ in range(_MAX_ROUNDS):
        chance = logistic(design @ beta)
        slope = design.T @ (weight * (y - chance)) - penalty * (beta - target)
        scaled = design * np.sqrt(weight * chance * (1 - chance))[:, None]
        curvature = scaled.T @ scaled + np.diag(penalty)
        move = _bounded_step(curvature, slope, np.where(signed, -beta, -np.inf))
        beta += move / max(1, abs(move).max() / 1.5)
        if abs(move).max() < 0.01:
            break
    return beta[:width], beta[width:] - centre @ beta[:width]


def _bounded_step(curvature: Array, slope: Array, floor: Array) -> Array:
    """The Newton step that is nowhere below `floor`, by a primal active-set method."""
    move, held = np.zeros(len(slope)), floor == 0
    for _ in range(10 * len(slope)):
        free, goal = ~held, np.where(held, floor, 0)
        pull = slope - curvature @ goal
        goal[free] = np.linalg.solve(curvature[np.ix_(free, free)], pull[free])
        if len(crossed := np.flatnonzero(goal < floor)):
            reach = (floor - move)[crossed] / (goal - move)[crossed]
            move += reach.min() * (goal - move)
            held[crossed[reach.argmin()]] = True
            continue
        move = goal
        gain = np.where(held, slope - curvature @ move, 0)
        if gain.max() < 1e-9:
            break
        held[gain.argmax()] = False
    return move
