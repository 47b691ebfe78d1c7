"""Which significant pairs are worth reading.

Pairs are judged from the bottom of all three hierarchies upward, so each is judged knowing the
links that were kept below it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.counting import Pairs
from ontolink.align.score import score
from ontolink.compiled import Array, kernel
from ontolink.errors import OntolinkError
from ontolink.ragged import Ragged, stack

RULES = "kept", "negative", "tautology", "echo", "artefact"
KEPT, NEGATIVE, TAUTOLOGY, ECHO, ARTEFACT = range(len(RULES))

_SMALLEST_SOURCE = 10
_DOCUMENTS_IN_A_STRATUM = 40
_MOST_LENGTH_CLASSES = 10
_SAME_STRENGTH = 9.0
"""The deviance under which a link is as strong as one above it: three standard errors."""


class Kept(NamedTuple):
    """Links that were kept, as the links above them need to know them."""

    subject: Array
    object: Array
    both: Array
    expected: Array
    documents: Ragged
    """The documents that mention both terms in words of their own."""


class Thresholds(NamedTuple):
    min_documents: int
    min_score: float

    @classmethod
    def of(cls, min_documents: int, min_score: float) -> "Thresholds":
        if min_documents < 1 or math.isnan(min_score):
            raise OntolinkError("--min-documents must be at least 1, and --min-score a number")
        return cls(int(min_documents), float(min_score))


def all_kept(parts: Sequence[Kept]) -> Kept:
    none = np.empty(0, np.int32)
    parts = [Kept(none, none, none, np.empty(0), Ragged(np.zeros(1, np.int64), none)), *parts]
    subject, object, both, expected, documents = zip(*parts, strict=True)
    return Kept(
        np.concatenate(subject),
        np.concatenate(object),
        np.concatenate(both),
        np.concatenate(expected),
        stack(documents),
    )


def select(
    sides: Sides,
    within: Within,
    pairs: Pairs,
    below: Kept,
    sources: Array,
    thresholds: Thresholds,
    ln: Array,
) -> tuple[Array, Kept, Array]:
    """Each pair's rule, the links kept here, and the positions of the links that one of those
    replaces, counting through `below` and then through the links kept here."""
    expected = within.subjects.counts[pairs.subject] * (
        within.objects.counts[pairs.object] / len(within.documents)
    )
    strata = _strata(sources[within.documents])
    rules, documents, replaced = _judge(sides, within, pairs, below, strata, thresholds, ln)
    kept = rules == KEPT
    return rules, Kept(*pairs.take(kept), expected[kept], documents), np.flatnonzero(replaced)


@kernel
def _judge(
    sides: Sides,
    within: Within,
    pairs: Pairs,
    below: Kept,
    strata: Array,
    thresholds: Thresholds,
    ln: Array,
) -> tuple[Array, Ragged, Array]:
    total, inherited = len(within.documents), len(below.both)
    room = inherited + len(pairs.both)
    # The kept links: those from below, then each new one.
    objects, boths = np.empty(room, np.int32), np.empty(room, np.int32)
    expecteds, replaced = np.empty(room), np.zeros(room, np.bool_)
    starts, documents = np.empty(room + 1, np.int64), below.documents.values.copy()
    starts[: inherited + 1] = below.documents.starts
    # They are chained by subject, and those under the subject at hand also by object.
    by_subject, next_by_subject = np.full(len(sides.subjects.terms), -1), np.empty(room, np.int64)
    by_object, next_by_object = np.full(len(sides.objects.terms), -1), np.empty(room, np.int64)
    for link in range(inherited):
        objects[link], boths[link] = below.object[link], below.both[link]
        expecteds[link] = below.expected[link]
        next_by_subject[link], by_subject[below.subject[link]] = (
            by_subject[below.subject[link]],
            link,
        )
    links = inherited

    rules, under = np.empty(len(pairs.both), np.uint8), np.empty(room, np.int64)
    explained_for = np.full(within.documents[-1] + 1, -1, np.int32)
    sizes = np.bincount(strata)
    first = 0
    while first < len(pairs.both):
        subject, end = pairs.subject[first], first
        while end < len(pairs.both) and pairs.subject[end] == subject:
            end += 1
        clean, clean_ends = _clean_documents(sides, within, pairs, first, end)
        holding = within.subjects.documents
        rates = np.zeros(len(sizes))
        for at in holding.values[holding.starts[subject] : holding.starts[subject + 1]]:
            rates[strata[at]] += 1 / sizes[strata[at]]
        by_object[:] = -1
        lower = sides.subjects.below
        for term in lower.values[lower.starts[subject] : lower.starts[subject + 1]]:
            link = by_subject[term]
            while link >= 0:
                next_by_object[link], by_object[objects[link]] = by_object[objects[link]], link
                link = next_by_subject[link]

        for pair in range(first, end):
            object, both = pairs.object[pair], pairs.both[pair]
            table = both, within.subjects.counts[subject], within.objects.counts[object], total
            expected = table[1] * (table[2] / total)
            own = clean.values[clean.starts[pair - first] : clean_ends[pair - first]]
            if both <= expected:
                rules[pair] = NEGATIVE
                continue
            if not _holds(len(own), table, 1.0, thresholds, ln):
                rules[pair] = TAUTOLOGY
                continue

            count, largest, alike = 0, 0, True
            lower = sides.objects.below
            for term in lower.values[lower.starts[object] : lower.starts[object + 1]]:
                link = by_object[term]
                while link >= 0:
                    for document in documents[starts[link] : starts[link + 1]]:
                        explained_for[document] = pair
                    largest = max(largest, starts[link + 1] - starts[link])
                    alike &= as_strong(boths[link], expecteds[link], both / expected)
                    under[count], link = link, next_by_object[link]
                    count += 1
            fresh = 0
            for document in own:
                fresh += explained_for[document] != pair
            # A link that is as strong as each one below it is what they have in common, so only
            # the largest of them counts against it. Any other must mostly rest on new documents.
            support = len(own) - largest if alike else fresh * (2 * fresh >= len(own))
            if not _holds(support, table, 1.0, thresholds, ln):
                rules[pair] = ECHO
                continue

            holding, stratified = within.objects.documents, 0.0
            for at in holding.values[holding.starts[object] : holding.starts[object + 1]]:
                stratified += rates[strata[at]]
            if not _holds(support, table, stratified / expected, thresholds, ln):
                rules[pair] = ARTEFACT
                continue

            rules[pair] = KEPT
            if alike:
                for link in under[:count]:
                    replaced[link] = True
            objects[links], boths[links], expecteds[links] = object, both, expected
            starts[links + 1] = starts[links] + len(own)
            if starts[links + 1] > len(documents):
                documents = np.concatenate((documents, np.empty(starts[links + 1], np.int32)))
            documents[starts[links] : starts[links + 1]] = own
            next_by_subject[links], by_subject[subject] = by_subject[subject], links
            next_by_object[links], by_object[object] = by_object[object], links
            links += 1
        first = end
    offset = starts[inherited]
    kept = Ragged(starts[inherited : links + 1] - offset, documents[offset : starts[links]].copy())
    return rules, kept, replaced[:links]


@kernel
def _clean_documents(
    sides: Sides, within: Within, pairs: Pairs, first: int, end: int
) -> tuple[Ragged, Array]:
    """For pairs of one subject, the documents that are no tautology. Each row has room for all
    of the pair's documents, and the second result is where its content ends."""
    subject, subjects, objects = pairs.subject[first], sides.subjects, sides.objects
    slot, starts = np.full(len(objects.terms), -1, np.int32), np.zeros(end - first + 1, np.int64)
    for number in range(end - first):
        slot[pairs.object[first + number]] = number
        starts[number + 1] = starts[number] + pairs.both[first + number]
    documents, ends = np.empty(starts[-1], np.int32), starts[:-1].copy()
    holding = within.subjects.documents
    for held in range(holding.starts[subject], holding.starts[subject + 1]):
        row, context = within.documents[holding.values[held]], within.phrases[holding.values[held]]
        mine = subjects.traces[subjects.rows.starts[row] + within.subjects.offsets[held]]["phrases"]
        for entry in range(
            np.uint64(objects.rows.starts[row]), np.uint64(objects.rows.starts[row + 1])
        ):
            number = slot[np.uint32(objects.rows.values[entry])]
            if number >= 0 and in_own_words(
                mine, objects.traces[entry]["phrases"], context, sides.clashes
            ):
                documents[ends[number]] = row
                ends[number] += 1
    return Ragged(starts, documents), ends


@kernel
def _holds(
    support: int,
    table: tuple[int, int, int, int],
    inflation: float,
    thresholds: Thresholds,
    ln: Array,
) -> bool:
    """Whether a table is still a link with only `support` of its shared documents, and with
    `neither` shrunk until the count expected by chance is `inflation` times as high."""
    dropped = table[0] - support
    subject, object, total = table[1] - dropped, table[2] - dropped, table[3] - dropped
    if inflation > 1:
        total = max(round(total / inflation), subject + object - support)
    return (
        support >= thresholds.min_documents
        and support * total > subject * object
        and score(support, subject, object, total, ln) > thresholds.min_score
    )


@kernel
def as_strong(both: int, expected: float, lift: float) -> bool:
    """Whether a count is within chance of `lift` times its expected value, by Poisson deviance."""
    mean = lift * expected
    return 2 * (both * math.log(both / mean) - both + mean) < _SAME_STRENGTH


@kernel
def _strata(sources: Array) -> Array:
    """Classes of documents that are alike, given the sources of documents that are sorted by
    source and length. Sources too small to compare within share class 0."""
    strata, first, used = np.zeros(len(sources), np.int32), 0, 1
    for end in range(1, len(sources) + 1):
        if end < len(sources) and sources[end] == sources[first]:
            continue
        size = end - first
        if size >= _SMALLEST_SOURCE:
            classes = max(1, min(size // _DOCUMENTS_IN_A_STRATUM, _MOST_LENGTH_CLASSES))
            for at in range(size):
                strata[first + at] = used + at * classes // size
            used += classes
        first = end
    return strata
