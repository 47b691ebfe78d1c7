"""Where each document lies, as seen from one context."""

from typing import NamedTuple

import numpy as np

from ontolink.align.corpus import UNCOUNTED, Corpus
from ontolink.align.numbering import Documents, Terms
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, row
from ontolink.ontology.vocabulary import NO_CONTEXT

INSIDE, FAMILY, BRANCH, OUTSIDE, NOWHERE = RINGS = range(5)
"""In the context; else in its family; else in any context above it that says something; else
counted at all; or not."""
_WIDER = 1.5


class Surroundings(NamedTuple):
    rings: Array
    """For each document, its ring."""
    sizes: Array
    """For each ring, its documents."""
    shares: Array
    """For each class of documents, the share of it that is inside."""
    own_terms: Array
    """Whether each term is the context or below it."""


def surroundings(
    corpus: Corpus, context: int, inside: Documents, eligible: Array | None = None
) -> Surroundings:
    """The family is the narrowest `eligible` context above that has half as many documents more."""
    rings = np.where(corpus.classes == UNCOUNTED, np.int8(NOWHERE), np.int8(OUTSIDE))
    own_terms = np.zeros(len(corpus.totals), bool)
    if context != NO_CONTEXT:
        below, above = corpus.hierarchy.descendants, corpus.hierarchy.ancestors.row(context)
        above = above[~corpus.too_broad[above]]
        own_terms[below.row(context)] = True
        _enter(rings, BRANCH, corpus.postings, np.unique(below.take(above).values))
        wider = above[corpus.totals[above] >= _WIDER * corpus.totals[context]]
        if eligible is not None and len(wider := wider[eligible[wider]]):
            _enter(rings, FAMILY, corpus.postings, below.row(wider[corpus.totals[wider].argmin()]))
    rings[inside] = INSIDE
    held = np.bincount(corpus.classes[inside], minlength=len(corpus.class_sizes))
    return Surroundings(rings, _sizes(rings), held / np.maximum(corpus.class_sizes, 1), own_terms)


@kernel
def _enter(rings: Array, ring: int, postings: Ragged, terms: Terms) -> None:
    """Put in a ring the counted documents that name any of the terms."""
    for term in terms:
        for document in row(postings, term):
            if rings[document] != NOWHERE:
                rings[document] = ring


@kernel
def _sizes(rings: Array) -> Array:
    """How many documents each ring has. Comparing is vectorised, and counting by index is not."""
    sizes = np.zeros(NOWHERE + 1, np.int64)
    for ring in range(NOWHERE + 1):
        count = 0
        for document in range(len(rings)):
            count += rings[document] == ring
        sizes[ring] = count
    return sizes
