"""What every source of labels is turned into."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.claims.claim import OBJECT
from ontolink.claims.network import DENIED, DOWN, DOWN_BACK, OUTPUTS, UNSIGNED, UP, UP_BACK
from ontolink.claims.passages import Passages, passages
from ontolink.claims.words import Lexicon
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, starts_of
from ontolink.corpus.document import Document
from ontolink.recognize import MENTION

Span = tuple[int, int, int]
"""A field, a start and an end."""
ANY = tuple(range(OUTPUTS))
NO_SIGN = DENIED, UNSIGNED
TURNED = [UP_BACK, DOWN_BACK, UP, DOWN, DENIED, UNSIGNED]


class Example(NamedTuple):
    """Labels are outputs of the network, as if the subject were named first."""

    source: str
    document: Document
    subject: list[Span]
    object: list[Span]
    categories: tuple[int, int]
    right: tuple[int, ...]
    """One of these holds. Most sets do not say which side acts, or whether an effect is denied."""
    only: Span | None = None
    """The label is for the sentence that holds this span, and not for the whole document."""


class Encoded(NamedTuple):
    """A row for each sentence, with the labels turned to its order."""

    passages: Passages
    right: Array


def encode(examples: Sequence[Example], known: Lexicon) -> Encoded:
    numbers: dict[int, int] = {}
    rows = np.array([numbers.setdefault(id(each.document), len(numbers)) for each in examples])
    documents = list({id(each.document): each.document for each in examples}.values())
    subjects, objects = (_mentions([each[side] for each in examples]) for side in (2, 3))
    categories = np.array([each.categories for each in examples])
    found = passages(documents, rows, subjects, objects, categories, known)
    places = found.places
    field, start, _ = np.array([each.only or (-1, 0, 0) for each in examples])[places["pair"]].T
    inside = (field == places["field"]) & (places["start"] <= start) & (start < places["end"])
    found = Passages(*(array[inside | (field < 0)] for array in found))
    turned = (found.places["leader"] == OBJECT)[:, None]
    right = np.array([[label in each.right for label in ANY] for each in examples])
    right = right[found.places["pair"]]
    return Encoded(found, np.where(turned, right[:, TURNED], right))


def _mentions(sides: list[list[Span]]) -> Ragged:
    values = [(0, start, end, 0, field, 0) for side in sides for field, start, end in side]
    return Ragged(starts_of(np.array([len(side) for side in sides])), np.array(values, MENTION))
