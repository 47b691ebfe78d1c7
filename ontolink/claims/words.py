"""Documents as the numbers of their words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.corpus.document import Document
from ontolink.recognize import role
from ontolink.recognize.characters import HYPHEN, Characters, characters
from ontolink.recognize.tokens import tokenize

READ_FIELDS = 2
"""The title and the text. Keywords make no claims."""
UNKNOWN, NAME, NUMBER, DASH, ELLIPSIS, KNOCKOUT, IMPLIED, FIRST_SIDE = range(8)
"""Symbols that stand for what is not in the lexicon. The two sides have one for each type."""
TYPES = 6
FIRST_WORD = FIRST_SIDE + 2 * TYPES
_SLOTS = 1 << 16


class Lexicon(NamedTuple):
    """The known words, in a hash table that keeps each in the first free slot from its own."""

    keys: Array
    numbers: Array
    cues: Array
    """By number: a bit for each class of cue, such as the words of increase."""


class Text(NamedTuple):
    """The title and the text of each document, laid end to end."""

    starts: Array
    """Of each field, in characters."""
    tokens: Array
    words: Array
    """The number of each token."""


def lexicon(words: Sequence[str], cues: Array) -> Lexicon:
    """Words are numbered from `FIRST_WORD`. They are hashed here, by today's rules of spelling."""
    tokens = tokenize(characters(words))
    tokens = tokens[np.bincount(tokens["text"], minlength=len(words))[tokens["text"]] == 1]
    return Lexicon(*_table(word_keys(tokens), tokens["text"] + FIRST_WORD), cues)


def as_text(documents: Sequence[Document], known: Lexicon) -> Text:
    text = characters([field for each in documents for field in (each.title, each.text)])
    tokens = tokenize(text)
    return Text(text.starts, tokens, _numbers(text, tokens, word_keys(tokens), known))


@kernel
def word_keys(tokens: Array) -> Array:
    """A hash of each word's spelling, which tells "NO" and "OR" from the small words."""
    keys = np.empty(len(tokens), np.uint64)
    for at in range(len(tokens)):
        token = tokens[at]
        short = token["roles"] & role.ACRONYM != 0 and token["end"] - token["start"] <= 3
        keys[at] = token["spelling"] + np.uint64(short)
    return keys


@kernel
def _slot(table: Array, key: np.uint64) -> int:
    """Where a key is, or else the free slot where it would be."""
    slot = np.int64(key & np.uint64(_SLOTS - 1))
    while table[slot] and table[slot] != key:
        slot = (slot + 1) % _SLOTS
    return int(slot)


@kernel
def _table(keys: Array, numbers: Array) -> tuple[Array, Array]:
    """The keys and numbers of a `Lexicon`. Of two words with one key, the first is kept."""
    table, found = np.zeros(_SLOTS, np.uint64), np.full(_SLOTS, UNKNOWN, np.int16)
    for at in range(len(keys) - 1, -1, -1):
        slot = _slot(table, keys[at])
        table[slot], found[slot] = keys[at], numbers[at]
    return table, found


@kernel
def _numbers(text: Characters, tokens: Array, keys: Array, known: Lexicon) -> Array:
    """The word or symbol that each token is."""
    codes, kinds, table, numbers = text.codes, text.kinds, known.keys, known.numbers
    words = np.empty(len(tokens), np.int16)
    for at in range(len(tokens)):
        token, word = tokens[at], numbers[_slot(table, keys[at])]
        if token["roles"] & role.NUMBER:
            word = NUMBER
        elif word == UNKNOWN and token["roles"] & role.ACRONYM:
            word = NAME
        elif token["roles"] & role.SLASH and kinds[codes[token["end"]]] == HYPHEN:
            word = KNOCKOUT  # "-/-" and "+/-"
        words[at] = word
    return words
