"""Every run of tokens that fits a name in the dictionary."""

import numpy as np

from ontolink.compiled import Array, kernel
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.grammar import (
    ACRONYM,
    ACTING,
    ARTICLE,
    CLOSE,
    FUNCTION,
    LETTER,
    NAMING,
    NUMBER,
    PLURAL,
    PUNCTUATION,
    SUBSTITUENT,
    VERBAL,
)
from ontolink.recognize.labels import BLOCKED, CASED, FINDING
from ontolink.recognize.signatures import LONGEST_NAME, extend, is_silent, signature
from ontolink.recognize.tokens import GLUED, HYPHENATED, NEW_SENTENCE, SPACED, TOUCHING

MATCH = np.dtype(
    [
        ("first", "i4"),  # tokens, both inclusive
        ("last", "i4"),
        ("term", "i4"),
        ("ontology", "u2"),
        ("rank", "u1"),  # lower is better
        ("flags", "u1"),
    ]
)
GAPPED = 16  # a flag beside those of labels: the match skips a conjunct

_OTHER_ORDER, _OTHER_FORM = 8, 24  # added to a label's rank
_LONGEST_ACRONYM = 4


def find_matches(tokens: Array, dictionary: Dictionary) -> Array:
    """In order of their first token."""
    room = len(tokens)
    while True:
        matches = np.empty(room, MATCH)
        count = _scan(tokens, dictionary, matches)
        if count <= room:
            return matches[:count]
        room = count


@kernel
def _scan(tokens: Array, dictionary: Dictionary, matches: Array) -> int:
    """Fill `matches` as far as there is room, and count them all."""
    entries, buckets, sieve, reach = dictionary
    count = 0
    for first in range(len(tokens)):
        if tokens[first]["gap"] == GLUED:
            continue
        key = clause = np.uint64(0)
        words, most = 0, LONGEST_NAME
        for last in range(first, min(first + LONGEST_NAME, len(tokens))):
            token = tokens[last]
            if last > first:
                if token["gap"] == NEW_SENTENCE:
                    break
                if is_silent(token["roles"], tokens[last - 1]["roles"]):
                    continue
            words, most = words + 1, min(most, reach[token["root"] & np.uint64(len(reach) - 1)])
            if words > most:
                break
            key, clause = extend(key, clause, token)
            sought = token["spelling"] if last == first else key
            bit = np.int64(sought & np.uint64(8 * len(sieve) - 1))
            if not sieve[bit >> 3] >> (bit & 7) & 1 or _is_fragment(tokens, first, last):
                continue
            phrase = signature(tokens, first, last)
            bucket = bit & (len(buckets) - 2)
            for at in range(buckets[bucket], buckets[bucket + 1]):
                entry = entries[at]
                if entry["key"] != sought:
                    continue
                rank, flags = np.int64(entry["rank"]), np.int64(entry["flags"])
                reordered, reformed = entry["order"] != phrase.order, entry["forms"] != phrase.forms
                if flags & CASED:
                    fits = entry["written"] == phrase.written
                elif flags & BLOCKED:
                    fits = not (reordered or reformed)
                elif first == last:
                    fits = not _is_acronym(tokens, first)
                elif reordered and phrase.rigid:
                    fits = False
                elif entry["head"] == phrase.head:
                    fits = not (
                        phrase.linked and (reordered or reformed) and _runs_on(tokens, last)
                    )
                else:
                    # The head may move only as a word changes class: "thumb hypoplasia".
                    participle = tokens[first]["roles"] & VERBAL and not phrase.linked
                    fits = reformed and (flags & FINDING or participle) != 0
                    fits = fits and not (reordered and _runs_on(tokens, last))
                if fits and count < len(matches):
                    match = matches[count]
                    match["first"], match["last"] = first, last
                    match["term"], match["ontology"] = entry["term"], entry["ontology"]
                    match["rank"] = rank + _OTHER_ORDER * reordered + _OTHER_FORM * reformed
                    match["flags"] = flags
                count += fits
    return count


@kernel
def _is_fragment(tokens: Array, first: int, last: int) -> bool:
    """Whether the tokens are only part of a word, or of a chemical name."""
    if last + 1 < len(tokens) and tokens[last + 1]["gap"] == GLUED:
        return True
    if first == last and tokens[first]["roles"] & (SUBSTITUENT | LETTER | FUNCTION):
        return True
    if tokens[first]["roles"] & ARTICLE:
        return True
    for at in range(last + 1, min(last + 5, len(tokens))):
        if tokens[at]["gap"] == NEW_SENTENCE or not tokens[at]["roles"] & (NAMING | ACTING):
            break
        if tokens[at]["roles"] & NAMING:
            return True  # "tumor necrosis factor"
    if last + 2 < len(tokens):
        after, beyond = tokens[last + 1], tokens[last + 2]
        if (
            after["roles"] & NUMBER
            and after["gap"] == HYPHENATED
            and tokens[last]["roles"] & LETTER
        ):
            return True  # "type A-1"
        if after["roles"] & NUMBER and after["gap"] == HYPHENATED and beyond["gap"] < SPACED:
            return not beyond["roles"] & (PUNCTUATION | VERBAL)  # "glucose-6-phosphate"
        touched = after["gap"] == TOUCHING and beyond["gap"] == TOUCHING
        if touched and after["roles"] & CLOSE and not beyond["roles"] & PUNCTUATION:
            return True  # "tris(ethyl)amine"
    gap = tokens[first]["gap"]
    if gap == HYPHENATED:
        return bool(tokens[first - 1]["roles"] & (NUMBER | SUBSTITUENT))
    return bool(gap == TOUCHING and tokens[first - 1]["roles"] & CLOSE)


@kernel
def _is_acronym(tokens: Array, at: int) -> bool:
    """Whether a short word is in capitals, other than in a heading that is all capitals."""
    token = tokens[at]
    if not token["roles"] & ACRONYM or token["end"] - token["start"] > _LONGEST_ACRONYM:
        return False
    for near in range(max(at - 2, 0), min(at + 3, len(tokens))):
        other = tokens[near]
        long = other["end"] - other["start"] > _LONGEST_ACRONYM + 1
        if long and other["roles"] & ACRONYM and other["text"] == token["text"]:
            return False
    return True


@kernel
def _runs_on(tokens: Array, last: int) -> bool:
    """Whether the last noun only qualifies the next, as in "growth of lung tumours"."""
    if last + 1 == len(tokens) or tokens[last]["roles"] & PLURAL:
        return False
    after = tokens[last + 1]
    if after["gap"] == HYPHENATED:
        return True
    return bool(after["gap"] == SPACED and not after["roles"] & (FUNCTION | PUNCTUATION | VERBAL))
