"""Second readings of a passage: with an abbreviation spelt out, or a conjunct left out."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.matching import find_matches
from ontolink.recognize.tokens import GLUED, NEW_SENTENCE, SPACED

_RUNS = "left", "middle", "right"
READING = np.dtype([(f"{run}{edge}", "i8") for run in _RUNS for edge in ("", "_end")])
"""Three runs of tokens, such as `left` to `left_end`. The middle run, which may be empty, is read
in place of whatever lies between the other two."""
Run = tuple[int, int]
NOTHING = 0, 0


@kernel
def set_reading(reading: np.void, left: Run, middle: Run, right: Run) -> None:
    """Fill in a `READING`."""
    reading["left"], reading["left_end"] = left
    reading["middle"], reading["middle_end"] = middle
    reading["right"], reading["right_end"] = right


def match_readings(tokens: Array, readings: Array, dictionary: Dictionary) -> tuple[Array, Array]:
    """The matches that span the place of a reading's middle, and the reading that gave each."""
    starts, ends = readings.view(np.int64).reshape(-1, 2).T  # of each run in turn
    sizes = ends - starts
    offsets = np.cumsum(sizes) - sizes
    run = np.repeat(np.arange(len(sizes)), sizes)
    sources = (starts - offsets)[run] + np.arange(len(run))
    lefts, middles, rights = offsets.reshape(-1, len(_RUNS)).T
    reread = tokens.take(sources)
    reread["gap"][offsets[sizes > 0]] = SPACED
    reread["gap"][lefts[lefts < len(reread)]] = NEW_SENTENCE
    # Only a match that starts in the left run, or with the middle one, can span that place.
    allowed = run % len(_RUNS) == 0
    allowed[middles[rights > middles]] = True
    matches = find_matches(reread, dictionary, allowed)

    first, last = matches["first"], matches["last"]
    reading = run[first] // len(_RUNS)
    middle, right = middles[reading], rights[reading]
    replaced = right > middle
    spanning = last >= right - replaced
    matches["first"] = np.where(first < middle, sources[first], readings["left_end"][reading])
    matches["last"] = np.where(last >= right, sources[last], readings["right"][reading] - 1)
    # A run may have been cut between a word's letters and its digits.
    for edge in matches["first"], (matches["last"] + 1) % len(tokens):
        spanning &= tokens["gap"][edge] != GLUED
    return matches.compress(spanning), reading[spanning]
