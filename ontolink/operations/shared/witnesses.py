"""The documents that are read for a link, and the mentions that stand for its terms in each."""

from typing import Any, NamedTuple

import numpy as np

from ontolink.claims.claim import CHEMICALS, CONDITIONS
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, common, row, starts_of
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.snapshot import Mentions, Snapshot

MOST_READ = 300
"""Of a link with more documents, a sample of this many is read."""
WITNESS = np.dtype(
    [
        ("link", "i4"),
        ("document", "i4"),
        ("key", "u8"),  # the same wherever the same mentions stand for the same kinds of term
        ("distinct", "?"),  # each term has words of its own
        ("exact", "u1"),  # how many of the two are named themselves, in a sentence with the other
        ("topical", "f4"),  # from 0 to 1, how much the document is about the context
    ],
    align=True,
)
_SUBJECT, _OBJECT, _CONTEXT = range(3)
_KEYWORDS = 2
_NAMED_WHOLE = *CHEMICALS, *CONDITIONS, Category.GENE
"""Ocular hypertension is no hypertension, while a kinase inhibitor does act on a kinase."""
_NEAR = 8
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Witnesses(NamedTuple):
    """One row for each document of each link."""

    facts: Array
    subjects: Ragged
    """Positions among the snapshot's mentions."""
    objects: Ragged


def shared_documents(snapshot: Snapshot, triples: Array, allowed: Array, most: int) -> Ragged:
    """For each subject, object and context, up to `most` of the documents that have all three.
    They are taken in the order of their checksums, which says nothing about them."""
    terms, places = np.unique(triples, return_inverse=True)
    checksums, holders = snapshot.table["checksum"].to_numpy(), [np.empty(0, np.int64)]
    for term in terms.tolist():
        documents = np.flatnonzero(snapshot.holds(term) & allowed & (term != NO_CONTEXT))
        holders.append(np.sort(checksums[documents] << 32 | documents))
    held = Ragged(starts_of(np.array([len(each) for each in holders[1:]])), np.concatenate(holders))
    places = np.where(triples == NO_CONTEXT, NO_CONTEXT, places.reshape(triples.shape))
    order = np.lexsort((places[:, _SUBJECT], places[:, _CONTEXT]))
    return _shared(held, places[order], most).take(np.argsort(order))


@kernel
def _shared(held: Ragged, triples: Array, most: int) -> Ragged:
    """Neighbours with one subject and context share the first half of the work."""
    starts, found = np.zeros(len(triples) + 1, np.int64), np.empty(0, np.int32)
    own, last = held.values[:0], (-1, -1)
    for link in range(len(triples)):
        subject, object, context = triples[link]
        if (subject, context) != last:
            own, last = row(held, subject), (subject, context)
            if context != NO_CONTEXT:
                own = common(own, row(held, context))
        both = common(own, row(held, object))[:most]
        found = _with_room(found, starts[link] + len(both))
        for at in range(len(both)):
            found[starts[link] + at] = both[at] & 0xFFFFFFFF
        starts[link + 1] = starts[link] + len(both)
    return Ragged(starts, found[: starts[-1]])


def witnesses(snapshot: Snapshot, triples: Array, documents: Ragged) -> Witnesses:
    """Row `i` of `documents` has those of `triples[i]`."""
    vocabulary, facts = snapshot.vocabulary, np.zeros(len(documents.values), WITNESS)
    facts["link"], facts["document"] = documents.owners(), documents.values
    facts["distinct"] = True
    categories = vocabulary.categories[triples[facts["link"], :_CONTEXT]].astype(np.uint64)
    facts["key"] = categories[:, _SUBJECT] << 8 | categories[:, _OBJECT]
    families = np.where(
        np.isin(vocabulary.categories, _NAMED_WHOLE), vocabulary.ontology_numbers, -1
    )
    sides = _sides(snapshot.mentions, vocabulary.hierarchy.descendants, families, triples, facts)
    each = 2 * np.arange(len(facts))
    return Witnesses(facts, sides.take(each), sides.take(each + 1))


@kernel
def _sides(
    mentions: Mentions, descendants: Ragged, families: Array, triples: Array, facts: Array
) -> Ragged:
    """Fill in the `facts`, and give the subject's and then the object's mentions for each."""
    above, marked = np.full((3, len(descendants.starts)), -2, np.int32), np.full(3, NO_CONTEXT)
    starts, found = np.zeros(2 * len(facts) + 1, np.int64), np.empty(0, np.int64)
    places, sizes = np.empty((3, 0), np.int64), np.zeros(3, np.int64)
    for number in range(len(facts)):
        fact = facts[number]
        first, end = mentions.firsts[fact.document], mentions.ends[fact.document]
        if places.shape[1] < end - first:
            places = np.empty((3, 2 * (end - first)), np.int64)
        for role in range(3):
            term, size = triples[fact.link, role], 0
            if term != marked[role] and term != NO_CONTEXT:
                marked[role] = term
                for below in row(descendants, term):
                    above[role, below] = term
            for at in range(first, end):
                places[role, size] = at
                size += above[role, mentions.values[at].term] == term
            sizes[role] = size
        for role in range(2):
            size = 0
            for at in places[role, : sizes[role]]:
                if not _part_of_a_name(mentions.values, at, first, end, families):
                    places[role, size] = at
                    size += 1
            fact.distinct &= size > 0
            sizes[role] = size or sizes[role]
        _choose(mentions.values, triples[fact.link], places, sizes, facts[number:])
        found = _with_room(found, starts[2 * number] + sizes[_SUBJECT] + sizes[_OBJECT])
        for role in range(2):
            start = starts[2 * number + role]
            for at in range(sizes[role]):
                found[start + at] = places[role, at]
                fact.key = (fact.key ^ fact.key >> np.uint64(29)) * _MIX
                fact.key += np.uint64(2 * places[role, at] + role + 1)
            starts[2 * number + role + 1] = start + sizes[role]
        fact.key = fact.key * _MIX + np.uint64(fact.distinct)
    return Ragged(starts, found[: starts[-1]])


@kernel
def _choose(mentions: Array, triple: Array, places: Array, sizes: Array, facts: Array) -> None:
    """Narrow each role's first `sizes` of `places`, and describe the first of the `facts`."""
    fact, contexts, heard = facts[0], places[_CONTEXT, : sizes[_CONTEXT]], 0.0
    for at in contexts:
        heard += 1 if mentions[at].field else 4
    fact.topical = heard / (heard + 3)
    for role in range(2):
        others, size = places[1 - role, : sizes[1 - role]], 0
        for at in places[role, : sizes[role]]:
            if not _within(mentions, at, others, 0) and not _within(mentions, at, contexts, 1):
                places[role, size] = at
                size += 1
        fact.distinct &= size > 0
        sizes[role] = size or sizes[role]
    for role in range(2):
        others, size, meets = places[1 - role, : sizes[1 - role]], 0, False
        for at in places[role, : sizes[role]]:
            if mentions[at].term == triple[role] and not meets:
                meets = _in_sentence(mentions, at, others)
        if meets:
            for at in places[role, : sizes[role]]:
                places[role, size] = at
                size += mentions[at].term == triple[role]
            sizes[role] = size
            fact.exact += 1


@kernel
def _part_of_a_name(mentions: Array, at: int, first: int, end: int, families: Array) -> bool:
    """Whether a mention lies inside a longer one of its family, among those of its document."""
    own = mentions[at]
    for near in range(max(at - _NEAR, first), min(at + _NEAR, end)):
        other = mentions[near]
        if _inside(own, other, 1) and families[other.term] == families[own.term] >= 0:
            return True
    return False


@kernel
def _inside(own: Any, other: Any, spare: int) -> bool:
    """Whether a mention lies inside another that is `spare` characters longer or more."""
    inside = other.field == own.field and other.start <= own.start and own.end <= other.end
    return bool(inside and other.end - other.start >= own.end - own.start + spare)


@kernel
def _within(mentions: Array, at: int, others: Array, spare: int) -> bool:
    """Whether a mention is `_inside` one of the others."""
    middle, found = np.searchsorted(others, at), False
    for near in others[max(middle - 2, 0) : middle + 2]:
        found |= _inside(mentions[at], mentions[near], spare)
    return found


@kernel
def _in_sentence(mentions: Array, at: int, others: Array) -> bool:
    """Whether a mention shares a sentence with one of the others."""
    own, middle = mentions[at], np.searchsorted(others, at)
    for near in others[max(middle - 1, 0) : middle + 1]:
        other = mentions[near]
        if other.field == own.field < _KEYWORDS and other.sentence == own.sentence:
            return True
    return False


@kernel
def _with_room(values: Array, size: int) -> Array:
    """The values in an array of at least this size."""
    if size <= len(values):
        return values
    return np.concatenate((values, np.empty(size, values.dtype)))
