"""How a name and a run of text are compared. A phrase's key is the sum of its words' roots, so
word order and "of the" do not change it. The rest of its signature then tells "carcinoma of the
lung", which is "lung carcinoma", from "binding protein", which is not "protein binding"."""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.characters import SPACE, UPPER
from ontolink.recognize.words import mix

LONGEST_NAME = 60  # tokens
NO_LETTERS = np.uint64(2)
_MARKER = role.NUMBER | role.LETTER | role.PUNCTUATION


class Signature(NamedTuple):
    order: np.uint32
    """The roots, in order."""
    head: np.uint32
    """The root of the noun that the other words qualify."""
    forms: np.uint32
    """The singulars, in any order."""
    written: np.uint32
    """The exact letters and their case."""
    linked: bool
    rigid: bool
    """Whether it has several numbers, letters or marks, whose order carries meaning."""


@kernel
def is_silent(roles: int, roles_before: int) -> bool:
    """Whether a word inside a phrase is left out of its key."""
    return bool(roles & role.LINK or (roles & role.ARTICLE and roles_before & role.LEADS_PHRASE))


@kernel
def extend(key: np.uint64, clause: np.uint64, token: np.void) -> tuple[np.uint64, np.uint64]:
    """Add a word. It is tied to the preposition before it, so "A to B" is not "B to A"."""
    if token["roles"] & (role.PREPOSITION | role.AND | role.OR):
        clause = token["root"]
    return key + mix(clause + np.uint64(1), token["root"]), clause


@kernel
def signature(tokens: Array, first: int, last: int) -> Signature:
    """The signature of the tokens from `first` to `last`, inclusive."""
    order = forms = written = np.uint64(0)
    head = tokens[first]["root"]
    headed = linked = False
    markers = 0
    for at in range(first, last + 1):
        token, roles = tokens[at], tokens[at]["roles"]
        written = mix(written, np.uint64(token["written"]))
        if at > first and is_silent(roles, tokens[at - 1]["roles"]):
            headed = linked = True
            continue
        order = mix(order, token["root"])
        forms += np.uint64(token["singular"])
        numbered = roles & role.NUMBER and at > first and tokens[at - 1]["roles"] & role.LETTER
        markers += roles & _MARKER != 0 and not numbered  # "A1" is one
        headed |= roles & role.PREPOSITION != 0
        if not (headed or roles & (_MARKER | role.CLASSIFIER)):
            head = token["root"]
    return Signature(
        np.uint32(order), np.uint32(head), np.uint32(forms), np.uint32(written), linked, markers > 1
    )


@kernel
def spell(
    codes: Array, kinds: Array, folds: Array, start: int, end: int, key: np.uint64, capitals: int
) -> tuple[np.uint64, int]:
    """Add characters to a symbol's key, which starts as `NO_LETTERS`, and count its capitals."""
    for at in range(start, end):
        kind, fold = kinds[codes[at]], folds[codes[at]]
        capitals += kind == UPPER
        while fold and kind < SPACE:
            key, fold = mix(key, fold & np.uint64(255)), fold >> np.uint64(8)
    return key, capitals
