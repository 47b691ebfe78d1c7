"""How much each document says about a pair, summed into the features that need the documents."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.numbering import Documents, Terms
from ontolink.align.pairs import Pairs
from ontolink.align.profile import MENTION_WEIGHT, mention_weight
from ontolink.align.ranking.features import EVIDENCE, Sums
from ontolink.align.ranking.model import Model
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import entries, runs
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.company import Company, agreements
from ontolink.snapshot.snapshot import Mentions, Snapshot


class Corpus(NamedTuple):
    """What weighing needs beyond the profiles, which hold only the terms in scope."""

    documents: Documents
    """For each row of the profiles."""
    mentions: Mentions
    ontology: Array
    company: Company

    @classmethod
    def of(cls, snapshot: Snapshot, documents: Documents) -> "Corpus":
        ontology = snapshot.vocabulary.ontology_numbers
        return cls(documents, snapshot.mentions, ontology, snapshot.company)


class _Census(NamedTuple):
    """The terms that one subject's documents name, counted one document after another."""

    named: Array
    """For each term, how many of the documents name it."""
    visits: Array
    """For each term, the last visit to a document that named it."""
    met: Terms
    """Begins with the terms that were named."""
    listed: Array
    """For each ontology, how many of its terms the last document names."""
    heard: Array
    """For each ontology, the weight of the last document's mentions."""


@kernel
def weigh(model: Model, corpus: Corpus, sides: Sides, within: Within, pairs: Pairs) -> Sums:
    """Read each subject's documents once, for all of its pairs."""
    (subjects, objects, clashes), holders = sides, within.subjects
    subject, object, size, ontology = pairs.subject, pairs.object, len(pairs.both), corpus.ontology
    support, agreement, topical = np.zeros(size), np.zeros(size), np.zeros(size)
    evidence, best = np.full((size, EVIDENCE), -1, np.int32), np.zeros((size, EVIDENCE))
    slot, census = np.full(len(objects.terms), -1, np.int32), _census(ontology)
    for first, end in runs(subject):
        for pair in range(first, end):
            slot[object[pair]] = pair
        on_topic, met = 0.0, 0
        for holder in entries(holders.positions, subject[first]):
            position = holders.positions.values[holder]
            row, context = within.rows[position], within.traces[position]
            met = _visit(census, met, corpus, corpus.documents[row], np.int32(holder + 1))
            if within.term == NO_CONTEXT:
                on_topic += 1
            else:
                heard = census.heard[ontology[within.term]] + MENTION_WEIGHT
                on_topic += (context.direct + model.inherited_context * context.inherited) / heard
            mine = subjects.traces[subjects.held.starts[row] + holders.offsets[holder]]
            about = _saturated(mine.direct + model.inherited_subject * mine.inherited)
            listed = census.listed[ontology[subjects.terms[subject[first]]]]
            about *= min(1.0, model.list_length / listed)
            for entry in entries(objects.held, row):
                pair = slot[np.uint32(objects.held.values[entry])]
                if pair < first:
                    continue
                other = objects.traces[entry]
                inherited = model.inherited_object * _saturated(other.inherited)
                weight = _saturated(other.direct) + inherited
                listed = census.listed[ontology[objects.terms[object[pair]]]]
                weight *= about * min(1.0, model.list_length / listed)
                if not in_own_words(mine.phrases, other.phrases, context.phrases, clashes):
                    weight *= model.tautology
                together = mine.sentences & other.sentences != 0
                support[pair] += weight * (model.same_sentence if together else 1)
                # A reader needs the sentence that has both terms, whatever else a document says.
                shown = weight if together else weight / 20
                if shown > best[pair, -1]:
                    _keep_best(best[pair], evidence[pair], shown, corpus.documents[row])
        terms = objects.terms[object[first:end]]
        agreed = agreements(corpus.company, ontology, census.named, census.met[:met], terms)
        for pair in range(first, end):
            agreement[pair], topical[pair] = agreed[pair - first], on_topic
        for term in census.met[:met]:
            census.named[term] = 0
    return Sums(support, agreement, topical, evidence)


@kernel
def _census(ontology: Array) -> _Census:
    """A blank one, for terms of these ontologies."""
    terms, ontologies = len(ontology), ontology[-1] + 1
    named, visits = np.zeros(terms, np.int32), np.zeros(terms, np.int32)
    listed, heard = np.zeros(ontologies, np.int32), np.zeros(ontologies, np.int32)
    return _Census(named, visits, np.empty(terms, np.int32), listed, heard)


@kernel
def _visit(census: _Census, met: int, corpus: Corpus, document: int, visit: np.int32) -> int:
    """Add a document to a census that has `met` terms. Returns how many it has then."""
    for ontology in range(len(census.listed)):
        census.listed[ontology] = census.heard[ontology] = 0
    for at in range(corpus.mentions.firsts[document], corpus.mentions.ends[document]):
        mention = corpus.mentions.values[at]
        census.heard[corpus.ontology[mention.term]] += mention_weight(mention)
        if census.visits[mention.term] != visit:
            if not census.named[mention.term]:
                census.met[met] = mention.term
                met += 1
            census.visits[mention.term] = visit
            census.named[mention.term] += 1
            census.listed[corpus.ontology[mention.term]] += 1
    return met


@kernel
def _saturated(weight: float) -> float:
    """One mention gives a half, and no number of them gives one."""
    return weight / (weight + MENTION_WEIGHT)


@kernel
def _keep_best(weights: Array, documents: Documents, weight: float, document: int) -> None:
    """Put a document in its place among the heaviest, and drop the last."""
    place = len(weights) - 1
    while place and weights[place - 1] < weight:
        weights[place], documents[place] = weights[place - 1], documents[place - 1]
        place -= 1
    weights[place], documents[place] = weight, document
