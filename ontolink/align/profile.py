"""Each document's terms within one scope, closed upward, with a trace of how it mentions them."""

from typing import Any, NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, entries, group
from ontolink.corpus.document import FIELDS
from ontolink.recognize.mentions import NEGATED
from ontolink.snapshot.snapshot import Mentions, Snapshot

TRACE = np.dtype(
    [
        ("phrases", "u8"),  # a bit for each distinct phrase that mentions it or a term below
        ("sentences", "u4"),  # a bit for each sentence that does, unless it negates them
        ("direct", "u2"),  # the weight of the mentions of this very term
        ("inherited", "u2"),  # and of terms below it
    ]
)
SHARED_PHRASES = np.uint64(2**32 - 1)
"""The bits of phrases in which several mentions overlap. The others are lone mentions."""
ALL_PHRASES = np.uint64(2**64 - 1)
_OUTSIDE, _RARE = -2, -1
_TITLE, _TEXT = FIELDS.index("title"), FIELDS.index("text")
MENTION_WEIGHT = 4
"""Of a plain mention. Weights are whole numbers, to keep traces small."""
_HEAVIEST = 2**16 - 1


class Profile(NamedTuple):
    """Terms have local numbers here, in which every term comes after those below it."""

    rows: Ragged
    """The local terms of each document."""
    traces: Array
    """One for each value of `rows`."""
    terms: Array
    """The vocabulary's number for each local one."""
    below: Ragged
    """The local descendants of each local term."""


def profile(
    snapshot: Snapshot,
    documents: Array,
    scope: Array,
    min_documents: int = 1,
    only: Array | None = None,
) -> Profile:
    """Leaves out the terms that are too rare to matter, or all but `only`."""
    hierarchy = snapshot.vocabulary.hierarchy
    terms = scope[snapshot.totals[scope] >= min_documents] if only is None else only
    size = hierarchy.descendants.starts[terms + 1] - hierarchy.descendants.starts[terms]
    terms = terms[np.lexsort((terms, size))].astype(np.int32)
    local = np.full(len(snapshot.totals), _OUTSIDE, np.int32)
    local[scope], local[terms] = _RARE, np.arange(len(terms))
    room = int(np.minimum(snapshot.totals[terms], len(documents)).sum())
    rows, traces = _close(
        snapshot.mentions,
        documents,
        hierarchy.ancestors,
        local,
        len(terms),
        np.empty(room, np.int32),
        np.empty(room, TRACE),
    )
    below = hierarchy.descendants.take(terms)
    known = local[below.values] >= 0
    below = group(below.owners()[known], local[below.values[known]], len(terms))
    return Profile(rows, traces, terms, below)


@kernel
def mention_weight(mention: Any) -> int:
    weight = MENTION_WEIGHT * (3 if mention.field == _TITLE else 1)
    return weight // 4 if mention.flags & NEGATED else weight


@kernel
def _close(
    mentions: Mentions,
    documents: Array,
    ancestors: Ragged,
    local: Array,
    width: int,
    terms: Array,
    traces: Array,
) -> tuple[Ragged, Array]:
    starts, slot = np.zeros(len(documents) + 1, np.int64), np.full(width, -1, np.int64)
    longest = 0
    for document in documents:
        longest = max(longest, mentions.ends[document] - mentions.firsts[document])
    phrases, seen = np.empty(longest, np.uint64), np.empty((2, longest), np.int64)
    end = 0
    for row, document in enumerate(documents):
        own = mentions.values[mentions.firsts[document] : mentions.ends[document]]
        numbered = False
        for at in range(len(own)):
            mention = own[at]
            term = mention.term
            if local[term] == _OUTSIDE:
                continue
            if not numbered:
                _number_phrases(own, phrases, seen)
                numbered = True
            weight, sentence = mention_weight(mention), 0
            if not mention.flags & NEGATED and mention.field <= _TEXT:
                sentence = 1 if mention.field == _TITLE else 2 << mention.sentence % 31
            for entry in entries(ancestors, term):
                ancestor = np.uint32(ancestors.values[entry])
                number = local[ancestor]
                if number < 0:
                    continue
                if slot[number] < starts[row]:
                    slot[number], terms[end] = end, number
                    trace = traces[end]
                    trace.phrases, trace.sentences, trace.direct, trace.inherited = 0, 0, 0, 0
                    end += 1
                trace = traces[slot[number]]
                trace.phrases |= phrases[at]
                trace.sentences |= sentence
                if ancestor == term:
                    trace.direct = min(trace.direct + weight, _HEAVIEST)
                else:
                    trace.inherited = min(trace.inherited + weight, _HEAVIEST)
        starts[row + 1] = end
    return Ragged(starts, terms[:end]), traces[:end]


@kernel
def _number_phrases(mentions: Array, phrases: Array, seen: Array) -> None:
    """Give each mention the bit of its phrase: a run of overlapping mentions, known by its terms.
    In a long text phrases share bits, which can only make a link look more like a tautology."""
    first, lone, shared = 0, 0, 0
    while first < len(mentions):
        end, reach, key = first, mentions[first]["end"], 0
        while (
            end < len(mentions)
            and mentions[end]["field"] == mentions[first]["field"]
            and (end == first or mentions[end]["start"] < reach)
        ):
            reach = max(reach, mentions[end]["end"])
            key = key * 1_000_003 + mentions[end]["term"]
            end += 1
        alone = int(end == first + 1)
        number, known = 0, lone if alone else shared
        while number < known and seen[alone, number] != key:
            number += 1
        seen[alone, number] = key
        lone, shared = (max(lone, number + 1), shared) if alone else (lone, max(shared, number + 1))
        phrases[first:end] = np.uint64(1) << np.uint64(32 * alone + number % 32)
        first = end
