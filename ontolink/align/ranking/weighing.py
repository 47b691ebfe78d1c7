"""How much each document says about a pair. `ranking` turns the sums into relevance."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.profile import MENTION_WEIGHT, mention_weight
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import entries
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.company import Company, agreement, company_masses
from ontolink.snapshot.snapshot import Mentions, Snapshot

EVIDENCE = 5
"""How many of its best documents a link names."""
INHERITED_OBJECT = 0.03
"""A mention of a term below the object is, above all, evidence for that narrower term."""
_INHERITED_SUBJECT = 0.5
_INHERITED_CONTEXT = 0.25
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
    on_topic: Array
    """The subject's documents in the context, each counted by the context's share of it."""
    evidence: Array
    """The best documents, padded with -1."""

    def renumbered(self, documents: Array) -> "Weights":
        """From rows of the profiles of these documents to the snapshot's numbers."""
        return self._replace(evidence=np.append(documents, -1)[self.evidence])


class _Census(NamedTuple):
    """The terms that one subject's documents name, counted one document after another."""

    named: Array
    """For each term, how many of the documents name it."""
    visits: Array
    """For each term, the last visit to a document that named it."""
    met: Array
    """The terms that were named, as many as `size[0]`."""
    size: Array
    listed: Array
    """For each ontology, how many of its terms the last document names."""
    heard: Array
    """For each ontology, the weight of the last document's mentions."""


@kernel
def weigh(corpus: Corpus, sides: Sides, within: Within, subject: Array, object: Array) -> Weights:
    """The pairs must be sorted by subject."""
    subjects, objects, holding = sides.subjects, sides.objects, within.subjects.documents
    size, ontology = len(subject), corpus.ontology
    support, agreed, topical = np.zeros(size), np.zeros(size), np.zeros(size)
    evidence, best = np.full((size, EVIDENCE), -1, np.int32), np.zeros((size, EVIDENCE))
    slot, census = np.full(len(objects.terms), -1, np.int32), _census(ontology, size)
    first = 0
    while first < size:
        end = first
        while end < size and subject[end] == subject[first]:
            slot[object[end]] = end
            end += 1
        on_topic = 0.0
        for held in range(holding.starts[subject[first]], holding.starts[subject[first] + 1]):
            document, context = (
                within.documents[holding.values[held]],
                within.traces[holding.values[held]],
            )
            _visit(census, corpus, document, held + 1)
            if within.term == NO_CONTEXT:
                on_topic += 1
            else:
                heard = census.heard[ontology[within.term]] + MENTION_WEIGHT
                on_topic += (context.direct + _INHERITED_CONTEXT * context.inherited) / heard
            mine = subjects.traces[subjects.rows.starts[document] + within.subjects.offsets[held]]
            about = _saturated(mine.direct + _INHERITED_SUBJECT * mine.inherited)
            about *= _unlisted(census.listed[ontology[subjects.terms[subject[first]]]])
            for entry in entries(objects.rows, document):
                pair = slot[np.uint32(objects.rows.values[entry])]
                if pair < first:
                    continue
                other = objects.traces[entry]
                weight = _saturated(other.direct) + INHERITED_OBJECT * _saturated(other.inherited)
                weight *= about * _unlisted(census.listed[ontology[objects.terms[object[pair]]]])
                if not in_own_words(mine.phrases, other.phrases, context.phrases, sides.clashes):
                    weight *= _TAUTOLOGY
                together = mine.sentences & other.sentences != 0
                support[pair] += weight * (_SAME_SENTENCE if together else 1)
                # A reader needs the sentence that has both terms, whatever else a document says.
                shown = weight if together else weight / 20
                if shown > best[pair, -1]:
                    _keep_best(best[pair], evidence[pair], shown, document)
        met = census.met[: census.size[0]]
        masses = company_masses(corpus.company, ontology, census.named, met)
        for pair in range(first, end):
            term = objects.terms[object[pair]]
            agreed[pair] = agreement(corpus.company, term, census.named, masses[ontology[term]])
            topical[pair] = on_topic
        for term in met:
            census.named[term] = 0
        census.size[0], first = 0, end
    return Weights(support, agreed, topical, evidence)


@kernel
def _census(ontology: Array, pairs: int) -> _Census:
    # Most contexts have no pair to weigh, and a vocabulary can be large.
    terms, ontologies = len(ontology) if pairs else 0, ontology[-1] + 1
    named, visits, met = (
        np.zeros(terms, np.int32),
        np.zeros(terms, np.int32),
        np.empty(terms, np.int32),
    )
    listed, heard = np.zeros(ontologies, np.int32), np.zeros(ontologies, np.int32)
    return _Census(named, visits, met, np.zeros(1, np.int32), listed, heard)


@kernel
def _visit(census: _Census, corpus: Corpus, document: int, visit: int) -> None:
    named, visits, met, size, listed, heard = census
    for ontology in range(len(listed)):
        listed[ontology] = heard[ontology] = 0
    for at in range(corpus.mentions.firsts[document], corpus.mentions.ends[document]):
        mention = corpus.mentions.values[at]
        heard[corpus.ontology[mention.term]] += mention_weight(mention)
        if visits[mention.term] != visit:
            if not named[mention.term]:
                met[size[0]] = mention.term
                size[0] += 1
            visits[mention.term] = visit
            named[mention.term] += 1
            listed[corpus.ontology[mention.term]] += 1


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
    while place and weights[place - 1] < weight:
        weights[place], documents[place] = weights[place - 1], documents[place - 1]
        place -= 1
    weights[place], documents[place] = weight, document
