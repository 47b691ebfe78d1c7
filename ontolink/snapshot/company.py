"""Which terms of one ontology are named together, as the drugs of one regimen are.

An object is more credible when the subject's documents also name its usual company. A chance
co-mention, or a false sense of a word, has none there.
"""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, row

PRIOR_DOCUMENTS = 20
"""Added to each term's count, so that a term seen once or twice does not look exclusive."""
_COMPANIONS = 100


class Company(NamedTuple):
    companions: Ragged
    """Each term's closest terms."""
    closeness: Array
    """For each of those, the cosine between the two terms' sets of documents."""
    scale: Array
    """For each term, one over the root of its number of documents."""


def scales(postings: Ragged) -> Array:
    return np.asarray((postings.sizes() + PRIOR_DOCUMENTS) ** -0.5)


@kernel
def find_company(named: Ragged, postings: Ragged, ontology: Array, scale: Array) -> Company:
    """`named` has each document's terms, and `postings` each term's documents."""
    size = len(ontology)
    starts, shared = np.zeros(size + 1, np.int64), np.zeros(size, np.int32)
    room = min(size * _COMPANIONS, 8 * len(postings.values)) + size
    companions, closeness, met = (
        np.empty(room, np.int32),
        np.empty(room, np.float32),
        np.empty(size, np.int32),
    )
    for term in range(size):
        count = 0
        for document in row(postings, term):
            for other in row(named, document):
                if ontology[other] == ontology[term] and other != term:
                    met[count] = other
                    count += shared[other] == 0
                    shared[other] += 1
        first = end = starts[term]
        if first + count > len(companions):
            companions = np.concatenate((companions, companions))
            closeness = np.concatenate((closeness, closeness))
        cosines = np.empty(count)
        for at in range(count):
            cosines[at] = (shared[met[at]] > 1) * shared[met[at]] * scale[term] * scale[met[at]]
            shared[met[at]] = 0
        least = np.sort(cosines)[-_COMPANIONS - 1] if count > _COMPANIONS else 0.0
        for at in range(count):
            if cosines[at] > least:
                companions[end], closeness[end] = met[at], cosines[at]
                end += 1
        starts[term + 1] = end
    return Company(Ragged(starts, companions[: starts[-1]]), closeness[: starts[-1]], scale)


@kernel
def company_masses(company: Company, ontology: Array, named: Array, met: Array) -> Array:
    """For each ontology, the summed votes of the `met` terms."""
    masses = np.zeros(ontology[-1] + 1)
    for term in met:
        masses[ontology[term]] += _vote(company, term, named)
    return masses


@kernel
def agreement(company: Company, term: int, named: Array, mass: float) -> float:
    """The term's mean closeness to the terms that some documents name, `named[term]` each."""
    total = 0.0
    for at in range(company.companions.starts[term], company.companions.starts[term + 1]):
        total += _vote(company, company.companions.values[at], named) * company.closeness[at]
    return total / mass if mass else 0.0


@kernel
def _vote(company: Company, term: int, named: Array) -> float:
    return float(named[term] * company.scale[term]) if named[term] > 1 else 0.0
