"""What an alignment knows, overall and within one context."""

from typing import NamedTuple

import numpy as np

from ontolink.align.profile import ALL_PHRASES, SHARED_PHRASES, TRACE, Profile
from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries
from ontolink.ontology.vocabulary import NO_CONTEXT, Scopes, Vocabulary


class Context(NamedTuple):
    """The documents of one context, as rows of the profiles."""

    term: int
    documents: Array
    traces: Array
    """How each document mentions the context."""

    @classmethod
    def everything(cls, size: int) -> "Context":
        return cls(NO_CONTEXT, np.arange(size, dtype=np.int32), np.zeros(size, TRACE))


class Sides(NamedTuple):
    """The two profiles, over the same documents."""

    subjects: Profile
    objects: Profile
    clashes: Array
    """The phrases that can be common to subject and object, to subject and context, and to
    object and context. A lone mention can serve two terms only within one ontology."""


class Holders(NamedTuple):
    """Which of some documents hold each term."""

    counts: Array
    documents: Ragged
    """Positions among those documents. Terms under the minimum have empty rows."""
    offsets: Array
    """For each of those, the term's place in the document's row."""


class Within(NamedTuple):
    """One context, ready for counting."""

    term: int
    documents: Array
    traces: Array
    subjects: Holders
    object_counts: Array


def clashes(vocabulary: Vocabulary, scopes: Scopes) -> Array:
    subjects, objects, contexts = (set(vocabulary.owners(s) if s else ()) for s in scopes)
    pairs = subjects & objects, subjects & contexts, objects & contexts
    return np.array([ALL_PHRASES if common else SHARED_PHRASES for common in pairs])


def contexts(profile: Profile, min_documents: int) -> list[Context]:
    """One for each local term of a profile."""
    everyone = np.arange(len(profile.rows.starts) - 1, dtype=np.int32)
    held = holders(profile.rows, everyone, len(profile.terms), min_documents)
    places = profile.rows.starts[held.documents.values] + held.offsets
    traces = held.documents._replace(values=profile.traces[places])
    return [
        Context(int(term), held.documents.row(at), traces.row(at))
        for at, term in enumerate(profile.terms)
    ]


def within(sides: Sides, context: Context, min_documents: int) -> Within:
    subjects, objects, _ = sides
    return Within(
        *context,
        holders(subjects.rows, context.documents, len(subjects.terms), min_documents),
        margins(objects.rows, context.documents, len(objects.terms)),
    )


@kernel
def margins(rows: Ragged, documents: Array, width: int) -> Array:
    counts = np.zeros(width, np.int32)
    for document in documents:
        for entry in entries(rows, document):
            counts[np.uint32(rows.values[entry])] += 1
    return counts


@kernel
def holders(rows: Ragged, documents: Array, width: int, minimum: int) -> Holders:
    counts = margins(rows, documents, width)
    starts = np.zeros(width + 1, np.int64)
    for term in range(width):
        starts[term + 1] = starts[term] + (counts[term] if counts[term] >= minimum else 0)
    ends = starts[:-1].copy()
    positions, offsets = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    for position, document in enumerate(documents):
        for entry in entries(rows, document):
            held = np.uint32(rows.values[entry])
            if counts[held] >= minimum:
                positions[ends[held]] = position
                offsets[ends[held]] = np.int64(entry) - rows.starts[document]
                ends[held] += 1
    return Holders(counts, Ragged(starts, positions), offsets)


@kernel
def in_own_words(subject: int, object: int, context: int, clashes: Array) -> bool:
    """Whether a document mentions each term in a phrase that is not the other's or the context's.
    The arguments are the three terms' phrases."""
    own_subject = subject & ~(object & clashes[0] | context & clashes[1])
    own_object = object & ~(subject & clashes[0] | context & clashes[2])
    return bool(own_subject) and bool(own_object)
