"""How much each document says about a pair. `ranking` turns the sums into relevance."""

from typing import NamedTuple

import numpy as np

from ontolink.align.company import Company, agreement
from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.profile import MENTION_WEIGHT
from ontolink.align.snapshot import Mentions, Snapshot
from ontolink.compiled import Array, kernel
from ontolink.ragged import row

EVIDENCE = 5
"""How many of its best documents a link names."""
INHERITED_OBJECT = 0.03
"""A mention of a term below the object is, above all, evidence for that narrower term."""
_INHERITED_SUBJECT = 0.5
_SAME_SENTENCE = 1.5
_TAUTOLOGY = 0.05
_LIST_LENGTH = 10
"""A document that names more terms of one ontology is a list, and counts for less."""


class Corpus(NamedTuple):
    """What weighing needs beyond the profiles, which hold only the terms in scope."""

    mentions: Mentions
    """In the order of the profiles' rows."""
    ontology: Array
    company: Company

    @classmethod
    def of(cls, snapshot: Snapshot, documents: Array) -> "Corpus":
        firsts, ends, values = snapshot.mentions
        mentions = Mentions(firsts[documents], ends[documents], values)
        return cls(mentions, snapshot.vocabulary.ontology_numbers, snapshot.company)


class Weights(NamedTuple):
    support: Array
    """The evidence, summed over the pair's documents."""
    agreement: Array
    """How far the object keeps company with the other terms in the subject's documents."""
    evidence: Array
    """The best documents, padded with -1."""


@kernel
def weigh(corpus: Corpus, sides: Sides, within: Within, subject: Array, object: Array) -> Weights:
    """The pairs must be sorted by subject."""
    subjects, objects, holding = sides.subjects, sides.objects, within.subjects.documents
    size, ontologies = len(subject), corpus.ontology[-1] + 1
    support, agreed = np.zeros(size), np.zeros(size)
    evidence = np.full((size, EVIDENCE), -1, np.int32)
    best, slot = np.zeros((size, EVIDENCE)), np.full(len(objects.terms), -1, np.int32)
    # For each term: the subject's documents that name it, and the last such visit.
    terms = len(corpus.ontology) if size else 0
    named, visits = np.zeros(terms, np.int32), np.zeros(terms, np.int32)
    met = np.empty(terms, np.int32)
    listed, first = np.zeros(ontologies, np.int32), 0
    while first < size:
        end = first
        while end < size and subject[end] == subject[first]:
            slot[object[end]] = end
            end += 1
        count = 0
        for held in range(holding.starts[subject[first]], holding.starts[subject[first] + 1]):
            document, context = (
                within.documents[holding.values[held]],
                within.phrases[holding.values[held]],
            )
            listed[:] = 0
            for at in range(corpus.mentions.firsts[document], corpus.mentions.ends[document]):
                term = corpus.mentions.values[at].term
                if visits[term] != held + 1:
                    if not named[term]:
                        met[count] = term
                        count += 1
                    visits[term] = held + 1
                    named[term] += 1
                    listed[corpus.ontology[term]] += 1
            mine = subjects.traces[subjects.rows.starts[document] + within.subjects.offsets[held]]
            about = _saturated(mine.direct + _INHERITED_SUBJECT * mine.inherited)
            about *= _unlisted(listed[corpus.ontology[subjects.terms[subject[first]]]])
            for entry, local in enumerate(
                row(objects.rows, document), objects.rows.starts[document]
            ):
                if slot[local] < first:
                    continue
                other = objects.traces[entry]
                weight = _saturated(other.direct) + INHERITED_OBJECT * _saturated(other.inherited)
                weight *= about * _unlisted(listed[corpus.ontology[objects.terms[local]]])
                if not in_own_words(mine.phrases, other.phrases, context, sides.clashes):
                    weight *= _TAUTOLOGY
                together = mine.sentences & other.sentences != 0
                support[slot[local]] += weight * (_SAME_SENTENCE if together else 1)
                # To a reader, one sentence with both terms beats any number with one.
                shown = weight * (1 / _TAUTOLOGY if together else 1)
                _keep_best(best[slot[local]], evidence[slot[local]], shown, document)
        masses = np.zeros(ontologies)
        for term in met[:count]:
            masses[corpus.ontology[term]] += (
                (named[term] > 1) * named[term] * corpus.company.scale[term]
            )
        for pair in range(first, end):
            term = objects.terms[object[pair]]
            if masses[corpus.ontology[term]]:
                agreed[pair] = (
                    agreement(corpus.company, term, named) / masses[corpus.ontology[term]]
                )
        for term in met[:count]:
            named[term] = 0
        first = end
    return Weights(support, agreed, evidence)


@kernel
def _saturated(weight: float) -> float:
    """One mention gives a half, and no number of them gives one."""
    return weight / (weight + MENTION_WEIGHT)


@kernel
def _unlisted(terms: int) -> float:
    return min(1.0, _LIST_LENGTH / terms)


@kernel
def _keep_best(weights: Array, documents: Array, weight: float, document: int) -> None:
    place = len(weights) - 1
    if weight <= weights[place]:
        return
    while place and weights[place - 1] < weight:
        weights[place], documents[place] = weights[place - 1], documents[place - 1]
        place -= 1
    weights[place], documents[place] = weight, document
