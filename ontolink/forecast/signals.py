"""The default method's features, from a release and those before it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ontolink.compute.compiled import Array
from ontolink.compute.workers import workers
from ontolink.forecast import names
from ontolink.forecast.differences import Difference
from ontolink.forecast.history import Activity, advance, no_activity
from ontolink.forecast.releases import Release

_ONE_SITTING = 10
"""Terms that are at most this far apart in the order of ids were probably made together."""


class Topic(Enum):
    """What a signal is evidence of. Only SHAPE may count against growth."""

    SHAPE = auto()
    SIZE = auto()
    GROWTH = auto()
    YOUTH = auto()
    RELATIVES = auto()
    WORDS = auto()
    EDITS = auto()
    SITTINGS = auto()
    PATTERNS = auto()


class Signals(NamedTuple):
    values: Array
    """A row for each term, and a column for each signal."""
    topics: list[Topic]


class Moment(NamedTuple):
    """All that was known on the day of a release."""

    release: Release
    step: Difference | None
    """From the release before."""
    term: Signals
    """For growth at the term. The first is the log of its number of children."""
    branch: Signals
    """For growth anywhere in its branch."""


def observe(series: Sequence[Release]) -> list[Moment]:
    with workers() as pool:
        activity = no_activity(len(series[0]))
        moments = [pool.submit(_moment, series[0], None, activity)]
        for step in map(Difference, series, series[1:]):
            activity = advance(activity, step)
            moments.append(pool.submit(_moment, step.later, step, activity))
        return [moment.result() for moment in moments]


def _moment(release: Release, step: Difference | None, past: Activity) -> Moment:
    branches, above = release.branches, release.parents_mean
    children, size = release.hierarchy.children.sizes(), release.hierarchy.descendants.sizes()
    ancestors = release.hierarchy.ancestors.sizes()[:, None]
    words, sittings = names.words(release), _sittings(release)
    names_with = words.T.tocsr()
    length = np.maximum(np.diff(words.indptr), 1)[:, None]
    born, refined = lift(branches, past.born, 10), lift(branches, past.refined, 20)
    term = {
        Topic.SIZE: [children, size],
        Topic.SHAPE: [children == 0, release.depth, above(children), length],
        Topic.GROWTH: [past.new_children, born],
        Topic.YOUTH: [past.born],
        Topic.RELATIVES: [
            branches.T @ born / ancestors,
            branches.T @ refined / ancestors,
            *map(above, refined.T),
        ],
        Topic.WORDS: [
            words @ lift(names_with, x, k) / length
            for x, k in ((past.born, 10), (past.refined, 20))
        ],
        Topic.EDITS: [past.moved_children, lift(branches, past.edited, 3)],
        Topic.SITTINGS: [sittings, branches @ sittings.astype(np.float32), above(sittings)],
        Topic.PATTERNS: [10 * names.missing_patterns(release)],
    }
    branch = {
        Topic.SHAPE: [size, release.depth],
        Topic.GROWTH: [past.branch_grew, branches @ past.born],
    }
    return Moment(release, step, _stack(term), _stack(branch))


def lift(groups: csr_array, activity: Array, prior: float) -> Array:
    """Each group's activity per term, as a multiple of the whole ontology's. `prior` average
    terms join each group, so that a small one cannot stand out by chance."""
    activity = activity + 1e-9  # With no activity at all, every group is average.
    mean = activity.mean(axis=0)
    members = np.diff(groups.indptr).astype(np.float32)[:, None]
    return np.asarray((groups @ activity / mean + prior) / (members + prior))


def _sittings(release: Release) -> Array:
    """On how many occasions a term gained children, to judge by their ids. Ids are handed out in
    order, so they tell of the years before the first release in the series."""
    children = release.hierarchy.children
    parent = children.owners()
    apart = (np.diff(parent, prepend=-1) > 0) | (np.diff(children.values, prepend=0) > _ONE_SITTING)
    later = abs(children.values - parent) > _ONE_SITTING
    return np.bincount(parent[apart & later], minlength=len(release))


def _stack(signals: dict[Topic, list[Array]]) -> Signals:
    """On a log scale, so that a weight is an exponent: 1 makes the odds proportional."""
    columns = [(t, c) for t, arrays in signals.items() for a in arrays for c in np.atleast_2d(a.T)]
    values = np.array([column for _, column in columns], np.float32)
    return Signals(np.log1p(values, out=values).T, [topic for topic, _ in columns])
