"""The paper's search: depth-first branch and bound over the three hierarchies.

It knows the documents only through conjunctive counts. A triple is visited once, if any triple
directly above it was not pruned, so the order of the visits does not matter.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ontolink.align.numbering import Terms
from ontolink.align.pairs import pair_codes
from ontolink.compute.compiled import Array
from ontolink.ontology.hierarchy import Hierarchy
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.statistics.score import log_factorials, scores

Count = Callable[[Array], Array]
"""For each row of terms, the number of documents that have them all."""
_BATCH = 2000


class Visited(NamedTuple):
    """The pairs that were scored in one context and had enough documents."""

    context: int
    subject: Terms
    object: Terms
    both: Array
    subject_counts: Array
    object_counts: Array
    total: int
    queried: int
    """How many triples were asked for."""


def walk(
    hierarchy: Hierarchy,
    count: Count,
    subjects: Terms,
    objects: Terms,
    contexts: Terms | None,
    min_documents: int,
    prune: float,
) -> Iterator[Visited]:
    """Each context that the walk reaches, after those above it."""
    roots = np.meshgrid(_roots(hierarchy, subjects), _roots(hierarchy, objects))
    top = np.column_stack([each.ravel() for each in roots])
    if contexts is None:
        total = int(count(np.empty((1, 0), np.int32))[0])
        if total >= min_documents:
            yield _Walk(hierarchy, count, NO_CONTEXT, total, min_documents, prune).run(top)[0]
        return
    sizes = _frequent(hierarchy, count, _roots(hierarchy, contexts), min_documents)
    waiting = {int(root): [top] for root in _roots(hierarchy, contexts)}
    for context in sorted(sizes, key=lambda term: -len(hierarchy.descendants.row(term))):
        cycle = _cycle(hierarchy, context).tolist()
        if entries := [pairs for term in cycle for pairs in waiting.get(term, [])]:
            search = _Walk(hierarchy, count, context, sizes[context], min_documents, prune)
            visited, unpruned = search.run(np.concatenate(entries))
            for child in hierarchy.children.row(context).tolist():
                if child in sizes and child not in cycle and len(unpruned):
                    waiting.setdefault(child, []).append(unpruned)
            yield visited
        if len(cycle) == 1:
            waiting.pop(context, None)


class _Walk:
    """The walk over subjects and objects within one context."""

    def __init__(
        self,
        hierarchy: Hierarchy,
        count: Count,
        context: int,
        total: int,
        min_documents: int,
        prune: float,
    ) -> None:
        self._hierarchy, self._count, self._context, self._total = hierarchy, count, context, total
        self._min_documents, self._prune = min_documents, prune
        self._given = [] if context == NO_CONTEXT else [context]
        self._margins = np.full(len(hierarchy.parents.starts), -1, np.int32)
        self._shared: dict[int, int] = {}

    def run(self, entries: Array) -> tuple[Visited, Array]:
        """What was visited, and the pairs below which the walk goes on."""
        ln, stack, queried = log_factorials(self._total), [entries], 0
        found, unpruned = [np.empty((0, 3), np.int64)], [np.empty((0, 2), np.int64)]
        while stack:
            pairs = stack.pop()
            while stack and len(pairs) < _BATCH:
                pairs = np.concatenate([stack.pop(), pairs])
            if len(pairs) > _BATCH:
                stack.append(pairs[:-_BATCH])
            if not len(pairs := self._worth_asking(pairs[-_BATCH:])):
                continue
            both = self._count(self._with_context(pairs))
            queried += len(pairs)
            self._shared.update(zip(_codes(pairs).tolist(), both.tolist(), strict=True))
            pairs, both = pairs[both >= self._min_documents], both[both >= self._min_documents]
            found.append(np.column_stack([pairs, both]))
            subject, object = self._margins[pairs.T]
            # A term that every document has says nothing about the terms below it.
            everywhere = (subject == self._total) | (object == self._total)
            promising = scores(both, subject, object, self._total, ln) >= self._prune
            unpruned.append(pairs[everywhere | promising])
            stack.append(self._step(unpruned[-1], "children")[0])
        subject, object, both = np.concatenate(found).T
        margins = self._margins[subject], self._margins[object]
        visited = Visited(self._context, subject, object, both, *margins, self._total, queried)
        return visited, np.concatenate(unpruned)

    def _worth_asking(self, pairs: Array) -> Array:
        """The new pairs that might have enough documents."""
        codes, firsts = np.unique(_codes(pairs), return_index=True)
        pairs = pairs[firsts[[code not in self._shared for code in codes.tolist()]]]
        if len(unknown := np.unique(pairs[self._margins[pairs] < 0])):
            self._margins[unknown] = self._count(self._with_context(unknown[:, None]))
        pairs = pairs[(self._margins[pairs] >= self._min_documents).all(axis=1)]
        # No pair has more documents than one above it.
        above, origins = self._step(pairs, "parents")
        least = self._min_documents
        scarce = [self._shared.get(code, least) < least for code in _codes(above).tolist()]
        hopeless = np.isin(np.arange(len(pairs)), origins[np.array(scarce, bool)])
        self._shared.update(dict.fromkeys(_codes(pairs[hopeless]).tolist(), 0))
        return pairs[~hopeless]

    def _step(self, pairs: Array, direction: str) -> tuple[Array, Array]:
        """The pairs that are one edge away, and the pair that each came from."""
        moved, origins = [], []
        for side in 0, 1:
            neighbours = getattr(self._hierarchy, direction).take(pairs[:, side])
            origins.append(neighbours.owners())
            moved.append(pairs[origins[-1]])
            moved[-1][:, side] = neighbours.values
        return np.concatenate(moved), np.concatenate(origins)

    def _with_context(self, terms: Array) -> Array:
        return np.hstack([terms, np.tile(np.array(self._given, np.int32), (len(terms), 1))])


def _codes(pairs: Array) -> Array:
    return pair_codes(pairs[:, 0], pairs[:, 1])


def _frequent(
    hierarchy: Hierarchy, count: Count, level: Terms, min_documents: int
) -> dict[int, int]:
    """The terms from `level` downward that have enough documents, with how many."""
    sizes: dict[int, int] = {}
    while len(level):
        counts = count(level[:, None])
        sizes.update(zip(level.tolist(), counts.tolist(), strict=True))
        children = hierarchy.children.take(level[counts >= min_documents]).values
        level = np.setdiff1d(children, list(sizes))
    return {term: size for term, size in sizes.items() if size >= min_documents}


def _roots(hierarchy: Hierarchy, scope: Terms) -> Terms:
    """The terms with nothing above them in the scope, other than in a cycle with them."""
    above, reach = hierarchy.ancestors.take(scope), hierarchy.descendants.sizes()
    higher = np.isin(above.values, scope) & (reach[above.values] > reach[scope][above.owners()])
    return np.delete(scope, above.owners()[higher])


def _cycle(hierarchy: Hierarchy, term: int) -> Terms:
    """The term, and any that are both above and below it."""
    return np.intersect1d(hierarchy.ancestors.row(term), hierarchy.descendants.row(term))
