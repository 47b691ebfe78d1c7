"""A hierarchy of numbered terms, closed in both directions."""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array, kernel
from ontolink.compute.ragged import Ragged, group, transpose
from ontolink.errors import OntolinkError

MAX_ANCESTOR_PAIRS = 200_000_000


class Hierarchy(NamedTuple):
    """Each field has one sorted row for each term. A term is its own ancestor and descendant."""

    parents: Ragged
    children: Ragged
    ancestors: Ragged
    descendants: Ragged


def hierarchy(size: int, child: Array, parent: Array) -> Hierarchy:
    """Close the edges `child[i]` → `parent[i]` between `size` terms. Cycles are allowed."""
    edges = np.unique(child.astype(np.int64) * size + parent)
    parents = group(edges // size, edges % size, size)
    children = transpose(parents, size)
    reached = _reach(children, MAX_ANCESTOR_PAIRS)
    if reached.starts[-1] < 0:
        raise OntolinkError(
            f"the hierarchy has more than {MAX_ANCESTOR_PAIRS:,} pairs of term and ancestor"
        )
    ancestors = transpose(reached, size)
    return Hierarchy(parents, children, ancestors, transpose(ancestors, size))


@kernel
def _reach(steps: Ragged, limit: int) -> Ragged:
    """Breadth first from each term, with its own row as the queue. Ends in -1 past `limit`."""
    size = len(steps.starts) - 1
    starts = np.zeros(size + 1, np.int64)
    reached = np.empty(8 * size, np.int32)
    seen_from = np.full(size, -1, np.int32)
    for term in range(size):
        head = starts[term]
        if head > limit:
            starts[-1] = -1
            break
        if head + size > len(reached):
            reached = np.concatenate((reached, np.empty(len(reached) // 2, np.int32)))
        reached[head], seen_from[term], end = term, term, head + 1
        while head < end:
            for at in range(steps.starts[reached[head]], steps.starts[reached[head] + 1]):
                if seen_from[steps.values[at]] != term:
                    seen_from[steps.values[at]], reached[end] = term, steps.values[at]
                    end += 1
            head += 1
        starts[term + 1] = end
    return Ragged(starts, reached[: starts[-1]])
