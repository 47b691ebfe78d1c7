"""The link score of "Context-Specific Ontology Integration: A Bayesian Approach".

Two Dirichlet-multinomial models with prior precision 4 are compared. Their gamma functions then
all have whole arguments, so a table of ln n! is all that is needed.
"""

import math

import numpy as np

from ontolink.compute.compiled import Array, kernel


@kernel
def log_factorials(documents: int) -> Array:
    """Enough of ln n! for any table of that many documents."""
    table = np.empty(documents + 4)
    for n in range(len(table)):
        table[n] = math.lgamma(n + 1)
    return table


@kernel
def log_bayes_factor(both: int, subject: int, object: int, total: int, ln: Array) -> float:
    """ln P(table | dependent) / P(table | independent). `subject` and `object` are margins, and
    `ln` is from `log_factorials`."""
    cells = ln[both] + ln[subject - both] + ln[object - both] + ln[total - subject - object + both]
    margins = ln[subject + 1] + ln[total - subject + 1] + ln[object + 1] + ln[total - object + 1]
    return float(cells + ln[total + 3] - ln[3] - margins)


@kernel
def score(both: int, subject: int, object: int, total: int, ln: Array) -> float:
    """BIC(independent) − BIC(dependent)."""
    return 2 * log_bayes_factor(both, subject, object, total, ln) - math.log(max(total, 1))


@kernel
def scores(both: Array, subject: Array, object: Array, total: int, ln: Array) -> Array:
    """The score of each of many tables that have one total."""
    result = np.empty(len(both))
    for at in range(len(both)):
        result[at] = score(both[at], subject[at], object[at], total, ln)
    return result
