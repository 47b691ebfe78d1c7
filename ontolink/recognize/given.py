"""Mentions that were found by others."""

from collections.abc import Sequence

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, starts_of
from ontolink.corpus.document import FIELDS, Document
from ontolink.recognize.characters import characters
from ontolink.recognize.mentions import NEGATED
from ontolink.recognize.negation import negated
from ontolink.recognize.tokens import tokenize


def in_sentences(documents: Sequence[Document], rows: Array, mentions: Array) -> Ragged:
    """As with the recognizer's own, a mention has its first word's sentence and negation. One
    that covers no word is dropped."""
    text = characters([getattr(document, field) for document in documents for field in FIELDS])
    tokens = tokenize(text)
    origins = text.starts[rows * len(FIELDS) + mentions["field"]]
    firsts = np.searchsorted(tokens["end"], origins + mentions["start"], side="right")
    worded = firsts < np.searchsorted(tokens["start"], origins + mentions["end"])
    mentions, firsts = mentions[worded], firsts[worded]
    mentions["sentence"] = tokens["sentence"][firsts]
    mentions["flags"] = negated(tokens)[firsts] * NEGATED
    return Ragged(starts_of(np.bincount(rows[worded], minlength=len(documents))), mentions)
