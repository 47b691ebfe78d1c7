"""Text cut into words, numbers and punctuation, and into sentences."""

import threading

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.characters import (
    APOSTROPHE,
    DIGIT,
    HYPHEN,
    INVISIBLE,
    LOWER,
    NEWLINE,
    SPACE,
    SYMBOL,
    UPPER,
    Characters,
    characters,
)
from ontolink.recognize.words import LONGEST_WORD, RULES, WORD, Rules, analyse, mix

TOKEN = np.dtype(
    [
        ("spelling", "u8"),
        ("root", "u8"),
        ("roles", "i8"),
        ("written", "u4"),
        ("singular", "u4"),
        ("start", "i4"),  # in `Characters.codes`
        ("end", "i4"),
        ("text", "i4"),
        ("sentence", "u2"),
        ("gap", "u1"),  # what parts it from the token before
    ],
    align=True,
)
# Letters meet digits GLUED, as in "BRCA2", and either meets punctuation TOUCHING.
GLUED, TOUCHING, HYPHENATED, SPACED, NEW_SENTENCE = range(5)

_LAST_SENTENCE = 65_535
_WRAPPED_LINE = 50  # a shorter line was ended on purpose
_SMALL_WORD = 4  # letters
_REMEMBERED = 1 << 17  # analysed words, which each thread keeps between calls
_thread = threading.local()
_S, _T = ord("s"), ord("t")


def tokenize(text: Characters) -> Array:
    tokens = np.empty(len(text.codes), TOKEN)
    if not hasattr(_thread, "words"):
        _thread.words = np.zeros(_REMEMBERED, WORD)
    letters = np.empty(LONGEST_WORD + 40, np.uint8)
    tokens = tokens[: _cut(text, RULES, _thread.words, letters, tokens)]
    _number_sentences(tokens)
    return tokens


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, in the order that mentions number them."""
    tokens = tokenize(characters([text]))
    _, firsts, sizes = np.unique(tokens["sentence"], return_index=True, return_counts=True)
    starts, ends = tokens["start"][firsts], tokens["end"][firsts + sizes - 1]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


@kernel
def token_at(tokens: Array, at: int) -> np.void:
    """Past the last token comes the first, which starts a sentence and so joins nothing."""
    return tokens[np.uint64(at if at < len(tokens) else 0)]  # type: ignore[no-any-return]


@kernel
def _cut(text: Characters, rules: Rules, remembered: Array, letters: Array, tokens: Array) -> int:
    """Fill in `tokens`, and count them. A word is analysed only if it is not among `remembered`,
    a table by the low bits of its hash. `letters` is room to do that in."""
    codes, starts, kinds, folds = text
    count = 0
    for number in range(len(starts) - 1):
        at = line = starts[number]
        gap, previous = NEW_SENTENCE, SPACE
        while at < starts[number + 1] - 1:
            start, kind = at, kinds[codes[at]]
            at += 1
            if kind == APOSTROPHE and previous == DIGIT and gap == GLUED:
                kind = SYMBOL  # a prime
            if kind == INVISIBLE:
                continue
            if kind > SYMBOL:
                gap = max(gap, HYPHENATED if kind == HYPHEN else SPACED)
                if kind == NEWLINE:
                    if start - line < _WRAPPED_LINE or kinds[codes[at]] != LOWER:
                        gap = NEW_SENTENCE
                    line = at
                elif (
                    kind == APOSTROPHE
                    and folds[codes[at]] in (_S, _T)
                    and kinds[codes[at + 1]] > DIGIT
                ):
                    at += 1  # a possessive, or "doesn't"
                continue
            while True:
                if kind <= UPPER:
                    while kinds[codes[np.uint64(at)]] <= INVISIBLE:
                        at += 1
                elif kind == DIGIT:
                    while kinds[codes[np.uint64(at)]] == DIGIT:
                        at += 1
                # The plural of an acronym is the acronym.
                plural = at - start > 2 and codes[at - 1] == _S and kinds[codes[at - 2]] == UPPER
                written = np.uint64(1)
                for inside in range(start, at - plural):
                    code = codes[np.uint64(inside)]
                    written = mix(written, folds[code] ^ np.uint64(kinds[code]) << np.uint64(60))
                word = remembered[written & np.uint64(len(remembered) - 1)]
                if word["written"] != written:
                    word["written"] = written
                    size, case = _fold(text, start, at - plural, letters)
                    analyse(rules, letters, size, case, word)
                if not word["roles"] & role.PREFIX:
                    break
                stem = _stem(text, at, word["roles"] & role.BOUND != 0)
                if stem == at:
                    break
                at = stem
            token = tokens[count]
            token["spelling"], token["root"] = word["spelling"], word["root"]
            token["written"], token["singular"] = written, word["singular"]
            token["roles"] = word["roles"]
            if kind == SYMBOL:
                token["roles"] |= role.PUNCTUATION
            elif kind == DIGIT:
                token["roles"] |= role.NUMBER
            token["start"], token["end"], token["text"] = start, at, number
            token["gap"] = TOUCHING if gap == GLUED and SYMBOL in (kind, previous) else gap
            count, gap, previous = count + 1, GLUED, kind
    return count


@kernel
def _stem(text: Characters, end: int, bound: bool) -> int:
    """Where the word starts that joins a prefix at its `end`. If none does, that `end`."""
    codes, _, kinds, _ = text
    at = end + (kinds[codes[end]] == HYPHEN)
    if bound and kinds[codes[at]] == SPACE:
        at, size = at + 1, 0
        while size < _SMALL_WORD and kinds[codes[at + size]] == LOWER:
            size += 1
        if 0 < size < _SMALL_WORD:
            return end  # "pre- and postnatal"
    return at if kinds[codes[at]] <= UPPER else end


@kernel
def _fold(text: Characters, start: int, end: int, letters: Array) -> tuple[int, int]:
    """Write the word in plain letters between anchors. Gives their number, and its case."""
    letters[0], size, case = ord("^"), 1, 0
    for at in range(start, end):
        kind, fold = text.kinds[text.codes[at]], text.folds[text.codes[at]]
        if kind == UPPER and (at == start or text.kinds[text.codes[at - 1]] < SPACE):
            case |= role.CAPITAL if at == start else role.ACRONYM
        while fold and kind < SPACE and size < LONGEST_WORD:
            letters[size], size, fold = fold, size + 1, fold >> np.uint64(8)
    letters[size] = ord("$")
    return size + 1, case


@kernel
def _number_sentences(tokens: Array) -> None:
    """Start a sentence at each capital or number after a stop, unless the stop is an
    abbreviation's, and number the sentences of each text."""
    sentence = 0
    for at in range(len(tokens)):
        token = tokens[at]
        if token["gap"] == SPACED and token["roles"] & (role.CAPITAL | role.ACRONYM | role.NUMBER):
            bracket = tokens[at - 1]["roles"] & role.CLOSE and tokens[at - 1]["gap"] == TOUCHING
            stop = at - 2 if bracket else at - 1
            if tokens[stop]["roles"] & role.STOP:
                word = tokens[stop - 1]
                # The last letter of "e.g." or "U.S." touches the stop before it.
                dotted = word["roles"] & role.LETTER and word["gap"] == TOUCHING
                shortened = dotted or word["roles"] & role.SHORTENED
                if tokens[stop]["gap"] != TOUCHING or not shortened:
                    token["gap"] = NEW_SENTENCE
        if at == 0 or token["text"] != tokens[at - 1]["text"]:
            sentence = 0
        elif token["gap"] == NEW_SENTENCE:
            sentence = min(sentence + 1, _LAST_SENTENCE)
        token["sentence"] = sentence
