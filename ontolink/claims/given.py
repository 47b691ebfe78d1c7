"""The mentions that a file marks, as arrays. Their identifiers need not be of any ontology."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.claims.words import READ_FIELDS
from ontolink.compute.ragged import Ragged, starts_of
from ontolink.corpus.document import Document
from ontolink.ontology.categories import CALLED, CATEGORY_OF_CLASS, Category
from ontolink.recognize.characters import characters
from ontolink.recognize.mentions import MENTION
from ontolink.recognize.tokens import tokenize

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
    mentions = Ragged(starts_of(np.array(sizes, np.int64)), np.array(found, MENTION))
    _number_sentences(documents, mentions)
    return mentions, pl.DataFrame(terms, TERMS, orient="row")


def _number_sentences(documents: Sequence[Document], mentions: Ragged) -> None:
    """Fill in the `sentence` of each mention, as the recognizer does for its own."""
    text = characters([field for each in documents for field in (each.title, each.text)])
    tokens, values = tokenize(text), mentions.values
    starts = text.starts[mentions.owners() * READ_FIELDS + values["field"]] + values["start"]
    firsts = np.searchsorted(tokens["end"], starts, side="right")
    values["sentence"] = np.append(tokens["sentence"], 0)[firsts]


def _category(written: str) -> int:
    """A type may be a word, or words run together as in CellLine and GeneOrGeneProduct."""
    words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", written)]
    called = CALLED.get(" ".join(words), next((CALLED[w] for w in words if w in CALLED), None))
    return Category.OTHER if called is None else int(CATEGORY_OF_CLASS[called])
