"""What each Unicode character is, and the plain letters that it stands for."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import starts_of

# The three kinds that continue a word come first, so that one comparison finds them.
LOWER, UPPER, INVISIBLE, DIGIT, GREEK, SYMBOL, SPACE, NEWLINE, HYPHEN, APOSTROPHE = range(1, 11)

_SPECIAL = {
    **dict.fromkeys("\n\v\f\x85\u2028\u2029", NEWLINE),
    **dict.fromkeys("-‐‑‒–−", HYPHEN),
    **dict.fromkeys("'’‘′ʼ´`", APOSTROPHE),
    **dict.fromkeys('"“”„_®™\u200b', SPACE),
}
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "[": "(", "]": ")"})
_CJK = 0x2E80  # the scripts from here on put no spaces between words

# Filled as characters are met. Threads that race here write the same values.
_KINDS = np.zeros(0x110000, np.uint8)
_FOLDS = np.zeros(0x110000, np.uint64)


class Characters(NamedTuple):
    """Texts laid end to end, each followed by a line break."""

    codes: Array
    starts: Array
    kinds: Array
    """By code point."""
    folds: Array
    """By code point: up to eight bytes of UTF-8, in lower case and without accents."""


def characters(texts: Sequence[str]) -> Characters:
    joined = "\n".join([*texts, "", "", ""])  # kernels look up to two characters ahead
    codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    rare = codes[codes > 127]
    _learn(np.unique(rare[_KINDS[rare] == 0]).tolist())
    sizes = np.fromiter(map(len, texts), np.int64, len(texts))
    return Characters(codes, starts_of(sizes + 1), _KINDS, _FOLDS)


def _learn(codes: Sequence[int]) -> None:
    for code in codes:
        kind, fold = _describe(chr(code))
        _FOLDS[code] = int.from_bytes(fold.encode(errors="replace")[:8], "little")
        _KINDS[code] = kind


def _describe(character: str) -> tuple[int, str]:
    if character in _SPECIAL:
        return _SPECIAL[character], "'"
    category = unicodedata.category(character)
    if category[0] == "M" or category == "Cf":
        return INVISIBLE, ""
    if category[0] == "Z" or category == "Cc":
        return SPACE, ""
    plain = unicodedata.normalize("NFKD", character)
    fold = "".join(c for c in plain.casefold() if not unicodedata.combining(c)) or character
    fold = fold.translate(_LIGATURES)
    name = unicodedata.name(fold[0], "").lower()
    if name.startswith("greek small letter"):
        return GREEK, name.split()[-1].replace("lamda", "lambda")
    if fold.isdigit():
        return DIGIT, fold
    if fold.isalpha() and ord(fold[0]) < _CJK:
        return (UPPER if plain[0].isupper() else LOWER), fold
    return SYMBOL, fold


_learn(range(128))
