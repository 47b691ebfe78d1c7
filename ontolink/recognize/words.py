"""A word reduced to three hashes: its spelling, its singular, and its root."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role, wordlists

WORD = np.dtype(
    [
        ("written", "u8"),  # as it stands, case included
        ("spelling", "u8"),  # "Tumours" is "tumors"
        ("singular", "u8"),  # ... is "tumor"
        ("root", "u8"),  # ... is "neoplastic"; too loose for a word alone
        ("roles", "i8"),
    ]
)
_LONGEST_REPLACEMENT = 20
_RULE = np.dtype(
    [
        ("least", "i4"),  # letters that must precede the match
        ("roles", "i8"),
        ("size", "i4"),  # of the replacement
        ("replacement", "u1", _LONGEST_REPLACEMENT),
    ]
)
LONGEST_WORD = 200
_SPELLING, _PLURALS, _IRREGULAR, _DERIVATIONS, _ENDINGS, _ROLES, _FIELDS = range(7)
_PRIME = np.uint64(0x9E3779B97F4A7C15)


class Rules(NamedTuple):
    """Tries over reversed bytes, whose first nodes are the roots of the tables above."""

    children: Array
    ends: Array
    """By node: the `_RULE` that ends there. Where none does, `least` is -1."""


def _listed_rules() -> Iterator[tuple[int, str, str, int, int]]:
    """Each rule's table, old and new letters, `least` and roles."""
    lists = {
        _SPELLING: "spelling",
        _PLURALS: "plurals",
        _DERIVATIONS: "derivations",
        _ENDINGS: "endings",
    }
    for table, name in lists.items():
        for rule in wordlists.words(name):
            old, new, least = re.split("[>:]", rule)
            yield table, old, new, int(least), 0
    for name in "irregular_plurals", "adjectives", "equivalents":
        for word, form in wordlists.pairs(name):
            yield _IRREGULAR, f"^{form}$", f"^{word}$", 0, 0
    for table, name, endings in (_ROLES, "roles", [""]), (_FIELDS, "fields", ["", "s"]):
        for (names, word), ending in product(wordlists.pairs(name), endings):
            roles = sum(getattr(role, name) for name in names.split())
            if word.startswith("*"):
                yield table, f"{word[1:]}{ending}$", "", 3, roles
            else:
                yield table, f"^{word}{ending}$", "", 0, roles


def _compile() -> Rules:
    rules = list(_listed_rules())
    size = _FIELDS + 1 + sum(len(old) for _, old, *_ in rules)
    children, ends, used = np.zeros((size, 256), np.int16), np.zeros(size, _RULE), _FIELDS + 1
    ends["least"] = -1
    for node, old, new, least, roles in rules:
        for byte in reversed(old.encode()):
            if not children[node, byte]:
                children[node, byte], used = used, used + 1
            node = children[node, byte]
        if old.startswith("^") and roles >> role.FIELD_SHIFT:
            roles |= int(ends[node]["roles"])  # a word may show several fields
        ends[node] = least, roles, len(new), list(new.encode().ljust(_LONGEST_REPLACEMENT))
    return Rules(children[:used], ends[:used])


RULES = _compile()


@kernel
def mix(state: np.uint64, value: np.uint64) -> np.uint64:
    """Add a value to a hash. The order of the values matters."""
    state = (state ^ value) * _PRIME
    return state ^ (state >> np.uint64(29))


@kernel
def analyse(rules: Rules, letters: Array, size: int, case: int, word: np.void) -> None:
    """Fill in `word` from `letters[:size]`, which has its anchors and is overwritten."""
    rule, _ = _longest_rule(rules, _ROLES, letters, size)
    roles = case | rules.ends[rule]["roles"]
    if case & role.ACRONYM and not roles & role.LETTER:
        roles = case  # "NO" and "OR" are not the small words
    elif case & role.CAPITAL and size == 3:
        roles = case | role.LETTER
    rule, _ = _longest_rule(rules, _FIELDS, letters, size)
    roles |= rules.ends[rule]["roles"]
    end = size
    while end > 1:
        size, end = _rewrite(rules, _SPELLING, letters, size, end)
    word["spelling"] = _hash(letters, size)
    for table in range(_PLURALS, _ROLES):
        size, _ = _rewrite(rules, table, letters, size, size)
        if table == _PLURALS:
            word["singular"] = _hash(letters, size)
    word["root"] = _hash(letters, size) + np.uint64(roles & role.FUNCTION if size > 3 else 0)
    word["roles"] = roles | (role.PLURAL if word["singular"] != word["spelling"] else 0)


@kernel
def _longest_rule(rules: Rules, table: int, letters: Array, end: int) -> tuple[int, int]:
    """The node of the longest rule that ends at `end`, or 0, and where it starts."""
    node, rule, start = table, 0, end - 1
    for at in range(end - 1, -1, -1):
        node = rules.children[node, letters[at]]
        if not node:
            break
        if 0 <= rules.ends[node]["least"] <= max(at - 1, 0):
            rule, start = node, at
    return rule, start


@kernel
def _rewrite(rules: Rules, table: int, letters: Array, size: int, end: int) -> tuple[int, int]:
    """Apply a rule at `end`, in place. Gives the new size and the end of what is still unread."""
    rule, start = _longest_rule(rules, table, letters, end)
    if not rule:
        return size, start
    length = rules.ends[rule]["size"]
    for at in range(length):
        letters[start + at] = rules.ends[rule]["replacement"][at]
    # Only rules for a word's end make it longer, so the rest always moves to the left.
    for at in range(size - end):
        letters[start + length + at] = letters[end + at]
    return start + length + size - end, start


@kernel
def _hash(letters: Array, size: int) -> np.uint64:
    """The hash of `letters[:size]`."""
    state = _PRIME
    for at in range(size):
        state = mix(state, np.uint64(letters[at]))
    return state
