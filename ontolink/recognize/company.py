"""What the words beside a match say of it, as a hash table of pairs of words."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.ontology.categories import Category
from ontolink.recognize import wordlists
from ontolink.recognize.characters import characters
from ontolink.recognize.profiles import profile, words_of
from ontolink.recognize.tokens import tokenize
from ontolink.recognize.words import mix

PAIR = np.dtype([("key", "u8"), ("verdict", "u2")])
# A pair is a category and a word, which has these parts in its profile,
HEAD, LATE_HEAD, ADJECTIVE_HEAD, BRIDGE, SUFFIX, CUE = (1 << bit for bit in range(6))
# or two words, of which one is no mention, or is a mention although it usually is none.
NOT_LEFT, NOT_RIGHT, SAVES_LEFT = (1 << bit for bit in range(6, 9))
NO_VARIANT = 1 << 9
"""Two words that are no synonym, and no other form of a name."""
ANY = 1 << 31
"""In place of the second word: the first is usually no mention."""
ENZYME = ANY + 1
"""In place of a word: any enzyme."""
_SIZE = 1 << 14


def pair_table() -> Array:
    listed = list(_listed())
    words = sorted({word for *pair, _ in listed for word in pair if isinstance(word, str)})
    singulars = tokenize(characters(words))["singular"].tolist()
    hashes = dict(zip(words, singulars, strict=True)) | {"ase": ENZYME}
    verdicts: dict[int, int] = defaultdict(int)
    for *pair, verdict in listed:
        left, right = (hashes[each] if isinstance(each, str) else each for each in pair)
        verdicts[left << 32 | right] |= verdict
    table = np.zeros(_SIZE, PAIR)
    _fill(table, np.array(list(verdicts.items()), PAIR))
    return table


def _listed() -> Iterator[tuple[str | int, str | int, int]]:
    for category in Category:
        kind = profile(category)
        parts = (
            kind.heads,
            kind.late_heads,
            kind.adjective_heads,
            kind.bridges,
            kind.suffixes,
            kind.cues,
        )
        for verdict, lines in zip(
            (HEAD, LATE_HEAD, ADJECTIVE_HEAD, BRIDGE, SUFFIX, CUE), parts, strict=True
        ):
            yield from ((int(category), word, verdict) for word in words_of(lines))
    for pattern, other in wordlists.pairs("expressions"):
        match pattern.split():
            case "only", word, "_":
                yield from ((word, ANY, NOT_LEFT), (word, other, SAVES_LEFT))
            case "exactly", word, "_":
                yield word, other, NO_VARIANT
            case "_", word:
                yield other, word, NOT_RIGHT
            case word, "_":
                yield word, other, NOT_LEFT
            case _:
                raise ValueError(f"not an expression: {pattern}")


@kernel
def _fill(table: Array, pairs: Array) -> None:
    """Put each pair in the first free place from its own."""
    for pair in pairs:
        table[_place(table, pair["key"])] = pair


@kernel
def _place(table: Array, key: np.uint64) -> int:
    """Where a key is, or else would be put."""
    at = np.int64(mix(np.uint64(1), key) >> np.uint64(40)) & (_SIZE - 1)
    while table[at]["verdict"] and table[at]["key"] != key:
        at = (at + 1) & (_SIZE - 1)
    return int(at)


@kernel
def verdict(table: Array, left: int, right: int) -> int:
    """What is listed for a pair, or 0."""
    return int(
        np.int64(
            table[_place(table, np.uint64(left) << np.uint64(32) | np.uint64(right))]["verdict"]
        )
    )
