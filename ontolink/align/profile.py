"""Each document's terms within one scope, closed upward, with a trace of how it mentions them."""

from typing import Any, NamedTuple

import numpy as np

from ontolink.align.numbering import Documents, LocalTerms, Terms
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

    held: Ragged
    """The local terms of each row."""
    traces: Array
    """One for each entry of `held`."""
    terms: Terms
    """The vocabulary's number for each local one."""
    below: Ragged
    """The local descendants of each local term."""

    def local(self, terms: Terms) -> LocalTerms:
        order = np.argsort(self.terms)
        return order[np.searchsorted(self.terms, terms, sorter=order)].astype(np.int32)


def profile(
    snapshot: Snapshot,
    documents: Documents,
    scope: Terms,
    min_documents: int = 1,
    only: Terms | None = None,
) -> Profile:
    """One row for each document. Leaves out the terms too rare to matter, or all but `only`."""
    ancestors = snapshot.vocabulary.hierarchy.ancestors
    descendants = snapshot.vocabulary.hierarchy.descendants
    terms = scope[snapshot.totals[scope] >= min_documents] if only is None else only
    terms = terms[np.lexsort((terms, descendants.sizes(terms)))].astype(np.int32)
    local_of = np.full(len(snapshot.totals), _OUTSIDE, np.int32)
    local_of[scope], local_of[terms] = _RARE, np.arange(len(terms))
    room = np.zeros(np.minimum(snapshot.totals[terms], len(documents)).sum(), TRACE)
    held, traces = _close(snapshot.mentions, documents, ancestors, local_of, len(terms), room)
    below = descendants.take(terms)
    known = local_of[below.values] >= 0
    below = group(below.owners()[known], local_of[below.values[known]], len(terms))
    return Profile(held, traces, terms, below)


@kernel
def mention_weight(mention: Any) -> int:
    """A mention in the title counts as three, and a negated one as a quarter."""
    weight = MENTION_WEIGHT * (3 if mention.field == _TITLE else 1)
    return weight // 4 if mention.flags & NEGATED else weight


@kernel
def _close(
    mentions: Mentions,
    documents: Documents,
    ancestors: Ragged,
    local_of: LocalTerms,
    width: int,
    traces: Array,
) -> tuple[Ragged, Array]:
    """Credit each mention to its term and all above it. `traces` is blank, with room for all."""
    starts, held = np.zeros(len(documents) + 1, np.int64), np.empty(len(traces), np.int32)
    entry_of, end = np.full(width, -1, np.int64), 0
    phrases = np.empty(0, np.uint64)
    for row, document in enumerate(documents):
        own = mentions.values[mentions.firsts[document] : mentions.ends[document]]
        numbered = False
        for at in range(len(own)):
            mention = own[at]
            if local_of[mention.term] == _OUTSIDE:
                continue
            if not numbered:
                phrases, numbered = _phrase_bits(own), True
            weight, sentence = mention_weight(mention), 0
            if not mention.flags & NEGATED and mention.field <= _TEXT:
                sentence = 1 if mention.field == _TITLE else 2 << mention.sentence % 31
            for entry in entries(ancestors, mention.term):
                term = np.uint32(ancestors.values[entry])
                local = local_of[term]
                if local < 0:
                    continue
                if entry_of[local] < starts[row]:
                    entry_of[local], held[end] = end, local
                    end += 1
                trace = traces[entry_of[local]]
                trace.phrases |= phrases[at]
                trace.sentences |= sentence
                if term == mention.term:
                    trace.direct = min(trace.direct + weight, _HEAVIEST)
                else:
                    trace.inherited = min(trace.inherited + weight, _HEAVIEST)
        starts[row + 1] = end
    return Ragged(starts, held[:end]), traces[:end]


@kernel
def _phrase_bits(mentions: Array) -> Array:
    """For each mention, the bit of its phrase: a run of overlapping mentions, known by its terms.
    In a long text phrases share bits, which can only make a link look more like a tautology."""
    bits, first, known = np.empty(len(mentions), np.uint64), 0, [0, 0]
    # A hash table, at most half full, from a phrase's key to its bit.
    size = 2 * len(mentions) + 1
    keys, found = np.empty(size, np.int64), np.zeros(size, np.uint64)
    while first < len(mentions):
        end, reach, key = first, mentions[first].end, 0
        while (
            end < len(mentions)
            and mentions[end].field == mentions[first].field
            and (end == first or mentions[end].start < reach)
        ):
            reach = max(reach, mentions[end].end)
            key = key * 1_000_003 + mentions[end].term
            end += 1
        alone = int(end == first + 1)
        key = 2 * key + alone
        slot = key * 2_654_435_761 % size
        while found[slot] and keys[slot] != key:
            slot = (slot + 1) % size
        if not found[slot]:
            keys[slot], found[slot] = key, np.uint64(1) << np.uint64(32 * alone + known[alone] % 32)
            known[alone] += 1
        bits[first:end] = found[slot]
        first = end
    return bits
