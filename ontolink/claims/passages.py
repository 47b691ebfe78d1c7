"""The sentences that may tie a pair, each with what its document tells about it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.claims.claim import CHEMICALS, CONDITIONS, NEITHER, OBJECT, SUBJECT
from ontolink.claims.sides import implied_sides
from ontolink.claims.wording import LONGEST, closest, condense, frame, settle_overlaps
from ontolink.claims.words import IMPLIED, READ_FIELDS, UNKNOWN, Lexicon, Text, as_text
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged
from ontolink.corpus.document import Document
from ontolink.ontology.categories import Category

PASSAGE = np.dtype(
    [
        ("pair", "i8"),
        ("start", "u4"),
        ("end", "u4"),
        ("field", "u1"),
        ("leader", "u1"),  # the side of the first of the two nearest mentions
        ("first", "u1"),  # their places among the words
        ("second", "u1"),
        ("size", "u1"),
        ("implied", "?"),  # the leader is named in the title, and not here
    ],
    align=True,
)
CUES = 32
"""The classes of cue words that a lexicon has room for."""
_NEIGHBOURS = -2, -1, 1
_OF_SENTENCE, _OF_DOCUMENT, _OF_SIDE = 5, 2 * CUES, 4 + len(_NEIGHBOURS) * CUES
FACTS = _OF_SENTENCE + _OF_DOCUMENT + 2 * _OF_SIDE
_OPENING, _CLOSING = 2, 6  # how many of a pair's first and last shared sentences are read
_ABSTRACT = 400  # tokens of a full text that tell its kind, as the network learned from abstracts
_REACH = 150  # tokens on each side, which bounds the work on a table that has no full stop

_ALIKE = (
    CHEMICALS,
    (Category.GENE,),
    CONDITIONS,
    (Category.PROCESS, Category.FUNCTION),
    (Category.COMPONENT, Category.ANATOMY, Category.CELL, Category.ORGANISM),
)
_TYPE = np.array(
    [next((n for n, alike in enumerate(_ALIKE, 1) if each in alike), 0) for each in Category]
)


class Passages(NamedTuple):
    """A row of each array for each sentence, in the order of the pairs."""

    places: Array
    words: Array
    facts: Array


def passages(
    documents: Sequence[Document],
    rows: Array,
    subjects: Ragged,
    objects: Ragged,
    categories: Array,
    known: Lexicon,
) -> Passages:
    """Pair `i` is in `documents[rows[i]]`, and `categories[i]` has those of its two sides."""
    text = as_text(documents, known)
    firsts = _first_tokens(text.tokens, len(text.starts) - 1)
    ones, twos = (_located(text, firsts, rows, side) for side in (subjects, objects))
    implied = implied_sides(subjects, objects, categories)
    most = np.choose(implied, [np.minimum(ones.sizes(), twos.sizes()), twos.sizes(), ones.sizes()])
    room = np.minimum(most, _OPENING + _CLOSING).sum()
    found = Passages(
        np.zeros(room, PASSAGE),
        np.zeros((room, LONGEST), np.int16),
        np.zeros((room, FACTS), np.float32),
    )
    size = _fill(text, firsts, known.cues, rows, ones, twos, _TYPE[categories], implied, found)
    return Passages(*(each[:size] for each in found))


@kernel
def _first_tokens(tokens: Array, fields: int) -> Array:
    """The first token of each field, and the end of the last."""
    firsts = np.zeros(fields + 1, np.int64)
    for at in range(len(tokens)):
        firsts[tokens[at]["text"] + 1] += 1
    return np.cumsum(firsts)


@kernel
def _located(text: Text, firsts: Array, rows: Array, mentions: Ragged) -> Ragged:
    """Each mention as its first token, its end, and a number that rises with its sentence."""
    tokens = text.tokens
    starts, found = np.zeros(len(rows) + 1, np.int64), np.empty((len(mentions.values), 3), np.int64)
    size = 0
    for pair in range(len(rows)):
        for at in range(mentions.starts[pair], mentions.starts[pair + 1]):
            mention = mentions.values[at]
            if mention["field"] >= READ_FIELDS:
                continue
            field = rows[pair] * READ_FIELDS + mention["field"]
            first, high = firsts[field], firsts[field + 1]
            while first < high:
                middle = (first + high) // 2
                if tokens[middle]["end"] <= text.starts[field] + mention["start"]:
                    first = middle + 1
                else:
                    high = middle
            end, last = first, text.starts[field] + mention["end"]
            while end < firsts[field + 1] and tokens[end]["start"] < last:
                end += 1
            if end > first:
                found[size, 0], found[size, 1] = first, end
                found[size, 2] = (field << 16) + tokens[first]["sentence"]
                size += 1
        starts[pair + 1] = size
    return Ragged(starts, found[:size])


@kernel
def _fill(
    text: Text,
    firsts: Array,
    cues: Array,
    rows: Array,
    subjects: Ragged,
    objects: Ragged,
    types: Array,
    implied: Array,
    found: Passages,
) -> int:
    """Fill in `found`, and count its rows."""
    tokens, words = text.tokens, text.words.copy()
    marks, condensed = np.empty(2 * _REACH, np.int16), np.empty(4 * _REACH + 2, np.int16)
    paper, told = np.zeros(_OF_DOCUMENT, np.float32), np.zeros((2, _OF_SIDE), np.float32)
    counted = np.zeros(_OF_DOCUMENT, np.float32)
    size, described = 0, -1
    for pair in range(len(rows)):
        ones = subjects.values[subjects.starts[pair] : subjects.starts[pair + 1]]
        twos = objects.values[objects.starts[pair] : objects.starts[pair + 1]]
        shared = _shared(ones, twos)
        absent = NEITHER if len(shared) else implied[pair]
        if absent:
            shared = _shared(twos, twos) if absent == SUBJECT else _shared(ones, ones)
        if not len(shared):
            continue
        bounds = firsts[rows[pair] * READ_FIELDS :][: READ_FIELDS + 1]
        sentences = tokens[bounds[2] - 1]["sentence"] + 1 if bounds[2] > bounds[1] else 0
        if described != rows[pair]:
            _count_cues(words, cues, bounds, counted)
            described = rows[pair]
        for at in range(_OF_DOCUMENT):
            paper[at] = counted[at]
        _hide(ones, words, cues, bounds, paper)
        _hide(twos, words, cues, bounds, paper)
        for at in range(_OF_DOCUMENT):
            paper[at] /= paper[at] + (1 if at < CUES else 3)
        _describe_side(words, cues, bounds, sentences, ones, told[0])
        _describe_side(words, cues, bounds, sentences, twos, told[1])
        for number in range(len(shared)):
            if _OPENING <= number < len(shared) - _CLOSING:
                continue
            one, two = shared[number]
            middle = ones[one, 0] if absent != SUBJECT else 0
            middle = max(middle, twos[two, 0] if absent != OBJECT else 0)
            first, end = _sentence(tokens, middle)
            marks[:] = 0
            if absent != SUBJECT:
                _mark(ones, one, first, SUBJECT, marks)
            if absent != OBJECT:
                _mark(twos, two, first, OBJECT, marks)
            settle_overlaps(marks[: end - first])
            condensed[0], condensed[1], length = -absent, IMPLIED, 2 if absent else 0
            length += condense(tokens[first:end], words[first:end], marks, cues, condensed[length:])
            near, far = closest(condensed[:length])
            if not far:
                continue
            place, field = found.places[size], tokens[middle]["text"]
            place["first"], place["second"], place["size"] = frame(
                condensed[:length], near, far, types[pair], found.words[size]
            )
            place["pair"], place["leader"], place["implied"] = pair, -condensed[near], absent
            place["field"] = field % READ_FIELDS
            place["start"] = tokens[first]["start"] - text.starts[field]
            place["end"] = tokens[end - 1]["end"] - text.starts[field]
            facts, position = found.facts[size], tokens[middle]["sentence"] + 1
            if place["field"]:
                facts[0], facts[1] = position / sentences, position == sentences
            facts[2], facts[3] = place["field"] == 0, np.log(len(shared))
            facts[4] = 1 / max(sentences, 1)
            for at in range(_OF_DOCUMENT):
                facts[_OF_SENTENCE + at] = paper[at]
            leader = place["leader"] - SUBJECT
            for at in range(_OF_SIDE):
                facts[FACTS - 2 * _OF_SIDE + at] = told[leader, at]
                facts[FACTS - _OF_SIDE + at] = told[1 - leader, at]
            size += 1
        for mentions in ones, twos:
            for at in range(len(mentions)):
                for token in range(mentions[at, 0], mentions[at, 1]):
                    words[token] = text.words[token]
    return size


@kernel
def _shared(ones: Array, twos: Array) -> list[tuple[int, int]]:
    """For each sentence that has both sides, the first mention of each."""
    found, two = [], 0
    for one in range(len(ones)):
        if one == 0 or ones[one, 2] != ones[one - 1, 2]:
            while two < len(twos) and twos[two, 2] < ones[one, 2]:
                two += 1
            if two < len(twos) and twos[two, 2] == ones[one, 2]:
                found.append((one, two))
    return found


@kernel
def _sentence(tokens: Array, middle: int) -> tuple[int, int]:
    """The first token and the end of the sentence around a token, as far as it is in reach."""
    field, sentence = tokens[middle]["text"], tokens[middle]["sentence"]
    first, end = middle, middle
    while first > max(middle - _REACH, 0):
        if tokens[first - 1]["sentence"] != sentence or tokens[first - 1]["text"] != field:
            break
        first -= 1
    while end < min(middle + _REACH, len(tokens)):
        if tokens[end]["sentence"] != sentence or tokens[end]["text"] != field:
            break
        end += 1
    return first, end


@kernel
def _mark(mentions: Array, first: int, offset: int, side: int, marks: Array) -> None:
    """Set a side's bit on the tokens of a mention, and of the later ones in its sentence."""
    for at in range(first, len(mentions)):
        if mentions[at, 2] != mentions[first, 2]:
            break
        start, end = mentions[at, 0] - offset, mentions[at, 1] - offset
        for token in range(max(start, 0), min(end, len(marks))):
            marks[token] |= side


@kernel
def _count_cues(words: Array, cues: Array, bounds: Array, out: Array) -> None:
    """What kind of paper it is: how much its title and its text use each class of cue."""
    out[:] = 0
    for field in range(READ_FIELDS):
        for at in range(bounds[field], min(bounds[field + 1], bounds[field] + _ABSTRACT)):
            bits = cues[words[at]]
            if bits:
                for cue in range(CUES):
                    out[field * CUES + cue] += (bits >> cue) & 1


@kernel
def _hide(mentions: Array, words: Array, cues: Array, bounds: Array, counts: Array) -> None:
    """Take a side's own words out of the text and the counts, so that its name tells nothing."""
    for at in range(len(mentions)):
        field = np.int64(mentions[at, 0] >= bounds[1])
        for token in range(mentions[at, 0], mentions[at, 1]):
            bits, words[token] = cues[words[token]], UNKNOWN
            if bits and token < bounds[field] + _ABSTRACT:
                for cue in range(CUES):
                    counts[field * CUES + cue] -= (bits >> cue) & 1


@kernel
def _describe_side(
    words: Array, cues: Array, bounds: Array, sentences: int, mentions: Array, out: Array
) -> None:
    """How often and where a side is named, and the cues that stand beside it anywhere."""
    out[:] = 0
    out[0] = np.log(min(len(mentions), 20)) / 2
    for at in range(len(mentions)):
        first, end, sentence = mentions[at, 0], mentions[at, 1], mentions[at, 2] & 0xFFFF
        if first < bounds[1]:
            out[1] = 1
        elif sentence == 0:
            out[2] = 1
        elif sentence >= sentences - 2:
            out[3] = 1
        for number, step in enumerate(_NEIGHBOURS):
            near = first + step if step < 0 else end - 1 + step
            if bounds[0] <= near < bounds[2] and cues[words[near]]:
                for cue in range(CUES):
                    if (cues[words[near]] >> cue) & 1:
                        out[4 + number * CUES + cue] = 1
