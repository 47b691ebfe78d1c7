"""Gene symbols in text. They are compared letter by letter, since writers put hyphens, capitals
and Greek letters where they like: "TNFα", "TNF-alpha" and "Tnf alpha" are one symbol."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.characters import HYPHEN, LOWER, SPACE, Characters
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.flags import CASED, DOUBTFUL, GAPPED, NEIGHBOUR, SYMBOL
from ontolink.recognize.matching import bucket_of, collect, set_match
from ontolink.recognize.signatures import NO_LETTERS, spell
from ontolink.recognize.tokens import GLUED, HYPHENATED, NEW_SENTENCE, SPACED, TOUCHING, token_at

_LONGEST_SYMBOL = 6  # tokens
_LONGEST_TAG = 2  # letters
_CAPITALS = role.CAPITAL | role.ACRONYM
_MARKERS = role.NUMBER | role.LETTER
_JOINS = role.COMMA | role.AND | role.OR | role.SLASH
_MOLECULAR = role.MOLECULAR >> role.FIELD_SHIFT


def find_symbols(text: Characters, tokens: Array, dictionary: Dictionary) -> Array:
    return collect(len(tokens) // 8, lambda matches: _scan(text, tokens, dictionary, matches))


@kernel
def _scan(text: Characters, tokens: Array, dictionary: Dictionary, matches: Array) -> int:
    """Fill `matches` as far as there is room, and count them all."""
    count = 0
    for first in range(len(tokens)):
        token, after = tokens[first], token_at(tokens, first + 1)
        joined = after["gap"] == GLUED or after["gap"] == HYPHENATED
        if not (
            token["roles"] & _CAPITALS or (joined and (token["roles"] | after["roles"]) & _MARKERS)
        ):
            continue
        if token["gap"] == GLUED or token["roles"] & role.PUNCTUATION:
            continue
        if token["roles"] & (role.FUNCTION | role.NUMBER) and not joined:
            continue
        before = tokens[first - 1]
        if token["gap"] == HYPHENATED and before["roles"] & role.NUMBER and before["gap"] >= SPACED:
            continue  # "5-HT"
        found = _read(text, tokens, first, token["start"], dictionary, matches, count)
        if found == count:
            start = _after_tag(text, token["start"], token["end"])
            if start > token["start"]:
                found = _read(text, tokens, first, start, dictionary, matches, count)
        count = found
    return count


@kernel
def _after_tag(text: Characters, start: int, end: int) -> int:
    """Where a symbol starts after a prefix for its species or form: "hTERT", "anti-CD20"."""
    at = start
    while at < end and text.kinds[text.codes[at]] == LOWER:
        at += 1
    if at < end and text.kinds[text.codes[at]] >= SPACE:
        return at + 1
    return at if at < end and at - start <= _LONGEST_TAG else start


@kernel
def _read(
    text: Characters,
    tokens: Array,
    first: int,
    start: int,
    dictionary: Dictionary,
    matches: Array,
    count: int,
) -> int:
    """Add the symbols that begin at `start`, in token `first`, and give the new count."""
    key, capitals = NO_LETTERS, 0
    for last in range(first, min(first + _LONGEST_SYMBOL, len(tokens))):
        token = tokens[last]
        if last > first:
            spaced = token["gap"] == SPACED and capitals and token["roles"] & role.LETTER
            if not (spaced or token["gap"] == GLUED or token["gap"] == HYPHENATED):
                break
        stem, stem_capitals = key, capitals
        key, capitals = spell(
            text.codes,
            text.kinds,
            text.folds,
            max(start, token["start"]),
            token["end"],
            key,
            capitals,
        )
        if not _ends(tokens, last):
            continue
        found = _look_up(key, capitals, tokens, first, last, 0, dictionary, matches, count)
        if found > count and last > first and token["roles"] & _MARKERS:
            # The rest of a list shares the stem: "BRCA1/2", "MMP-2 and -9".
            item = _next_item(text, tokens, last)
            while item:
                other = tokens[item]
                whole, case = spell(
                    text.codes,
                    text.kinds,
                    text.folds,
                    other["start"],
                    other["end"],
                    stem,
                    stem_capitals,
                )
                found = _look_up(
                    whole, case, tokens, first, item, GAPPED, dictionary, matches, found
                )
                item = _next_item(text, tokens, item) if item - last < 4 * _LONGEST_SYMBOL else 0
        count = found
    return count


@kernel
def _ends(tokens: Array, last: int) -> bool:
    """Whether a symbol may end here, unlike "MCF" in "MCF-7" and "PM2" in "PM2.5"."""
    after, beyond = token_at(tokens, last + 1), token_at(tokens, last + 2)
    if after["gap"] == HYPHENATED:
        return not after["roles"] & _MARKERS or (
            beyond["gap"] == GLUED and after["roles"] & role.NUMBER == 0
        )
    decimal = (
        after["roles"] & role.STOP and beyond["gap"] == TOUCHING and beyond["roles"] & role.NUMBER
    )
    return bool(after["gap"] != GLUED and not decimal)


@kernel
def _next_item(text: Characters, tokens: Array, last: int) -> int:
    """The number or letter that stands for the next symbol of a list, or 0."""
    at = last + 1
    while at < min(len(tokens), last + 4) and tokens[at]["roles"] & _JOINS:
        at += 1
    if at in (last + 1, len(tokens)) or tokens[at]["gap"] == NEW_SENTENCE:
        return 0
    token = tokens[at]
    tied = token["gap"] == TOUCHING or text.kinds[text.codes[token["start"] - 1]] == HYPHEN
    alike = token["roles"] & tokens[last]["roles"] & _MARKERS
    return at if tied and alike and _ends(tokens, at) else 0


@kernel
def _look_up(
    key: np.uint64,
    capitals: int,
    tokens: Array,
    first: int,
    last: int,
    flags: int,
    dictionary: Dictionary,
    matches: Array,
    count: int,
) -> int:
    """Add a match for each gene that has a symbol, and give the new count."""
    tagged = tokens[first]["roles"] & _CAPITALS == role.ACRONYM and first == last
    start, end = bucket_of(dictionary.buckets, dictionary.sieve, key)
    for at in range(start, end):
        entry = dictionary.entries[at]
        recased = entry["written"] != capitals
        if (
            entry["key"] != key
            or not entry["flags"] & SYMBOL
            or (recased and entry["flags"] & CASED)
        ):
            continue
        if count < len(matches):
            match = matches[count]
            set_match(match, entry, first, last)
            match["flags"] |= flags
            if recased and tagged:
                match["flags"] |= DOUBTFUL  # "eGFR"
                match["needs"] &= NEIGHBOUR
            elif recased and capitals < 2:
                # With few capitals it looks like a word, a name or a unit.
                match["flags"] |= DOUBTFUL
        count += 1
    return count
