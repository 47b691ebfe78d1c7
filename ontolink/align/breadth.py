"""Contexts that say nothing, such as "disease" or "syndrome", known by their place alone."""

from functools import lru_cache

import numpy as np

from ontolink.align.numbering import Terms
from ontolink.compute.compiled import Array
from ontolink.ontology.vocabulary import Vocabulary

_MANY_TERMS = 100


@lru_cache(maxsize=2)
def too_broad(vocabulary: Vocabulary) -> Array:
    """Whether each term is the top of its whole ontology, or a main division of it: a term with
    many below it, that holds half of the ontology or has a parent that does."""
    hierarchy = vocabulary.hierarchy
    below = hierarchy.descendants.sizes()
    whole = np.array([len(each) for each in vocabulary.extents.values()])[
        vocabulary.ontology_numbers
    ]
    trunk: Terms = np.flatnonzero((2 * below >= whole) & (below >= _MANY_TERMS)).astype(np.int32)
    divisions = np.append(trunk, hierarchy.children.take(trunk).values)
    broad = (below == whole) & (whole > 2)
    broad[divisions[below[divisions] >= _MANY_TERMS]] = True
    return np.asarray(broad)
