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
from ontolink.align.pairs import Counts
from ontolink.align.surroundings import INSIDE, NOWHERE, OUTSIDE, Surroundings
from ontolink.compute.columns import take
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, common, row
from ontolink.corpus.document import FIELDS
from ontolink.recognize.mentions import NEGATED

_TITLE, _TEXT = FIELDS.index("title"), FIELDS.index("text")
_LONG_SENTENCE = 200
"""Characters. It bounds the sentences of a text that goes on after its last mention."""
_CLOSE = 50
"""Characters between two mentions."""
_TOPICAL = 2.0
"""Terms of one field meet about this much more than chance predicts, with no tie."""
_ONE_DOCUMENT = 3.0
"""The most that one document adds to the strength of a tie."""
TIED = 4.5
"""Independent terms reach this strength less than once in a hundred times."""


class Ties(NamedTuple):
    """One row for each pair."""

    named: Array
    """Its documents in each ring."""
    expected: Array
    """How many of them would be inside, were they like others of their source and length."""
    stated: Array
    """Those inside that have both terms in one sentence."""
    close: Array
    """Those inside that have them within a few words of each other."""
    strength: Array
    """The sum of the three log likelihood ratios for a tie."""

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
    named, counts = np.zeros((size, NOWHERE), np.int32), np.zeros((2, size), np.int32)
    found = Ties(named, np.zeros(size), counts[0], counts[1], np.zeros(size))
    for pair in range(size):
        subject, object = subjects[pair], objects[pair]
        shared, trials, chance = 0, 0, 0.0
        for document in common(row(corpus.postings, subject), row(corpus.postings, object)):
            ring = around.rings[document]
            if ring == NOWHERE:
                continue
            own = mentions.values[mentions.firsts[document] : mentions.ends[document]]
            one, other, sentences, close = _sentences(own, subject, object, around.own_terms)
            if one < 0 or other < 0:
                continue
            found.named[pair, ring] += 1
            found.expected[pair] += around.shares[corpus.classes[document]]
            found.stated[pair] += ring == INSIDE and one & other != 0
            found.close[pair] += ring == INSIDE and close
            sentences = min(max(sentences, corpus.lengths[document] // _LONG_SENTENCE), 63)
            shared += _bits(one & other)
            trials += min(_bits(one), _bits(other))
            chance += _bits(one) * _bits(other) / max(sentences, 1)
        both, subject_in, object_in = found.named[pair], ones[pair], others[pair]
        inside = Counts(both[INSIDE], subject_in[INSIDE], object_in[INSIDE], around.sizes[INSIDE])
        one, other = subject_in[OUTSIDE], object_in[OUTSIDE]
        topical = _TOPICAL * one * other / max(around.sizes[OUTSIDE], 1)
        # Any two rare terms of one document would look dependent, so the first is no evidence.
        found.strength[pair] = (
            _excess(shared, trials, chance)
            + min(_dependence(inside), _ONE_DOCUMENT * max(both[INSIDE] - 1, 0))
            + min(_excess(both[OUTSIDE], min(one, other), topical), _ONE_DOCUMENT * both[OUTSIDE])
        )
    return found


@kernel
def _excess(hits: int, trials: int, expected: float) -> float:
    """The binomial log likelihood ratio for more hits than expected."""
    if not 0 < expected < hits:
        return 0.0
    return _term(hits, expected) + _term(trials - hits, trials - expected)


@kernel
def _dependence(table: Counts) -> float:
    """The log likelihood ratio of a table whose odds ratio is more than topical."""
    both, subject, object, total = table
    neither = total - subject - object + both
    if both * neither <= _TOPICAL * (subject - both) * (object - both):
        return 0.0
    excess = both - subject * object / total
    gain = _term(both, both - excess) + _term(neither, neither - excess)
    for only in subject - both, object - both:
        gain += _term(only, only + excess)
    return gain


@kernel
def _term(count: int, expected: float) -> float:
    """One cell's part of a log likelihood ratio."""
    return count * math.log(count / expected) if count > 0 and expected > 0 else 0.0


@kernel
def _sentences(own: Array, subject: int, object: int, context: Array) -> tuple[int, int, int, bool]:
    """A bit for each sentence that affirms each term in words of its own, or -1 if it has no such
    words; the number of sentences up to the last mention; and whether the two are ever close."""
    one, other, titled, last, close = -1, -1, 0, 0, False
    before, before_bit, before_end = -1, 0, 0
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
        if bit and bit == before_bit and mention.term != before:
            close |= mention.start <= before_end + _CLOSE
        before, before_bit, before_end = mention.term, bit, mention.end
        if mention.term == subject:
            one = max(one, 0) | bit
        else:
            other = max(other, 0) | bit
    return one, other, titled + last, close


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
