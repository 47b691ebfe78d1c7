"""The default method. One regression says where growth falls, a second carries that up to whole
branches, and each past step is a scenario for how much growth there will be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ontolink.compute.compiled import Array
from ontolink.forecast.differences import Difference
from ontolink.forecast.prediction import Prediction, best_cut
from ontolink.forecast.regression import fit, offset_for
from ontolink.forecast.releases import Release
from ontolink.forecast.signals import Moment, Signals, Topic

PRIOR_STRENGTH = 30.0
"""About how many grown terms it takes for the series to outweigh the prior."""
PLACE_HALF_LIFE, PACE_HALF_LIFE = 3.0, 1.5
"""Years in which a step loses half its say in where growth falls, and in how much there is."""
_MAX_SAY = 100
"""Grown terms past which a step counts no more, so that one bulk import cannot rule."""
_SAMPLE = 2500


class _Lesson(NamedTuple):
    """A step with growth, and what was known before it."""

    before: Moment
    step: Difference
    grown: int
    """How many terms gained a child."""


class _Scenario(NamedTuple):
    weight: float
    offset: float
    """Gives today's terms as much growth as the step had."""
    stretch: float
    """The window's length over the step's."""


@dataclass(frozen=True)
class GrowthModel:
    """Learns from `moments`, and forecasts the `years` after the last of them."""

    moments: Sequence[Moment]
    extension: str
    years: float

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    def predict(self, mode: str) -> Prediction:
        release, weights = self.now.release, np.array([s.weight for s in self._scenarios])
        scores = self.scores(self.now)
        outcomes = np.array([expit(scores + s.offset + np.log(s.stretch)) for s in self._scenarios])
        if mode == "direct":
            return Prediction(weights @ outcomes, _choose(outcomes, weights))
        outcomes = np.array([self._indirect(direct) for direct in outcomes])
        # Terms near a root nearly always grow. One cut for all depths would be set by them.
        predicted = np.zeros(len(release), bool)
        for depth in np.unique(release.depth):
            peers = release.depth == depth
            predicted[peers] = _choose(outcomes[:, peers], weights)
        return Prediction(weights @ outcomes, predicted)

    def expected_terms(self, mode: str) -> Array:
        """How many terms each term, or its branch, will gain."""

        def spread(release: Release, chance: Array) -> Array:
            return chance if mode == "direct" else release.branches @ chance

        expected, scores = np.zeros(len(self.now.release)), self.scores(self.now)
        for scenario, lesson in zip_longest(self._scenarios, self.lessons):
            per_grown_term = 1.0
            if lesson:
                reached = spread(lesson.before.release, self._hindsight(lesson)).sum()
                per_grown_term = lesson.step.growth(self.extension, mode).sum() / reached
            pace = scenario.weight * scenario.stretch * per_grown_term
            expected += pace * expit(scores + scenario.offset)
        return spread(self.now.release, expected)

    def evidence(self, mode: str) -> dict[Topic, Array]:
        """How much each topic raises each term's log odds above those of an average term. A
        branch has the evidence of its terms, each in proportion to its chance."""
        release, evidence = self.now.release, _by_topic(self.now.term, self._term_weights)
        if mode == "direct":
            return evidence
        chance = expit(self.scores(self.now) + self._scenarios[-1].offset)
        total, (weights, _) = release.branches @ chance, self._branch_weights
        evidence = {
            t: weights[0] * (release.branches @ (chance * e)) / total for t, e in evidence.items()
        }
        evidence[Topic.GROWTH] += _by_topic(self.now.branch, weights[1:])[Topic.GROWTH]
        size = np.log(release.hierarchy.descendants.sizes())
        evidence[Topic.SIZE] = (weights[0] + weights[1]) * (size - size.mean())
        return evidence

    @cached_property
    def lessons(self) -> list[_Lesson]:
        lessons = []
        for before, after in pairwise(self.moments):
            assert after.step
            if grown := int(np.count_nonzero(after.step.growth(self.extension, "direct"))):
                lessons.append(_Lesson(before, after.step, grown))
        return lessons

    @cached_property
    def _term_weights(self) -> Array:
        """The prior is that a term's odds are proportional to its number of children plus one."""
        weights, _ = self._learn(
            "direct", lambda lesson: lesson.before.term.values, self.now.term.topics
        )
        return weights.astype(np.float32)

    @cached_property
    def _branch_weights(self) -> tuple[Array, float]:
        """The prior is that a branch's odds are the sum of its terms' chances."""
        return self._learn(
            "indirect",
            lambda lesson: _branch_signals(lesson.before, self._hindsight(lesson)),
            [Topic.SIZE, *self.now.branch.topics],
        )

    @cached_property
    def _scenarios(self) -> list[_Scenario]:
        """A step without growth has weight but no scenario, so it lowers every probability."""
        now, scores = self.now.release, self.scores(self.now)
        if not self.lessons:
            # Jeffreys' estimate: half an event in a time that had none.
            span = now.years_since(self.moments[0].release)
            return [_Scenario(1, offset_for(scores, 0.5), self.years / span)]
        steps = [each.step for each in self.moments if each.step]
        usual = float(np.median([step.years for step in steps]))

        def say(step: Difference) -> float:
            # A correction that follows a release within days says little about the pace.
            brevity = min(1, 2 * step.years / usual)
            return float(brevity * 0.5 ** (now.years_since(step.later) / PACE_HALF_LIFE))

        total = sum(map(say, steps))
        return [
            _Scenario(
                say(lesson.step) / total,
                offset_for(scores, lesson.grown),
                self.years / lesson.step.years,
            )
            for lesson in self.lessons
        ]

    def scores(self, moment: Moment) -> Array:
        return np.asarray(moment.term.values @ self._term_weights, np.float64)

    def _hindsight(self, lesson: _Lesson) -> Array:
        """Each term's chance in a past step, given how many terms grew in it."""
        scores = self.scores(lesson.before)
        return np.asarray(expit(scores + offset_for(scores, lesson.grown)))

    def _indirect(self, direct: Array) -> Array:
        weights, intercept = self._branch_weights
        chance = expit(_branch_signals(self.now, direct) @ weights + intercept)
        # Whatever grows in a branch grows in every branch that holds it.
        return self.now.release.branch_max(np.maximum(chance, direct))

    def _learn(
        self, mode: str, signals: Callable[[_Lesson], Array], topics: list[Topic]
    ) -> tuple[Array, float]:
        prior = np.eye(len(topics))[0]
        if not self.lessons:
            return prior, 0.0
        random, parts = np.random.default_rng(0), []
        for number, lesson in enumerate(self.lessons):
            grew = lesson.step.growth(self.extension, mode) > 0
            # Most terms are leaves that stay as they are. A weighted sample stands in for them.
            reach = np.sqrt(lesson.before.release.hierarchy.descendants.sizes())
            chance = np.where(grew, 1, np.minimum(1, _SAMPLE * reach / reach.sum()))
            rows = np.flatnonzero(random.random(len(grew)) < chance)
            age = self.now.release.years_since(lesson.step.later)
            say = 0.5 ** (age / PLACE_HALF_LIFE) * min(1, _MAX_SAY / lesson.grown)
            step = np.full(len(rows), number)
            parts.append((signals(lesson)[rows], grew[rows], say / chance[rows], step))
        x, y, weight, step = map(np.concatenate, zip(*parts, strict=True))
        signed = np.array([topic != Topic.SHAPE for topic in topics])
        weights, intercepts = fit(x, y, weight, step, prior, PRIOR_STRENGTH, signed)
        return weights, float(np.average(intercepts, weights=np.bincount(step, weight * y)))


def _by_topic(signals: Signals, weights: Array) -> dict[Topic, Array]:
    sums: dict[Topic, Array] = {}
    for topic, column, weight in zip(signals.topics, signals.values.T, weights, strict=True):
        sums[topic] = sums.get(topic, 0) + weight * (column - column.mean())
    return sums


def _branch_signals(moment: Moment, direct: Array) -> Array:
    return np.column_stack([np.log(moment.release.branches @ direct), moment.branch.values])


def _choose(outcomes: Array, weights: Array) -> Array:
    """The best cut, or nothing where not even half a term would grow in a step with growth."""
    worthwhile = np.average(outcomes.sum(axis=1), weights=weights) >= 0.5
    return np.asarray(best_cut(outcomes, weights) & worthwhile)
