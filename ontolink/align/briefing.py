"""What marks one context: its terms, and the pairs of them that its papers tie together."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontolink.align.numbering import Terms
from ontolink.align.portrait import Portrait
from ontolink.align.ranking.measuring import Bonds, Measured
from ontolink.align.ranking.model import bond_features, weighed
from ontolink.align.surroundings import INSIDE
from ontolink.align.ties import TIED
from ontolink.compute.columns import take
from ontolink.compute.compiled import Array

CANDIDATES = 150
"""How many of the best terms of each side are paired."""
_ENOUGH_TO_TELL = 10
"""With this many documents, a pair that is not clearly tied is taken not to be."""


class Marks(NamedTuple):
    """Terms, the best first."""

    bonds: Bonds
    named: Array
    """The context's documents that name each."""
    strength: Array

    def take(self, chosen: Array) -> "Marks":
        return take(self, chosen)


class Briefing:
    def __init__(self, portrait: Portrait, scope: Terms) -> None:
        self.portrait, self._scope = portrait, scope
        self._corpus, self._snapshot = portrait.studio.corpus, portrait.studio.snapshot

    @cached_property
    def terms(self) -> Terms:
        """Every term that the context's documents name, but the context itself, its twins and the
        terms above and below it."""
        corpus, context, named = self._corpus, self.portrait.context, self.portrait.counts[0]
        terms = self._scope[named[self._scope] > 0]
        terms = terms[~np.isin(terms, self._snapshot.vocabulary.lineage(context))]
        return np.asarray(terms[corpus.concepts[terms] != corpus.concepts[context]])

    @cached_property
    def marks(self) -> Marks:
        terms, named = self.terms, self.portrait.counts[0]
        bonds = self.portrait.bonds(terms)
        strength = weighed(bond_features(self._snapshot, bonds))
        return Marks(bonds, named[terms], strength).take(np.argsort(-strength, kind="stable"))

    def pairs(self, subjects: Terms, objects: Terms) -> Measured:
        """Those that a paper names here in words of their own, and that are tied. Where there
        are too few papers to tell, half of that strength is enough, or a sentence with both.
        One that can be either way round comes once."""
        found = self.portrait.named_pairs(subjects, objects)
        concepts, one, other, ties = self._corpus.concepts, found.subject, found.object, found.ties
        papers = ties.named[:, INSIDE]
        leaning = (papers < _ENOUGH_TO_TELL) & ((ties.stated > 0) | (ties.strength >= TIED / 2))
        tied = (papers > 0) & (leaning | (ties.strength >= TIED))
        mirrored = np.isin(one, objects) & np.isin(other, subjects) & (one > other)
        found = found.take(tied & ~mirrored & (concepts[one] != concepts[other]))
        return found.take(~self._lineal(found.subject, found.object))

    def between(self, subjects: Terms, objects: Terms) -> Measured:
        return self.pairs(*(self._best_terms(scope) for scope in (subjects, objects)))

    def _best_terms(self, scope: Terms) -> Terms:
        terms = self.marks.bonds.term
        return terms[np.isin(terms, scope)][:CANDIDATES]

    def _lineal(self, one: Terms, other: Terms) -> Array:
        ancestors, lineal = self._corpus.hierarchy.ancestors, np.zeros(len(one), bool)
        for lower, upper in (one, other), (other, one):
            above = ancestors.take(lower)
            owners = above.owners()
            lineal[owners[above.values == upper[owners]]] = True
        return lineal
