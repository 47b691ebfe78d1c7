"""The mentions that a file marks, as arrays. Their identifiers need not be of any ontology."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.compute.ragged import Ragged
from ontolink.corpus.document import Document
from ontolink.ontology.categories import CALLED, CATEGORY_OF_CLASS, Category
from ontolink.recognize.given import in_sentences
from ontolink.recognize.mentions import MENTION

TERMS = pl.Schema({"id": pl.String(), "name": pl.String(), "category": pl.Int8()})
_UNIDENTIFIED = "", "-", "-1"


def marked_mentions(documents: Sequence[Document]) -> tuple[Ragged, pl.DataFrame]:
    """A row of `MENTION`s for each document, and the `id`, `name` and `category` of the terms that
    they number. A term belongs to one document, and is named by its first mention there."""
    terms: list[tuple[str, str, int]] = []
    found, sizes = [], []
    for document in documents:
        numbers: dict[str, int] = {}
        marks = [mark for mark in document.given or () if mark.id not in _UNIDENTIFIED]
        for mark in marks:
            if mark.id not in numbers:
                numbers[mark.id] = len(terms)
                text = document.text if mark.field else document.title
                terms.append((mark.id, text[mark.start : mark.end], _category(mark.type)))
            found.append((numbers[mark.id], mark.start, mark.end, 0, mark.field, 0))
        sizes.append(len(marks))
    rows = np.repeat(np.arange(len(documents)), np.array(sizes, np.int64))
    mentions = in_sentences(documents, rows, np.array(found, MENTION))
    return mentions, pl.DataFrame(terms, TERMS, orient="row")


def _category(written: str) -> int:
    """A type may be a word, or words run together as in CellLine and GeneOrGeneProduct."""
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", written)]
    called = CALLED.get(" ".join(words), next((CALLED[w] for w in words if w in CALLED), None))
    return Category.OTHER if called is None else int(CATEGORY_OF_CLASS[called])
