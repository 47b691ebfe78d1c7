"""What an alignment knows, overall and within one context."""

from typing import NamedTuple

import numpy as np

from ontolink.align.numbering import Rows
from ontolink.align.profile import ALL_PHRASES, SHARED_PHRASES, TRACE, Profile
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries
from ontolink.ontology.vocabulary import NO_CONTEXT, Scopes, Vocabulary


class Context(NamedTuple):
    term: int
    documents: Rows
    traces: Array
    """How each document mentions the context."""

    @classmethod
    def everything(cls, size: int) -> "Context":
        return cls(NO_CONTEXT, np.arange(size, dtype=np.int32), np.zeros(size, TRACE))


class Clashes(NamedTuple):
    """The phrases that can serve two roles at once. A lone mention can only within one ontology."""

    subject_object: np.uint64
    subject_context: np.uint64
    object_context: np.uint64


class Sides(NamedTuple):
    """The two profiles, over the same documents."""

    subjects: Profile
    objects: Profile
    clashes: Clashes


class Holders(NamedTuple):
    """Which of some rows hold each local term."""

    counts: Array
    positions: Ragged
    """Among those rows. Terms under the minimum have none."""
    offsets: Array
    """For each position, the term's place in that row."""


class Within(NamedTuple):
    """One context, ready for counting."""

    term: int
    rows: Rows
    traces: Array
    subjects: Holders
    object_counts: Array


def clashes(vocabulary: Vocabulary, scopes: Scopes) -> Clashes:
    subjects, objects, contexts = (set(vocabulary.owners(s) if s else ()) for s in scopes)
    pairs = subjects & objects, subjects & contexts, objects & contexts
    return Clashes(*(ALL_PHRASES if common else SHARED_PHRASES for common in pairs))


def contexts(profile: Profile, min_documents: int) -> list[Context]:
    """One for each local term of a profile."""
    everyone = np.arange(len(profile.held.starts) - 1, dtype=np.int32)
    _, rows, offsets = _holders(profile.held, everyone, len(profile.terms), min_documents)
    traces = Ragged(rows.starts, profile.traces[profile.held.starts[rows.values] + offsets])
    return [
        Context(int(term), rows.row(local), traces.row(local))
        for local, term in enumerate(profile.terms)
    ]


def within(sides: Sides, context: Context, min_documents: int) -> Within:
    subjects, objects, _ = sides
    return Within(
        *context,
        _holders(subjects.held, context.documents, len(subjects.terms), min_documents),
        _margins(objects.held, context.documents, len(objects.terms)),
    )


@kernel
def _margins(held: Ragged, rows: Rows, width: int) -> Array:
    """How many of the rows hold each local term."""
    counts = np.zeros(width, np.int32)
    for row in rows:
        for entry in entries(held, row):
            counts[np.uint32(held.values[entry])] += 1
    return counts


@kernel
def _holders(held: Ragged, rows: Rows, width: int, minimum: int) -> Holders:
    """Turn the rows' terms into the terms' rows, for the terms that `minimum` of them hold."""
    counts = _margins(held, rows, width)
    starts = np.zeros(width + 1, np.int64)
    for number in range(width):
        starts[number + 1] = starts[number] + (counts[number] if counts[number] >= minimum else 0)
    ends = starts[:-1].copy()
    positions, offsets = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    for position, row in enumerate(rows):
        for entry in entries(held, row):
            local = np.uint32(held.values[entry])
            if counts[local] >= minimum:
                positions[ends[local]] = position
                offsets[ends[local]] = np.int64(entry) - held.starts[row]
                ends[local] += 1
    return Holders(counts, Ragged(starts, positions), offsets)


@kernel
def in_own_words(subject: int, object: int, context: int, clash: Clashes) -> bool:
    """Whether a document mentions each term in a phrase that is not the other's or the context's.
    The arguments are the three terms' phrases."""
    own_subject = subject & ~(object & clash.subject_object | context & clash.subject_context)
    own_object = object & ~(subject & clash.subject_object | context & clash.object_context)
    return bool(own_subject) and bool(own_object)
