"""Which terms of one ontology are named together, as the drugs of one regimen are.

An object is more credible when the subject's documents also name its usual company. A chance
co-mention, or a false sense of a word, has none there.
"""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, row

_PRIOR_DOCUMENTS = 20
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
    return np.asarray((postings.sizes() + _PRIOR_DOCUMENTS) ** -0.5)


@kernel
def find_company(named: Ragged, postings: Ragged, ontology: Array, scale: Array) -> Company:
    """`named` has each document's terms, and `postings` each term's documents."""
    size = len(ontology)
    starts, shared = np.zeros(size + 1, np.int64), np.zeros(size, np.int32)
    met, companions, closeness = np.empty(size, np.int32), [], []
    for term in range(size):
        count = 0
        for document in row(postings, term):
            for other in row(named, document):
                if ontology[other] == ontology[term] and other != term:
                    met[count] = other
                    count += shared[other] == 0
                    shared[other] += 1
        cosines = np.empty(count)
        for at in range(count):
            cosines[at] = (shared[met[at]] > 1) * shared[met[at]] * scale[term] * scale[met[at]]
            shared[met[at]] = 0
        least = np.sort(cosines)[-_COMPANIONS - 1] if count > _COMPANIONS else 0.0
        for at in range(count):
            if cosines[at] > least:
                companions.append(met[at])
                closeness.append(np.float32(cosines[at]))
        starts[term + 1] = len(companions)
    return Company(Ragged(starts, np.array(companions)), np.array(closeness), scale)


@kernel
def agreements(company: Company, ontology: Array, named: Array, met: Array, terms: Array) -> Array:
    """Each term's mean closeness to those of its ontology that some documents name: the `met`
    terms, in `named[term]` documents each."""
    masses, found = np.zeros(ontology[-1] + 1), np.zeros(len(terms))
    for term in met:
        masses[ontology[term]] += _vote(company, term, named)
    for number, term in enumerate(terms):
        total, mass = 0.0, masses[ontology[term]]
        for at in entries(company.companions, term):
            total += _vote(company, company.companions.values[at], named) * company.closeness[at]
        found[number] = total / mass if mass else 0.0
    return found


@kernel
def kinships(company: Company, parents: Ragged, named: Array, met: Array, terms: Array) -> Array:
    """The votes of each term's siblings among the `met` terms."""
    votes, found = {-1: 0.0}, np.zeros(len(terms))
    for term in met:
        for parent in row(parents, term):
            votes[parent] = votes.get(parent, 0.0) + named[term] * company.scale[term]
    for number, term in enumerate(terms):
        for parent in row(parents, term):
            found[number] += votes.get(parent, 0.0) - named[term] * company.scale[term]
    return np.maximum(found, 0)


@kernel
def _vote(company: Company, term: int, named: Array) -> float:
    """A term counts by its documents here over the root of all it has, and not for just one."""
    return float(named[term] * company.scale[term]) if named[term] > 1 else 0.0
