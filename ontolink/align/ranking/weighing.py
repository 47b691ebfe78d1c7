"""How much each document says about a pair, summed into the features that need the documents."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.corpus import Corpus
from ontolink.align.numbering import Documents, Terms
from ontolink.align.pairs import Pairs
from ontolink.align.profile import MENTION_WEIGHT, mention_weight
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import entries, runs
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.company import agreements, kinships


class Worth(NamedTuple):
    """What one document is worth. The profiles hold the weights of single mentions, summed."""

    inherited_subject: float = 0.5
    inherited_object: float = 0.03
    """A mention of a term below the object is, above all, evidence for that narrower term."""
    inherited_context: float = 0.25
    same_sentence: float = 1.5
    tautology: float = 0.05
    list_length: float = 10.0
    """A document that names more terms of one ontology is a list, and counts for less."""


WORTH = Worth()


class Sums(NamedTuple):
    """What `weigh` reads from each pair's documents."""

    support: Array
    agreement: Array
    kinship: Array
    on_topic: Array
    """The pair's documents, each counted by how much it is about the context."""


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
def weigh(
    worth: Worth, corpus: Corpus, documents: Documents, sides: Sides, within: Within, pairs: Pairs
) -> Sums:
    """Read each subject's documents once, for all of its pairs. `documents` are the rows'."""
    (subjects, objects, clashes), holders = sides, within.subjects
    subject, object, size, ontology = pairs.subject, pairs.object, len(pairs.both), corpus.ontology
    support, agreement = np.zeros(size), np.zeros(size)
    kinship, topical = np.zeros(size), np.zeros(size)
    slot, census = np.full(len(objects.terms), -1, np.int32), _census(ontology)
    for first, end in runs(subject):
        for pair in range(first, end):
            slot[object[pair]] = pair
        met = 0
        for holder in entries(holders.positions, subject[first]):
            position = holders.positions.values[holder]
            row, context = within.rows[position], within.traces[position]
            met = _visit(census, met, corpus, documents[row], np.int32(holder + 1))
            on_topic = 1.0
            if within.term != NO_CONTEXT:
                heard = census.heard[ontology[within.term]] + MENTION_WEIGHT
                on_topic = (context.direct + worth.inherited_context * context.inherited) / heard
            mine = subjects.traces[subjects.held.starts[row] + holders.offsets[holder]]
            about = _saturated(mine.direct + worth.inherited_subject * mine.inherited)
            listed = census.listed[ontology[subjects.terms[subject[first]]]]
            about *= min(1.0, worth.list_length / listed)
            for entry in entries(objects.held, row):
                pair = slot[np.uint32(objects.held.values[entry])]
                if pair < first:
                    continue
                other = objects.traces[entry]
                inherited = worth.inherited_object * _saturated(other.inherited)
                weight = _saturated(other.direct) + inherited
                listed = census.listed[ontology[objects.terms[object[pair]]]]
                weight *= about * min(1.0, worth.list_length / listed)
                if not in_own_words(mine.phrases, other.phrases, context.phrases, clashes):
                    weight *= worth.tautology
                together = mine.sentences & other.sentences != 0
                support[pair] += weight * (worth.same_sentence if together else 1)
                topical[pair] += on_topic
        terms = objects.terms[object[first:end]]
        seen = census.named, census.met[:met], terms
        agreement[first:end] = agreements(corpus.company, ontology, *seen)
        kinship[first:end] = kinships(corpus.company, corpus.hierarchy.parents, *seen)
        for term in census.met[:met]:
            census.named[term] = 0
    return Sums(support, agreement, kinship, topical)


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
