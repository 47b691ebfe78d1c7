"""Relevance: the one order of links, for every command."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Sides, Within, in_own_words
from ontolink.align.snapshot import Snapshot
from ontolink.align.statistics import Tables
from ontolink.compiled import Array, kernel

EVIDENCE = 5
"""How many of its best documents a link names."""


class Measured(NamedTuple):
    """Triples, by the vocabulary's numbers, with what was counted for each."""

    subject: Array
    object: Array
    context: Array
    inside: Tables
    overall: Tables
    support: Array
    evidence: Array
    """The snapshot's numbers of the best documents, padded with -1."""

    def take(self, chosen: Array) -> "Measured":
        return Measured._make(c.take(chosen) if isinstance(c, Tables) else c[chosen] for c in self)

    @classmethod
    def joined(cls, parts: Sequence["Measured"]) -> "Measured":
        none = np.empty(0, np.int32)
        tables = Tables.of(none, none, none, none)
        empty = cls(none, none, none, tables, tables, np.empty(0), none.reshape(0, EVIDENCE))
        return cls._make(
            Tables.joined(column) if isinstance(column[0], Tables) else np.concatenate(column)
            for column in zip(empty, *parts, strict=True)
        )


def relevance(snapshot: Snapshot, links: Measured) -> Array:
    direct = snapshot.postings.sizes()
    usage = direct + 0.1 * (snapshot.totals - direct) + 10
    return links.support / (usage[links.subject] * usage[links.object]) ** 0.4


@kernel
def weigh(
    sides: Sides, within: Within, subject: Array, object: Array, best: int
) -> tuple[Array, Array]:
    """For pairs that are sorted by subject: the evidence summed over their documents, and the
    `best` documents, padded with -1."""
    subjects, objects, holding = sides.subjects, sides.objects, within.subjects.documents
    support, slot = np.zeros(len(subject)), np.full(len(objects.terms), -1, np.int32)
    documents, weights = np.full((len(subject), best), -1, np.int32), np.zeros((len(subject), best))
    first = 0
    while first < len(subject):
        end = first
        while end < len(subject) and subject[end] == subject[first]:
            slot[object[end]] = end
            end += 1
        for held in range(holding.starts[subject[first]], holding.starts[subject[first] + 1]):
            row, context = (
                within.documents[holding.values[held]],
                within.phrases[holding.values[held]],
            )
            mine = subjects.traces[subjects.rows.starts[row] + within.subjects.offsets[held]]
            for entry in range(objects.rows.starts[row], objects.rows.starts[row + 1]):
                pair = slot[objects.rows.values[entry]]
                if pair < first:
                    continue
                other = objects.traces[entry]
                weight = min(mine["weight"], 1) * min(other["weight"], 1)
                if not in_own_words(mine["phrases"], other["phrases"], context, sides.clashes):
                    weight *= 0.1
                elif mine["sentences"] & other["sentences"]:
                    weight *= 2
                support[pair] += weight
                place = best
                while place > 0 and weights[pair, place - 1] < weight:
                    place -= 1
                    if place + 1 < best:
                        weights[pair, place + 1] = weights[pair, place]
                        documents[pair, place + 1] = documents[pair, place]
                if place < best:
                    weights[pair, place], documents[pair, place] = weight, row
        first = end
    return support, documents
