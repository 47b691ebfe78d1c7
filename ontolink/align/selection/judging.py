"""Which significant pairs are worth reading.

Pairs are judged from the bottom of all three hierarchies upward, so each is judged knowing the
links that were kept below it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.pairs import Pairs
from ontolink.align.selection.strata import Strata, expected_within, rates_within, stratify
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, row, stack
from ontolink.options import Thresholds
from ontolink.statistics.score import score

RULES = "kept", "negative", "tautology", "echo", "artefact"
KEPT, NEGATIVE, TAUTOLOGY, ECHO, ARTEFACT = range(len(RULES))


class Kept(NamedTuple):
    """Links that were kept, as the links above them need to know them."""

    subject: Array
    object: Array
    documents: Ragged
    """The documents that mention both terms in words of their own."""


def all_kept(parts: Sequence[Kept]) -> Kept:
    none = np.empty(0, np.int32)
    empty = Kept(none, none, Ragged(np.zeros(1, np.int64), none))
    subjects, objects, documents = zip(empty, *parts, strict=True)
    return Kept(np.concatenate(subjects), np.concatenate(objects), stack(documents))


def select(
    sides: Sides,
    within: Within,
    pairs: Pairs,
    below: Kept,
    sources: Array,
    thresholds: Thresholds,
    ln: Array,
) -> tuple[Array, Kept]:
    """Each pair's rule, and the links kept here. `below` has those of narrower contexts."""
    strata = stratify(sources[within.documents], within.documents, sides.objects, pairs.object)
    rules, documents = _judge(sides, within, pairs, below, strata, thresholds, ln)
    return rules, Kept(pairs.subject[rules == KEPT], pairs.object[rules == KEPT], documents)


@kernel
def _judge(
    sides: Sides,
    within: Within,
    pairs: Pairs,
    below: Kept,
    strata: Strata,
    thresholds: Thresholds,
    ln: Array,
) -> tuple[Array, Ragged]:
    # The kept links: those from below, then each new one.
    inherited = links = len(below.subject)
    objects = np.concatenate((below.object, pairs.object))
    starts = np.concatenate((below.documents.starts, np.zeros(len(pairs.both), np.int64)))
    documents = below.documents.values.copy()
    # They are chained by subject, and those under the subject at hand also by object.
    by_subject = _Chains(np.full(len(sides.subjects.terms), -1), np.full(len(objects), -1))
    by_object = _Chains(np.full(len(sides.objects.terms), -1), np.full(len(objects), -1))
    for link in range(inherited):
        _add(by_subject, below.subject[link], link)

    rules, found = np.empty(len(pairs.both), np.uint8), np.empty(len(objects), np.int64)
    explained_for = np.full(within.documents[-1] + 1, -1, np.int32)
    first = 0
    while first < len(pairs.both):
        subject, end = pairs.subject[first], first
        while end < len(pairs.both) and pairs.subject[end] == subject:
            end += 1
        clean, clean_ends = _clean_documents(sides, within, pairs, first, end)
        rates = rates_within(strata, row(within.subjects.documents, subject))
        by_object.heads[:] = -1
        for link in _members(by_subject, row(sides.subjects.below, subject), found):
            _add(by_object, objects[link], link)

        for pair in range(first, end):
            object = pairs.object[pair]
            margins = within.subjects.counts[subject], within.object_counts[object]
            table = pairs.both[pair], margins[0], margins[1], len(within.documents)
            expected = margins[0] * (margins[1] / len(within.documents))
            own = clean.values[clean.starts[pair - first] : clean_ends[pair - first]]
            if pairs.both[pair] <= expected:
                rules[pair] = NEGATIVE
                continue
            if not _holds(len(own), table, 1.0, thresholds, ln):
                rules[pair] = TAUTOLOGY
                continue

            for link in _members(by_object, row(sides.objects.below, object), found):
                for document in documents[starts[link] : starts[link + 1]]:
                    explained_for[document] = pair
            fresh = 0
            for document in own:
                fresh += explained_for[document] != pair
            # In a large context a small remainder is significant, yet adds little to read.
            if 2 * fresh < len(own) or not _holds(fresh, table, 1.0, thresholds, ln):
                rules[pair] = ECHO
                continue

            inflation = expected_within(strata, rates, object) / expected
            if not _holds(fresh, table, inflation, thresholds, ln):
                rules[pair] = ARTEFACT
                continue

            rules[pair], objects[links], starts[links + 1] = KEPT, object, starts[links] + len(own)
            if starts[links + 1] > len(documents):
                documents = np.concatenate((documents, np.empty(starts[links + 1], np.int32)))
            for at in range(len(own)):
                documents[starts[links] + at] = own[at]
            _add(by_subject, subject, links)
            _add(by_object, object, links)
            links += 1
        first = end
    offset = starts[inherited]
    kept = starts[inherited : links + 1] - offset
    return rules, Ragged(kept, documents[offset : starts[links]].copy())


class _Chains(NamedTuple):
    """A linked list of links for each term."""

    heads: Array
    nexts: Array


@kernel
def _add(chains: _Chains, term: int, link: int) -> None:
    chains.nexts[link], chains.heads[term] = chains.heads[term], link


@kernel
def _members(chains: _Chains, terms: Array, found: Array) -> Array:
    count = 0
    for term in terms:
        link = chains.heads[term]
        while link >= 0:
            found[count], link = link, chains.nexts[link]
            count += 1
    return found[:count]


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
    holding, rows, traces, clashes = (
        within.subjects.documents,
        objects.rows,
        objects.traces,
        sides.clashes,
    )
    for held in entries(holding, subject):
        document = within.documents[holding.values[held]]
        context = within.traces[holding.values[held]].phrases
        mine = subjects.traces[
            subjects.rows.starts[document] + within.subjects.offsets[held]
        ].phrases
        for entry in entries(rows, document):
            number = slot[np.uint32(rows.values[entry])]
            if number >= 0 and in_own_words(mine, traces[entry].phrases, context, clashes):
                documents[ends[number]] = document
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
