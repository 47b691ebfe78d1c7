"""Whether two terms are tied to each other, and not just each to their context.

Only the documents that name both terms, each in words of its own, are evidence. They can share
sentences more than chance predicts, or be too many for the terms' frequencies within the context,
or outside it. Those two are never pooled: terms that each concentrate in a context are thereby
dependent in the whole corpus.
"""

import math
from typing import NamedTuple

import numpy as np

from ontolink.align.corpus import Corpus
from ontolink.align.numbering import Terms
from ontolink.align.surroundings import INSIDE, NOWHERE, OUTSIDE, Surroundings
from ontolink.compute.columns import take
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, common, row
from ontolink.corpus.document import FIELDS
from ontolink.recognize.mentions import NEGATED

_TITLE, _TEXT = FIELDS.index("title"), FIELDS.index("text")
_LONG_SENTENCE = 200
"""Characters. It bounds the sentences of a text that goes on after its last mention."""
_TOPICAL = 2.0
"""Terms of one field meet about this much more than chance predicts, with no tie."""


class Ties(NamedTuple):
    """One row for each pair."""

    named: Array
    """Its documents in each ring."""
    expected: Array
    """How many of them would be inside, were they like others of their source and length."""
    stated: Array
    """Those inside that have both terms in one sentence."""
    strength: Array
    """About the log Bayes factor for a tie, from all three kinds of evidence."""

    def take(self, chosen: Array) -> "Ties":
        return take(self, chosen)


def ties(corpus: Corpus, around: Surroundings, subjects: Terms, objects: Terms) -> Ties:
    terms, places = np.unique(np.concatenate([subjects, objects]), return_inverse=True)
    margins = _spread(corpus.postings, around.rings, terms)[places]
    return _ties(corpus, around, subjects, objects, *np.split(margins, 2))


@kernel
def _spread(postings: Ragged, rings: Array, terms: Terms) -> Array:
    """For each term, the documents that name it in each ring."""
    counts = np.zeros((len(terms), NOWHERE + 1), np.int64)
    for number, term in enumerate(terms):
        for document in row(postings, term):
            counts[number, rings[document]] += 1
    return counts


@kernel
def _ties(
    corpus: Corpus,
    around: Surroundings,
    subjects: Terms,
    objects: Terms,
    ones: Array,
    others: Array,
) -> Ties:
    """`ones` and `others` are the spread of each pair's two terms."""
    size, mentions = len(subjects), corpus.mentions
    found = Ties(
        np.zeros((size, NOWHERE), np.int32),
        np.zeros(size),
        np.zeros(size, np.int32),
        np.zeros(size),
    )
    for pair in range(size):
        subject, object = subjects[pair], objects[pair]
        shared, trials, chance = 0, 0, 0.0
        for document in common(row(corpus.postings, subject), row(corpus.postings, object)):
            ring = around.rings[document]
            if ring == NOWHERE:
                continue
            own = mentions.values[mentions.firsts[document] : mentions.ends[document]]
            one, other, sentences = _sentences(own, subject, object, around.own_terms)
            if one < 0 or other < 0:
                continue
            found.named[pair, ring] += 1
            found.expected[pair] += around.shares[corpus.classes[document]]
            found.stated[pair] += ring == INSIDE and one & other != 0
            sentences = min(max(sentences, corpus.lengths[document] // _LONG_SENTENCE), 63)
            shared += _bits(one & other)
            trials += min(_bits(one), _bits(other))
            chance += _bits(one) * _bits(other) / max(sentences, 1)
        strength = _gain(shared, trials, chance)
        for ring in INSIDE, OUTSIDE:
            one, other = ones[pair, ring], others[pair, ring]
            chance = _TOPICAL * one * other / max(around.sizes[ring], 1)
            # Any two rare terms of one document would look dependent, so the first is no evidence.
            strength += _gain(found.named[pair, ring] - 1, min(one, other), chance)
        found.strength[pair] = strength
    return found


@kernel
def _gain(hits: int, trials: int, expected: float) -> float:
    """The binomial log likelihood ratio for more hits than expected, less BIC's price of a rate."""
    if expected <= 0 or expected >= trials:
        return 0.0
    gain = -0.5 * math.log1p(expected * (1 - expected / trials))
    if hits > expected:
        gain += hits * math.log(hits / expected)
        if hits < trials:
            gain += (trials - hits) * math.log((trials - hits) / (trials - expected))
    return gain


@kernel
def _sentences(own: Array, subject: int, object: int, context: Array) -> tuple[int, int, int]:
    """A bit for each sentence that affirms each term in words of its own, or -1 if it has no such
    words, and the number of sentences up to the last mention."""
    one, other, titled, last = -1, -1, 0, 0
    for at in range(len(own)):
        mention = own[at]
        titled |= mention.field == _TITLE
        if mention.field == _TEXT:
            last = max(last, mention.sentence + 1)
        if mention.term != subject and mention.term != object:
            continue
        if _overlaps(own, at, subject + object - mention.term, context):
            continue
        bit = 0
        if not mention.flags & NEGATED and mention.field <= _TEXT:
            bit = 1 if mention.field == _TITLE else 2 << mention.sentence % 62
        if mention.term == subject:
            one = max(one, 0) | bit
        else:
            other = max(other, 0) | bit
    return one, other, titled + last


@kernel
def _overlaps(own: Array, at: int, partner: int, context: Array) -> bool:
    """Whether a mention shares words with one of the partner or of the context."""
    mention = own[at]
    for step in -1, 1:
        near = at + step
        while 0 <= near < len(own) and own[near].field == mention.field:
            other = own[near]
            if other.sentence != mention.sentence or other.start >= mention.end:
                break
            if other.end > mention.start and (other.term == partner or context[other.term]):
                return True
            near += step
    return bool(context[mention.term])


@kernel
def _bits(number: int) -> int:
    """How many bits are set."""
    count = 0
    while number:
        number &= number - 1
        count += 1
    return count
