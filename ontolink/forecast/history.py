"""What has happened to each term, fading with time."""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.forecast.differences import Difference

HALF_LIVES = 0.5, 3.0
"""In years: one for work that is under way, and one for lasting interest."""


class Activity(NamedTuple):
    """Each field has a row for each term and a column for each half-life."""

    born: Array
    refined: Array
    """The term gained a new child."""
    new_children: Array
    moved_children: Array
    branch_grew: Array
    edited: Array
    """The term was renamed or given another parent."""


def no_activity(size: int) -> Activity:
    return Activity(*np.zeros((len(Activity._fields), size, len(HALF_LIVES)), np.float32))


def advance(activity: Activity, step: Difference) -> Activity:
    """The earlier release's activity, aged by the step and with the step's own added."""
    later, old, gained = step.later, ~step.new, step.gained_children()
    moved = np.bincount(later.child[step.moved], minlength=len(later)) > 0
    events = Activity(
        born=step.new,
        refined=(gained > 0) & old,
        new_children=np.log1p(gained),
        moved_children=np.log1p(step.gained_children("enrichment")),
        branch_grew=(step.growth_below > 0) & old,
        edited=step.renamed.astype(int) + moved,
    )
    # An event fell anywhere within the step, so it has faded by the mean over the step's length.
    # That is what makes a gap of three years comparable with one of three months.
    decay = np.log(2) * step.years / np.array(HALF_LIVES)
    left, mean_left = np.exp(-decay), -np.expm1(-decay) / decay
    return Activity._make(
        np.column_stack(
            [step.carry(past[:, at]) * left[at] + event * mean_left[at] for at in range(len(left))]
        ).astype(np.float32)
        for past, event in zip(activity, events, strict=True)
    )
