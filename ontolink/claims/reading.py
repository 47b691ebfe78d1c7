"""From pairs in documents to each document's claim."""

from collections.abc import Sequence

import numpy as np

from ontolink.claims.claim import ASSOCIATED, CLAIM, NEITHER, NO_EFFECT, OBJECT, SUBJECT
from ontolink.claims.network import DENIED, DOWN, UNSIGNED, UP, UP_BACK, chances, trained
from ontolink.claims.passages import passages
from ontolink.claims.sides import implied_sides
from ontolink.claims.words import READ_FIELDS
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.compute.workers import HERE, Workers, in_order
from ontolink.corpus.document import Document

THRESHOLD = 0.6
"""The network's least chance for any claim but `associated`."""
_SLOPE, _SHIFT = 0.68, -0.47
"""The network is too sure. These turn its log odds into those of agreeing with people's labels."""
_CHARACTERS_AT_ONCE = 2_000_000
_PAIR_CHARACTERS = 100  # a pair takes the memory of about so much text


def read_claims(
    documents: Sequence[Document],
    rows: Array,
    subjects: Ragged,
    objects: Ragged,
    subject_categories: Array,
    object_categories: Array,
    pool: Workers = HERE,
) -> Array:
    """A `CLAIM` for each pair. Pair `i` is sought in `documents[rows[i]]`, between the mentions in
    row `i` of `subjects` and of `objects`, each in the order of the text. Without a sentence to
    go by, it is `associated` with a confidence of 0."""
    claims = np.zeros(len(rows), CLAIM)
    claims["kind"] = ASSOCIATED
    categories = np.column_stack([subject_categories, object_categories])
    # The text of the other pairs is never touched.
    readable = _sharing(subjects, objects) | (implied_sides(subjects, objects, categories) > 0)
    portions = _portions(documents, rows, np.flatnonzero(readable))

    def tasks(pairs: Array) -> tuple[object, ...]:
        wanted, places = np.unique(rows[pairs], return_inverse=True)
        chosen = [documents[row] for row in wanted.tolist()]
        return chosen, places, subjects.take(pairs), objects.take(pairs), categories[pairs]

    started = (pool.submit(_read, *tasks(pairs)) for pairs in portions)
    for pairs, (read, found) in zip(portions, in_order(started, 2 * pool.threads), strict=True):
        claims[pairs[read]] = found
    return claims


def _sharing(subjects: Ragged, objects: Ragged) -> Array:
    """Whether the sides of each pair share a sentence."""

    def sentences(side: Ragged) -> Array:
        field, sentence = side.values["field"].astype(np.int64), side.values["sentence"]
        keys = side.owners().astype(np.int64) << 24 | field << 16 | sentence
        return np.asarray(keys[field < READ_FIELDS])

    ones, twos = sentences(subjects), np.append(sentences(objects), np.iinfo(np.int64).max)
    shared = ones[twos[np.searchsorted(twos, ones)] == ones]
    return np.bincount(shared >> 24, minlength=len(subjects.starts) - 1) > 0


def _portions(documents: Sequence[Document], rows: Array, pairs: Array) -> list[Array]:
    """The pairs by document, in portions that bound the memory."""
    if not len(pairs):
        return []
    pairs = pairs[np.argsort(rows[pairs], kind="stable")]
    wanted, firsts = np.unique(rows[pairs], return_index=True)
    weights = np.full(len(pairs), _PAIR_CHARACTERS)
    weights[firsts] += [len(documents[row].text) for row in wanted.tolist()]
    portion = np.cumsum(weights) // _CHARACTERS_AT_ONCE
    return np.split(pairs, np.flatnonzero(np.diff(portion)) + 1)


def _read(
    documents: list[Document], rows: Array, subjects: Ragged, objects: Ragged, categories: Array
) -> tuple[Array, Array]:
    known, network = trained()
    found = passages(documents, rows, subjects, objects, categories, known)
    pairs, claims = strongest(found.places, chances(found, network), THRESHOLD)
    stated = claims["kind"] != ASSOCIATED
    chance = np.minimum(claims["confidence"][stated], 0.999)
    odds = np.exp(_SHIFT) * (chance / (1 - chance)) ** _SLOPE
    claims["confidence"][stated] = odds / (1 + odds)
    return pairs, claims


def strongest(places: Array, outputs: Array, threshold: float) -> tuple[Array, Array]:
    """The pairs that have a sentence, and for each the claim of the one that is surest."""
    signs = outputs[:, UP : DOWN + 1] + outputs[:, UP_BACK:DENIED]
    kinds = np.column_stack([signs, outputs[:, DENIED]])
    order = np.lexsort((-kinds.max(axis=1), places["pair"]))
    best = order[np.diff(places["pair"][order], prepend=-1) > 0]
    places, outputs, kinds = places[best], outputs[best], kinds[best]
    kind, confidence, each = kinds.argmax(axis=1), kinds.max(axis=1), np.arange(len(best))
    sure = confidence >= threshold
    leads = 2 * outputs[each, kind] >= confidence
    actor = np.where(leads, places["leader"], SUBJECT + OBJECT - places["leader"])
    claims = np.zeros(len(best), CLAIM)
    claims["kind"] = np.where(sure, kind, ASSOCIATED)
    claims["actor"] = np.where(sure & (kind != NO_EFFECT), actor, NEITHER)
    claims["confidence"] = np.where(sure, confidence, outputs[:, UNSIGNED])
    for name in "field", "start", "end":
        claims[name] = places[name]
    about_both = sure | ~places["implied"]
    return places["pair"][about_both], claims[about_both]
