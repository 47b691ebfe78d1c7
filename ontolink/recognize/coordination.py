"""Names that share words with a neighbour: "brain and spinal cord tumours"."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.grammar import AND, ARTICLE, COMMA, FUNCTION, OR, PLURAL, PUNCTUATION, SLASH
from ontolink.recognize.matching import GAPPED
from ontolink.recognize.readings import match_readings
from ontolink.recognize.tokens import NEW_SENTENCE

_ITEMS, _ITEM_WORDS, _SHARED_WORDS = 4, 3, 3
_JOINS, _ENDS_ITEM = AND | OR | SLASH, FUNCTION | PUNCTUATION


def match_conjuncts(tokens: Array, mentions: Array, dictionary: Dictionary) -> Array:
    """Give the end of each mention to the items listed before it, and its start to the items
    listed after it. What matches then must be in the same ontology."""
    mentions = mentions.compress(mentions["last"] > mentions["first"])
    readings = np.empty((len(mentions) * 2 * _ITEMS * _SHARED_WORDS, 7), np.int64)
    readings = readings[: _share(tokens, mentions, readings)]
    matches, reading = match_readings(tokens, readings[:, :6], dictionary)
    matches["flags"] |= GAPPED
    return matches.compress(matches["ontology"] == readings[reading, 6])


@kernel
def _share(tokens: Array, mentions: Array, readings: Array) -> int:
    count = 0
    for mention in mentions:
        first, last = int(mention["first"]), int(mention["last"])
        for step in -1, 1:
            at = first if step < 0 else last
            before, joined = count, False
            for _ in range(_ITEMS):
                # Step over ", and the", and then over one item.
                between = 0
                while _roles(tokens, at, step) & (COMMA | _JOINS | ARTICLE) & ~between:
                    between |= _roles(tokens, at, step)
                    at += step
                near, words = at + step, 0
                while words < _ITEM_WORDS and not _roles(tokens, at, step) & _ENDS_ITEM:
                    at, words = at + step, words + 1
                if not (between & (COMMA | _JOINS) and words):
                    break
                if step < 0 and (tokens[near]["roles"] & PLURAL or between & ARTICLE):
                    break  # the item is a whole noun phrase
                joined |= between & _JOINS != 0
                for shared in range(1, min(last - first, _SHARED_WORDS) + 1):
                    row = readings[count]
                    row[2], row[3], row[6] = 0, 0, mention["ontology"]
                    if step < 0:
                        row[0], row[1], row[4], row[5] = at, near + 1, last + 1 - shared, last + 1
                    else:
                        row[0], row[1], row[4], row[5] = first, first + shared, near, at + 1
                    count += 1
                # A list has its conjunction before the last item, and single words in between.
                if joined == (step > 0) or words > 1:
                    break
            if not joined:
                count = before
    return count


@kernel
def _roles(tokens: Array, at: int, step: int) -> int:
    """The roles of the next token in a direction. The sentence's edge counts as punctuation."""
    near = at + step
    if not 0 <= near < len(tokens) or tokens[max(at, near)]["gap"] == NEW_SENTENCE:
        return PUNCTUATION
    return int(tokens[near]["roles"])
