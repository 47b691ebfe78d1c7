"""One sentence as the network reads it: each side masked by its type, and the asides left out."""

import numpy as np

from ontolink.claims.claim import OBJECT, SUBJECT
from ontolink.claims.words import (
    DASH,
    ELLIPSIS,
    FIRST_SIDE,
    FIRST_WORD,
    KNOCKOUT,
    NAME,
    NUMBER,
    TYPES,
)
from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.tokens import GLUED, HYPHENATED, TOUCHING

# How many words are kept from the start and from the end of each stretch.
_BEFORE, _BETWEEN, _AFTER = (4, 10), (14, 20), (12, 0)
LONGEST = sum(_BEFORE) + sum(_BETWEEN) + sum(_AFTER) + 5
_BOTH = SUBJECT | OBJECT


@kernel
def settle_overlaps(marks: Array) -> None:
    """`marks` has a bit for each side that names a token. Where the names overlap, the longer one
    takes all the words, and neither if they are as long."""
    for shared in range(len(marks)):
        if marks[shared] == _BOTH:
            first, end, lead = shared, shared, 0
            while first and marks[first - 1]:
                first -= 1
            while end < len(marks) and marks[end]:
                end += 1
            for at in range(first, end):
                lead += int(marks[at] == SUBJECT) - int(marks[at] == OBJECT)
            marks[first:end] = SUBJECT if lead > 0 else OBJECT if lead < 0 else 0


@kernel
def condense(tokens: Array, words: Array, marks: Array, cues: Array, out: Array) -> int:
    """Write the words that matter, with a mention as minus its side, and count them."""
    size, at, last = 0, 0, 0
    while at < len(tokens):
        word, roles, gap = words[at], tokens[at]["roles"], tokens[at]["gap"]
        if marks[at]:
            word = -marks[at]
        elif roles & role.OPEN:
            close = _aside(tokens, words, marks, at, -last)
            if close > at:
                at = close + 1
                continue
        at += 1
        if word == last and word < FIRST_WORD:
            continue
        if word >= 0 and last >= 0 and size:
            # The pieces of "IL-6" are one name, and those of "0.05" one number.
            if gap == GLUED or (gap == HYPHENATED and word == NUMBER):
                if last != NUMBER:
                    out[size - 1] = last = NAME
                continue
            inside = last == NUMBER and gap == TOUCHING and at < len(tokens)
            if inside and words[at] == NUMBER and tokens[at]["gap"] == TOUCHING:
                continue
        if size and gap in (GLUED, HYPHENATED) and (word < 0 or last < 0 or cues[word]):
            out[size] = DASH
            size += 1
        out[size] = last = word
        size += 1
    return size


@kernel
def _aside(tokens: Array, words: Array, marks: Array, start: int, side: int) -> int:
    """Where a bracket closes, if it names no side but the one before it. Otherwise 0."""
    depth = 0
    for at in range(start, len(tokens)):
        if (marks[at] and marks[at] != side) or (words[at] == KNOCKOUT and at == start + 1):
            break
        depth += int(tokens[at]["roles"] & role.OPEN != 0)
        depth -= int(tokens[at]["roles"] & role.CLOSE != 0)
        if not depth:
            return at
    return 0


@kernel
def closest(words: Array) -> tuple[int, int]:
    """The two nearest mentions of different sides in condensed words, or 0 and 0."""
    one, two, last = 0, 0, -1
    for at in range(len(words)):
        if words[at] < 0:
            if last >= 0 and words[last] != words[at] and (not two or at - last < two - one):
                one, two = last, at
            last = at
    return one, two


@kernel
def frame(words: Array, one: int, two: int, types: Array, out: Array) -> tuple[int, int, int]:
    """Write the words around those two mentions, and mask every mention by its side's type and by
    which side leads. Gives the new places of the two, and the length."""
    first = _shorten(words[:one], _BEFORE, out, 0)
    out[first] = words[one]
    second = _shorten(words[one + 1 : two], _BETWEEN, out, first + 1)
    out[second] = words[two]
    size = _shorten(words[two + 1 :], _AFTER, out, second + 1)
    for at in range(size):
        if out[at] < 0:
            out[at] = FIRST_SIDE + TYPES * np.int64(out[at] != words[one]) + types[-out[at] - 1]
    return first, second, size


@kernel
def _shorten(words: Array, kept: tuple[int, int], out: Array, end: int) -> int:
    """Append a stretch without its middle, if it is long, and give the new end."""
    head, tail = kept
    for at in range(len(words)):
        if at <= head or at >= len(words) - tail:
            out[end] = ELLIPSIS if at == head and len(words) > head + tail + 1 else words[at]
            end += 1
    return end
