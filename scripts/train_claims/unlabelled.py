"""The corpus, and pairs of terms in it that the teachers label for the student."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ontolink.claims.passages import Passages, passages
from ontolink.claims.sides import own_mentions, readable_pairs
from ontolink.claims.words import Lexicon
from ontolink.corpus import read_documents
from ontolink.corpus.document import Document
from ontolink.ontology import read_ontology
from ontolink.ontology.categories import Category, categories
from ontolink.recognize import Recognizer

_ACTIVE = Category.CHEMICAL, Category.CHEMICAL_ROLE, Category.GENE
_INERT = Category.OTHER, Category.COMPONENT, Category.ANATOMY, Category.CELL, Category.ORGANISM


def read_corpus(folder: Path, tests: Sequence[Path]) -> list[Document]:
    """Without the documents of the test sets, whether they are known by id or by their start."""

    def documents(paths: Sequence[Path]) -> list[Document]:
        return [each for each in read_documents(paths) if isinstance(each, Document)]

    def signs(document: Document) -> tuple[str, str]:
        return document.id, re.sub(r"\W", "", document.text[:200].lower())[:80]

    held = {sign for document in documents(tests) for sign in signs(document)}
    return [document for document in documents([folder]) if held.isdisjoint(signs(document))]


def unlabelled_passages(
    corpus: Sequence[Document], sources: Sequence[Path], known: Lexicon, count: int
) -> Passages:
    """Of about `count` pairs, drawn so that rare terms and those that tend to act are favoured."""
    ontologies = [read_ontology(source) for source in sources]
    category = np.concatenate([categories(each) for each in ontologies])
    mentions = Recognizer(ontologies).annotate(corpus)
    rows, ones, twos = readable_pairs(mentions, category)
    appeal = np.where(np.isin(category, _ACTIVE), 3, np.where(np.isin(category, _INERT), 0.15, 1))
    appeal /= (np.bincount(mentions.values["term"], minlength=len(category)) + 20) ** 0.3
    weights = appeal[ones] * appeal[twos] * np.where(category[ones] == category[twos], 0.15, 1)
    drawn = np.random.default_rng(0).random(len(rows)) < weights * count / weights.sum()
    rows, ones, twos = rows[drawn], ones[drawn], twos[drawn]
    sides = own_mentions(mentions, rows, ones), own_mentions(mentions, rows, twos)
    types, parts = np.column_stack([category[ones], category[twos]]), []
    for part in np.array_split(np.arange(len(rows)), 20):
        wanted, places = np.unique(rows[part], return_inverse=True)
        documents, ends = [corpus[row] for row in wanted], (side.take(part) for side in sides)
        parts.append(passages(documents, places, *ends, types[part], known))
    return Passages(*map(np.concatenate, zip(*parts, strict=True)))
