"""The lexicon: common words, their cues, and vectors learned from their neighbours in a corpus."""

from collections import Counter
from collections.abc import Sequence
from fnmatch import filter as matching
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ontolink.claims.words import FIRST_WORD, KNOCKOUT, as_text, lexicon, word_keys
from ontolink.compute.compiled import Array
from ontolink.corpus.document import Document
from ontolink.recognize import role
from ontolink.recognize.characters import characters
from ontolink.recognize.tokens import tokenize

WORDS, CONTEXTS, DIMENSIONS = 14_000, 3_000, 96
_STEPS = -2, -1, 1, 2
_AT_ONCE = 5_000


class Learned(NamedTuple):
    words: list[str]
    cues: Array
    vectors: Array


def learn_words(corpus: Sequence[Document]) -> Learned:
    words = _commonest(corpus[::4])
    cues = np.zeros(FIRST_WORD + len(words), np.uint32)
    known = lexicon(words, cues)
    lines = Path(__file__).with_name("cues.txt").read_text("utf-8").splitlines()
    classes = dict(line.split(": ") for line in lines if not line.startswith("#"))
    lower = [word.lower() for word in words]
    for bit, (name, patterns) in enumerate(classes.items()):
        members = {word for pattern in patterns.split() for word in matching(lower, pattern)}
        cues[FIRST_WORD:] |= np.isin(lower, list(members)).astype(np.uint32) << bit
        cues[KNOCKOUT] |= (name == "loss") << bit

    counts = sparse.csr_array((len(cues), CONTEXTS * len(_STEPS)), dtype=np.float32)
    for first in range(0, len(corpus), _AT_ONCE):
        text = as_text(corpus[first : first + _AT_ONCE], known).words.astype(np.int32)
        for number, step in enumerate(_STEPS):
            near = np.roll(text, -step)
            cells = text[near < CONTEXTS], near[near < CONTEXTS] + number * CONTEXTS
            counts += sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), counts.shape)
    return Learned(words, cues, _factors(counts.tocoo()))


def _commonest(corpus: Sequence[Document]) -> list[str]:
    """Each word in its commonest spelling."""
    spellings: Counter[str] = Counter()
    for first in range(0, len(corpus), _AT_ONCE):
        text = characters([each.text for each in corpus[first : first + _AT_ONCE]])
        tokens, joined = tokenize(text), text.codes.tobytes().decode("utf-32-le", "replace")
        tokens = tokens[tokens["roles"] & role.NUMBER == 0]
        _, firsts, counts = np.unique(tokens["written"], return_index=True, return_counts=True)
        for (start, end), count in zip(tokens[firsts][["start", "end"]], counts, strict=True):
            spellings[joined[start:end]] += count
    written = [word for word, _ in spellings.most_common(4 * WORDS)]
    tokens = tokenize(characters(written))
    names, totals = {}, Counter()
    for key, number in zip(word_keys(tokens).tolist(), tokens["text"].tolist(), strict=True):
        names.setdefault(key, written[number])
        totals[key] += spellings[written[number]]
    return [names[key] for key, _ in totals.most_common(WORDS)]


def _factors(counts: sparse.coo_array) -> Array:
    """The singular vectors of positive pointwise mutual information (Levy and others, 2015)."""
    rows, columns = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    expected = rows[counts.row] * columns[counts.col] / columns.sum()
    counts.data = np.maximum(np.log(counts.data / expected), 0)
    counts.eliminate_zeros()
    left, values, _ = randomized_svd(counts.tocsr(), DIMENSIONS, n_iter=3, random_state=0)
    vectors = left * np.sqrt(values)
    vectors -= vectors.mean(axis=0)
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
