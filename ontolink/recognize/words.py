"""A word reduced to three hashes: its spelling, its singular, and its root."""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import english, grammar
from ontolink.recognize.grammar import ACRONYM, CAPITAL, FUNCTION, LETTER, PLURAL

WORD = np.dtype(
    [
        ("written", "u8"),  # as it stands, case included
        ("spelling", "u8"),  # "Tumours" is "tumors"
        ("singular", "u8"),  # ... is "tumor"
        ("root", "u8"),  # ... is "neoplastic"; too loose for a word alone
        ("roles", "u8"),
    ]
)
LONGEST_WORD = 200
_SPELLING, _PLURALS, _IRREGULAR, _DERIVATIONS, _ENDINGS, _ROLES = range(6)
_PRIME = np.uint64(0x9E3779B97F4A7C15)


class Rules(NamedTuple):
    """Tries over reversed bytes, whose first nodes are the roots of the tables above."""

    children: Array
    values: Array
    """By node: the fewest letters before the match (-1 where no rule ends), then the roles or the
    length of the replacement, then its bytes."""


def _compile() -> Rules:
    irregular = " ".join([english.IRREGULAR_PLURALS, english.ADJECTIVES, english.EQUIVALENTS])
    rewrites = {
        _SPELLING: english.rules(english.SPELLING),
        _PLURALS: english.rules(english.PLURALS),
        _IRREGULAR: [(f"^{form}$", f"^{word}$", 0) for word, form in english.pairs(irregular)],
        _DERIVATIONS: english.rules(english.DERIVATIONS),
        _ENDINGS: english.rules(english.ENDINGS),
    }
    rows = [
        (table, old, [least, len(new), *new.encode()])
        for table, rules in rewrites.items()
        for old, new, least in rules
    ]
    for words, start, least in (grammar.WORDS | grammar.SYMBOLS, "^", 0), (grammar.SUFFIXES, "", 3):
        rows += [
            (_ROLES, f"{start}{word}$", [least, roles])
            for roles, listed in words.items()
            for word in listed.split()
        ]
    nodes: dict[tuple[int, int], int] = {}
    ends = {}
    for node, pattern, value in rows:
        for byte in reversed(pattern.encode()):
            node = nodes.setdefault((node, byte), len(nodes) + _ROLES + 1)
        ends[node] = value
    size = len(nodes) + _ROLES + 1
    children, values = np.zeros((size, 256), np.int16), np.full((size, 24), -1, np.int32)
    children[tuple(np.transpose(list(nodes)))] = list(nodes.values())
    for node, value in ends.items():
        values[node, : len(value)] = value
    return Rules(children, values)


RULES = _compile()


@kernel
def mix(state: np.uint64, value: np.uint64) -> np.uint64:
    state = (state ^ value) * _PRIME
    return state ^ (state >> np.uint64(29))


@kernel
def analyse(rules: Rules, letters: Array, size: int, case: int, word: np.void) -> None:
    """Fill in `word` from `letters[:size]`, which has its anchors and is overwritten."""
    rule, _ = _longest_rule(rules, _ROLES, letters, size)
    roles = case | (rules.values[rule, 1] if rule else 0)
    if case & ACRONYM and not roles & LETTER:
        roles = case  # "NO" and "OR" are not the small words
    elif case & CAPITAL and size == 3:
        roles = case | LETTER
    end = size
    while end > 1:
        size, end = _rewrite(rules, _SPELLING, letters, size, end)
    word["spelling"] = _hash(letters, size)
    for table in range(_PLURALS, _ROLES):
        size, _ = _rewrite(rules, table, letters, size, size)
        if table == _PLURALS:
            word["singular"] = _hash(letters, size)
    word["root"] = _hash(letters, size) + np.uint64(roles & FUNCTION if size > 3 else 0)
    word["roles"] = roles | (PLURAL if word["singular"] != word["spelling"] else 0)


@kernel
def _longest_rule(rules: Rules, table: int, letters: Array, end: int) -> tuple[int, int]:
    """The node of the longest rule that ends at `end`, or 0, and where it starts."""
    node, rule, start = table, 0, end - 1
    for at in range(end - 1, -1, -1):
        node = rules.children[node, letters[at]]
        if not node:
            break
        if 0 <= rules.values[node, 0] <= max(at - 1, 0):
            rule, start = node, at
    return rule, start


@kernel
def _rewrite(rules: Rules, table: int, letters: Array, size: int, end: int) -> tuple[int, int]:
    """Apply a rule at `end`, in place. Gives the new size and the end of what is still unread."""
    rule, start = _longest_rule(rules, table, letters, end)
    if not rule:
        return size, start
    length = rules.values[rule, 1]
    for at in range(length):
        letters[start + at] = rules.values[rule, 2 + at]
    # Only rules for a word's end make it longer, so the rest always moves to the left.
    for at in range(size - end):
        letters[start + length + at] = letters[end + at]
    return start + length + size - end, start


@kernel
def _hash(letters: Array, size: int) -> np.uint64:
    state = _PRIME
    for at in range(size):
        state = mix(state, np.uint64(letters[at]))
    return state
