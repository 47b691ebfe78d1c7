"""All that is counted for a triple before it is ranked, the same for every command."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Clashes, Context, Sides, Within, within
from ontolink.align.corpus import Corpus
from ontolink.align.numbering import Documents, LocalTerms, Terms
from ontolink.align.pairs import Pairs, tables
from ontolink.align.profile import TRACE, Profile
from ontolink.align.ranking.weighing import WORTH, Sums, weigh
from ontolink.align.surroundings import NOWHERE, Surroundings
from ontolink.align.ties import Ties, ties
from ontolink.compute.columns import joined, take
from ontolink.compute.compiled import Array
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.statistics.tables import Tables


class Bonds(NamedTuple):
    """What the documents of one term, the anchor, say of another."""

    anchor: Terms
    term: Terms
    both: Array
    sums: Sums


class Measured(NamedTuple):
    subject: Terms
    object: Terms
    context: Terms
    inside: Tables
    sums: Sums
    ties: Ties
    to_subject: Bonds
    to_object: Bonds
    """From the context. With no context, both are from the subject to the object."""

    def take(self, chosen: Array) -> "Measured":
        return take(self, chosen)

    @classmethod
    def joined(cls, parts: Sequence["Measured"]) -> "Measured":
        return joined([NONE_MEASURED, *parts])


_NONE = np.empty(0, np.int32)
_NO_SUMS = Sums(_NONE, _NONE, _NONE, _NONE)
_NO_BONDS = Bonds(_NONE, _NONE, _NONE, _NO_SUMS)
NONE_MEASURED = Measured(
    _NONE,
    _NONE,
    _NONE,
    Tables.of(_NONE, _NONE, _NONE, _NONE),
    _NO_SUMS,
    Ties(_NONE.reshape(0, NOWHERE), _NONE, _NONE, _NONE, _NONE),
    _NO_BONDS,
    _NO_BONDS,
)


class Bench(NamedTuple):
    """Profiles of the same documents, for the three roles."""

    corpus: Corpus
    documents: Documents
    sides: Sides
    contexts: Profile


def measure(bench: Bench, here: Within, around: Surroundings, pairs: Pairs) -> Measured:
    corpus, documents, sides, _ = bench
    subjects, objects = sides.subjects.terms[pairs.subject], sides.objects.terms[pairs.object]
    sums = weigh(WORTH, corpus, documents, sides, here, pairs)
    if here.term == NO_CONTEXT:
        to_subject = to_object = Bonds(subjects, objects, pairs.both, sums)
    else:
        to_subject = bonds(
            bench, here, sides.subjects, sides.clashes.subject_context, pairs.subject
        )
        to_object = bonds(bench, here, sides.objects, sides.clashes.object_context, pairs.object)
    return Measured(
        subjects,
        objects,
        np.full(len(subjects), here.term, np.int32),
        tables(here, pairs),
        sums,
        ties(corpus, around, subjects, objects),
        to_subject,
        to_object,
    )


def bonds(bench: Bench, here: Within, side: Profile, clash: np.uint64, wanted: LocalTerms) -> Bonds:
    """From the context to some terms of one side: the context is weighed as their subject."""
    sides = Sides(bench.contexts, side, Clashes(clash, np.uint64(0), np.uint64(0)))
    rows = Context(NO_CONTEXT, here.rows, np.zeros(len(here.rows), TRACE))
    anchored = within(sides, rows, len(here.rows))
    local, places = np.unique(wanted, return_inverse=True)
    anchor = np.full(len(local), np.argmax(bench.contexts.terms == here.term), np.int32)
    pairs = Pairs(anchor, local, anchored.object_counts[local])
    sums = weigh(WORTH, bench.corpus, bench.documents, sides, anchored, pairs)
    return take(Bonds(bench.contexts.terms[anchor], side.terms[local], pairs.both, sums), places)
