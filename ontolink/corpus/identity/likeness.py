"""Whether two titles, or two texts, say the same."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

_WORD = re.compile(r"\w+")
_NOT_A_WORD = re.compile(r"\W+")
_ASCII_MARKS = bytes(code for code in range(128) if _NOT_A_WORD.match(chr(code)))
_SIGN = re.compile(r"(?<=\w)[+−-](?!\w)")
_NEARLY_ALL = 0.9
"""Exports differ in section labels, copyright lines and symbols."""
_FEWEST_TO_DIFFER = 40
"""In a shorter text, one word can be the whole difference between two papers."""


def letters(text: str) -> str:
    """Without what exports spell differently: case, accents, spaces and punctuation."""
    if text.isascii():  # Several times as fast, and every title goes through here.
        return text.encode().translate(None, _ASCII_MARKS).decode().lower()
    return _NOT_A_WORD.sub("", unicodedata.normalize("NFKD", text)).casefold()


def same_title(one: str, other: str) -> bool:
    """CD4+ cells are not CD4- cells, though one export may have lost the sign."""
    signs = [[sign == "+" for sign in _SIGN.findall(title)] for title in (one, other)]
    return letters(one) == letters(other) and (signs[0] == signs[1] or not all(signs))


@lru_cache(maxsize=256)
def word_pairs(text: str) -> frozenset[tuple[str, str]]:
    words = _WORD.findall(text.casefold())
    return frozenset(pairwise(words * 2 if len(words) == 1 else words))


def overlap(one: str, other: str) -> float:
    """The share of the shorter text that the longer has too."""
    shorter, longer = sorted(map(word_pairs, (one, other)), key=len)
    return len(shorter & longer) / len(shorter) if shorter else 0.0


def same_text(one: str, other: str) -> bool:
    """Whether one is the other, or a part of it, as an abstract is of its full text."""
    if one == other:
        return bool(one)
    is_long = min(len(word_pairs(one)), len(word_pairs(other))) >= _FEWEST_TO_DIFFER
    return overlap(one, other) >= (_NEARLY_ALL if is_long else 1)
