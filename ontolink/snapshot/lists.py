"""Documents that list terms and do not relate them: glossaries, indexes, dumps of a database.

All of a list's terms meet each other, so that its triples outnumber those of a whole corpus.
"""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.ontology.vocabulary import Vocabulary

_MANY = 150
_NAMED_ONCE = 2 / 3
"""A paper comes back to about half of its terms, however long it is. A list does not."""
_TOO_MANY, _TOO_LARGE_A_SHARE = 1000, 0.02
"""No paper has this many, unless the ontology is so large that it holds everyday words."""


def find_lists(firsts: Array, ends: Array, mentions: Array, vocabulary: Vocabulary) -> Array:
    """Whether each document, with `mentions[first:end]`, lists the terms of some ontology."""
    sizes = np.array([len(extent) for extent in vocabulary.extents.values()])
    most = np.maximum(_TOO_MANY, _TOO_LARGE_A_SHARE * sizes)
    return _find(firsts, ends, mentions, vocabulary.ontology_numbers, most)


@kernel
def _find(firsts: Array, ends: Array, mentions: Array, ontology: Array, most: Array) -> Array:
    """Count each long document's terms by ontology, and those of them that it names once."""
    lists, times = np.zeros(len(firsts), np.bool_), np.zeros(len(ontology), np.int32)
    for document in range(len(firsts)):
        own = mentions[firsts[document] : ends[document]]
        if len(own) <= _MANY:
            continue
        named, once = np.zeros(len(most), np.int32), np.zeros(len(most), np.int32)
        for mention in own:
            times[mention.term] += 1
        for mention in own:
            named[ontology[mention.term]] += times[mention.term] > 0
            once[ontology[mention.term]] += times[mention.term] == 1
            times[mention.term] = 0
        for at in range(len(most)):
            listed = named[at] > _MANY and once[at] > _NAMED_ONCE * named[at]
            lists[document] |= listed or named[at] > most[at]
    return lists
