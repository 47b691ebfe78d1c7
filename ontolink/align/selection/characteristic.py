"""The second test: whether the papers that tie two terms concentrate in a context."""

import numpy as np

from ontolink.align.pairs import Bar
from ontolink.align.selection import rules
from ontolink.align.surroundings import FAMILY, INSIDE, Surroundings
from ontolink.align.ties import TIED, Ties
from ontolink.compute.compiled import Array
from ontolink.statistics.tables import Tables, least_share, odds_difference

ENRICHMENT = 3.0
"""How many times more often the pair is in the context than outside it, at least."""
SHARE_OF_PAIR = 0.02
SHARE_OF_CONTEXT = 0.002
"""The score alone would pass any three documents that lie in one context."""
_CLEARLY = 2.0
"""How many times higher any other odds must be to count as different."""


def is_diffuse(concentration: Tables) -> Array:
    """Too few of the pair's documents are in the context, or too few of its have the pair."""
    both, pair, context, _ = concentration
    return np.asarray(
        ~_is_enriched(both, pair, concentration.expected())
        | (least_share(both, pair) < SHARE_OF_PAIR)
        | (least_share(both, context) < SHARE_OF_CONTEXT)
    )


def least_ties(inside: Tables, overall: Tables) -> Array:
    """A term that marks the context concentrates there with any partner that it meets by chance.
    Those are many, so a partner that does not mark the context too needs a stronger tie."""
    marking = (
        _is_enriched(here, every, every * inside.total / overall.total, _CLEARLY)
        for here, every in ((inside.subject, overall.subject), (inside.object, overall.object))
    )
    return np.where(np.logical_and(*marking), TIED, 1.5 * TIED)


def verdicts(ties: Ties, least: Array, around: Surroundings, bar: Bar) -> Array:
    """The first rule that each pair fails, on the documents that name both terms themselves."""
    inside, family = ties.named[:, INSIDE], ties.named[:, FAMILY]
    kin, size = inside + family, around.sizes[INSIDE]
    by_size = kin * size / (size + around.sizes[FAMILY])
    wider = (inside < rules.MOST * kin) & ~_is_enriched(inside, kin, by_size, _CLEARLY)
    failures = {
        rules.TAUTOLOGY: inside < bar.min_documents,
        rules.ARTEFACT: ~_is_enriched(inside, ties.named.sum(axis=1), ties.expected),
        rules.UNTIED: ties.strength < least,
        rules.MISPLACED: wider,
    }
    return np.select(list(failures.values()), list(failures), rules.KEPT).astype(np.uint8)


def is_general(inside: Tables, outside: Tables) -> Array:
    """Of pairs that are significant outside the context too: whether they are about as strong."""
    difference, reach = odds_difference(inside, outside)
    alike = difference - reach < np.log(_CLEARLY)
    return np.asarray((outside.both > outside.expected()) & alike)


def _is_enriched(inside: Array, every: Array, expected: Array, times: float = ENRICHMENT) -> Array:
    """Whether the odds that one of a pair's documents is inside are clearly so many times those
    of chance. A ratio of counts could never be high for a context that is much of the corpus."""
    least, chance = least_share(inside, every), expected / np.maximum(every, 1)
    return np.asarray(least * (1 - chance) > times * chance * (1 - least))
