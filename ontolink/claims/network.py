"""The learned model: an LSTM reads a sentence each way, and one hidden layer adds its facts.

`scripts/train_claims` writes the weights, and has the same network in PyTorch.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontolink.claims.passages import Passages
from ontolink.claims.words import Lexicon, lexicon
from ontolink.compute.compiled import Array, kernel

WEIGHTS = Path(__file__).with_name("weights.npz")
UP, DOWN, UP_BACK, DOWN_BACK, DENIED, UNSIGNED = range(6)
"""The outputs. The side that is named first acts in the first two, and the other in the next."""
OUTPUTS = 6
ZONES = 5
"""Before the two mentions, the first, between them, the second, and after them."""
_ONE, _HALF = np.float32(1), np.float32(0.5)


class Weights(NamedTuple):
    vectors: Array
    """By word."""
    inputs: Array
    """From a vector to the gates of both directions."""
    zones: Array
    """By direction and zone: the bias of the gates."""
    recurrent: Array
    """By direction: from the state to the gates."""
    hidden: Array
    """From the greatest states, those at the two mentions, and the facts."""
    hidden_bias: Array
    output: Array
    output_bias: Array


@cache
def trained() -> tuple[Lexicon, Weights]:
    with np.load(WEIGHTS) as saved:
        words = saved["words"].tobytes().decode().split("\n")
        weights = {name: saved[name].astype(np.float32) for name in Weights._fields}
        weights["vectors"] *= saved["scale"]
        return lexicon(words, saved["cues"]), Weights(**weights)


def chances(found: Passages, network: Weights) -> Array:
    """For each sentence, the chance of each output."""
    scores = _scores(found, network)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@kernel
def _scores(found: Passages, network: Weights) -> Array:
    """Each sentence is computed by itself, so its result does not depend on the others."""
    width = network.recurrent.shape[1]
    scores = np.empty((len(found.places), OUTPUTS), np.float32)
    projected = np.empty((len(network.vectors), 8 * width), np.float32)
    ready = np.zeros(len(network.vectors), np.bool_)
    summary, hidden = np.empty(len(network.hidden), np.float32), network.hidden_bias.copy()
    for number in range(len(found.places)):
        place = found.places[number]
        words = found.words[number, : place["size"]]
        for word in words:
            if not ready[word]:
                projected[word], ready[word] = 0, True
                _add_product(network.vectors[word], network.inputs, projected[word])
        for way in range(2):
            part = summary[3 * width * way :]
            _read(words, place["first"], place["second"], way, projected, network, part)
        for at in range(found.facts.shape[1]):
            summary[6 * width + at] = found.facts[number, at]
        for at in range(len(hidden)):
            hidden[at] = network.hidden_bias[at]
        _add_product(summary, network.hidden, hidden)
        for output in range(OUTPUTS):
            score = network.output_bias[output]
            for at in range(len(hidden)):
                score += max(hidden[at], 0) * network.output[at, output]
            scores[number, output] = score
    return scores


@kernel
def _read(
    words: Array, first: int, second: int, way: int, projected: Array, network: Weights, out: Array
) -> None:
    """Run the LSTM one way. `out` gets its greatest states, and those at the two mentions."""
    recurrent, zones = network.recurrent[way], network.zones[way]
    width = len(recurrent)
    gates = np.empty(4 * width, np.float32)
    state, cell = np.zeros(width, np.float32), np.zeros(width, np.float32)
    entry, forget, new, exit = gates.reshape(4, width)
    greatest, offset = out[:width], np.uint64(4 * width * way)
    greatest[:] = -1
    for step in range(len(words)):
        at = len(words) - 1 - step if way else step
        word = words[at]
        zone = int(at >= first) + int(at > first) + int(at >= second) + int(at > second)
        for gate in range(np.uint64(len(gates))):
            gates[gate] = projected[word, offset + gate] + zones[zone, gate]
        _add_product(state, recurrent, gates)
        # The weights of the three sigmoid gates are stored halved, so that tanh serves for all.
        for gate in range(len(gates)):
            gates[gate] = _tanh(gates[gate])
        for unit in range(width):
            kept = (_ONE + forget[unit]) * cell[unit]
            cell[unit] = _HALF * (kept + (_ONE + entry[unit]) * new[unit])
        for unit in range(width):
            state[unit] = _HALF * (_ONE + exit[unit]) * _tanh(cell[unit])
        for unit in range(width):
            greatest[unit] = max(greatest[unit], state[unit])
        if at in (first, second):
            for unit in range(width):
                out[(1 + int(at == second)) * width + unit] = state[unit]


@kernel
def _add_product(vector: Array, matrix: Array, out: Array) -> None:
    """`out += vector @ matrix`. Taking four rows at a time spares most of the writes to `out`."""
    whole = len(vector) // 4 * 4
    for row in range(0, whole, 4):
        a, b, c, d = vector[row], vector[row + 1], vector[row + 2], vector[row + 3]
        if a or b or c or d:
            for at in range(len(out)):
                upper = a * matrix[row, at] + b * matrix[row + 1, at]
                out[at] += upper + (c * matrix[row + 2, at] + d * matrix[row + 3, at])
    for row in range(whole, len(vector)):
        for at in range(len(out)):
            out[at] += vector[row] * matrix[row, at]


@kernel
def _tanh(x: np.float32) -> np.float32:
    """A Padé approximant, within 0.0002. Unlike the library's, it is computed many at a time."""
    x = min(max(x, np.float32(-4.97)), np.float32(4.97))
    square = x * x
    above = ((square + np.float32(378)) * square + np.float32(17325)) * square + np.float32(135135)
    below = (np.float32(28) * square + np.float32(3150)) * square + np.float32(62370)
    return x * above / (below * square + np.float32(135135))
