"""Names that share words with a neighbour: "brain and spinal cord tumours"."""

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.recognize import role
from ontolink.recognize.boundaries import next_roles
from ontolink.recognize.dictionary import Dictionary
from ontolink.recognize.flags import GAPPED
from ontolink.recognize.readings import NOTHING, READING, match_readings, set_reading

_ITEMS, _ITEM_WORDS, _SHARED_WORDS = 4, 3, 3
_JOINS = role.AND | role.OR | role.SLASH
_SEPARATES = _JOINS | role.COMMA


def match_conjuncts(tokens: Array, mentions: Array, dictionary: Dictionary) -> Array:
    """Give the end of each mention to the items listed before it, and its start to the items
    listed after it. What matches then must be in the same ontology."""
    mentions = mentions.compress(mentions["last"] > mentions["first"])
    room = len(mentions) * 2 * _ITEMS * _SHARED_WORDS
    readings, ontologies = np.empty(room, READING), np.empty(room, np.uint16)
    count = _share(tokens, mentions, readings, ontologies)
    matches, reading = match_readings(tokens, readings[:count], dictionary)
    matches["flags"] |= GAPPED
    return matches.compress(matches["ontology"] == ontologies[reading])


@kernel
def _share(tokens: Array, mentions: Array, readings: Array, ontologies: Array) -> int:
    """Walk the list on each side of each mention. Fill in a reading of each item with each number
    of shared words, and the ontology that it must match. Gives their count."""
    count = 0
    for mention in mentions:
        first, last = int(mention["first"]), int(mention["last"])
        for step in -1, 1:
            at = first if step < 0 else last
            before, joined = count, False
            for _ in range(_ITEMS):
                # Step over ", and the", and then over one item.
                between = 0
                while next_roles(tokens, at, step) & (_SEPARATES | role.ARTICLE) & ~between:
                    between |= next_roles(tokens, at, step)
                    at += step
                near, words = at + step, 0
                while words < _ITEM_WORDS and not next_roles(tokens, at, step) & role.ENDS_PHRASE:
                    at, words = at + step, words + 1
                if not (between & _SEPARATES and words):
                    break
                if step < 0 and (tokens[near]["roles"] & role.PLURAL or between & role.ARTICLE):
                    break  # the item is a whole noun phrase
                joined |= between & _JOINS != 0
                for shared in range(1, min(last - first, _SHARED_WORDS) + 1):
                    if step < 0:
                        left, right = (at, near + 1), (last + 1 - shared, last + 1)
                    else:
                        left, right = (first, first + shared), (near, at + 1)
                    set_reading(readings[count], left, NOTHING, right)
                    ontologies[count] = mention["ontology"]
                    count += 1
                # A list has its conjunction before the last item, and single words in between.
                if joined == (step > 0) or words > 1:
                    break
            if not joined:
                count = before
    return count
