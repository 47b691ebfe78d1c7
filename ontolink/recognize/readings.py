"""Second readings of a passage: with an abbreviation spelt out, or a conjunct left out."""

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.matching import find_matches
from ontolink.recognize.tokens import GLUED, NEW_SENTENCE, SPACED


def match_readings(tokens: Array, readings: Array, dictionary: Dictionary) -> tuple[Array, Array]:
    """The matches that only a reading gives, and the row of `readings` that gave each.

    A reading is three runs of tokens, each a start and an end. The middle run, which may be empty,
    is read in place of whatever lies between the other two. A match must span that place."""
    sizes = (readings[:, 1::2] - readings[:, ::2]).ravel()
    offsets = np.cumsum(sizes) - sizes
    run = np.repeat(np.arange(len(sizes)), sizes)
    sources = (readings[:, ::2].ravel() - offsets)[run] + np.arange(len(run))
    reread = tokens.take(sources)
    reread["gap"][offsets[sizes > 0]] = SPACED
    reread["gap"][offsets[::3][offsets[::3] < len(reread)]] = NEW_SENTENCE
    matches = find_matches(reread, dictionary)

    reading = run[matches["first"]] // 3
    middle, right = offsets[1::3][reading], offsets[2::3][reading]
    replaced = right > middle
    spanning = (matches["first"] < middle + replaced) & (matches["last"] >= right - replaced)
    first, last = matches["first"], matches["last"]
    matches["first"] = np.where(first < middle, sources[first], readings[reading, 1])
    matches["last"] = np.where(last >= right, sources[last], readings[reading, 4] - 1)
    # A run may have been cut between a word's letters and its digits.
    for edge in matches["first"], (matches["last"] + 1) % len(tokens):
        spanning &= tokens["gap"][edge] != GLUED
    return matches.compress(spanning), reading[spanning]
