"""One term's pairs, measured on demand from its own documents alone."""

from functools import lru_cache

import numpy as np

from ontolink.align.context import Context, Sides, clashes, contexts, within
from ontolink.align.numbering import Documents, Terms
from ontolink.align.pairs import Pairs
from ontolink.align.profile import profile
from ontolink.align.ranking import Measured
from ontolink.align.ranking.model import MODEL
from ontolink.align.ranking.weighing import Corpus, weigh
from ontolink.compute.compiled import Array
from ontolink.ontology.vocabulary import NO_CONTEXT, Scope
from ontolink.options import Filters
from ontolink.snapshot.snapshot import Snapshot, frequencies
from ontolink.statistics.tables import Tables


class Neighbours:
    """Remembers each context's margins, so that a file of queries is quick."""

    def __init__(self, snapshot: Snapshot, filters: Filters) -> None:
        self._snapshot, self._filters = snapshot, filters
        self._margins = lru_cache(maxsize=16)(self._count_context)

    def measure(
        self, term: int, objects: Scope, context: int, only: Terms | None = None
    ) -> Measured:
        """The objects that share a document with the term, its own lineage apart, or `only`."""
        snapshot, vocabulary = self._snapshot, self._snapshot.vocabulary
        everywhere = snapshot.documents((term,), self._filters)
        documents = everywhere[snapshot.holds(context)[everywhere]]
        both = self._frequencies(documents)
        overall = both if context == NO_CONTEXT else self._frequencies(everywhere)
        subjects = vocabulary.below(term)
        if only is None:
            lineage = [subjects.members, vocabulary.hierarchy.ancestors.row(term)]
            only = np.setdiff1d(objects.members[both[objects.members] > 0], np.concatenate(lineage))
        where = None if context == NO_CONTEXT else vocabulary.below(context)
        sides = Sides(
            profile(snapshot, documents, subjects.members, only=np.array([term])),
            profile(snapshot, documents, objects.members, only=only),
            clashes(vocabulary, (subjects, objects, where)),
        )
        inside = Context.everything(len(documents))
        if where:
            [inside] = contexts(
                profile(snapshot, documents, where.members, only=np.array([context])), 0
            )
        terms = sides.objects.terms
        local = np.arange(len(terms), dtype=np.int32)
        pairs = Pairs(np.zeros_like(local), local, both[terms])
        sums = weigh(MODEL, Corpus.of(snapshot, documents), sides, within(sides, inside, 1), pairs)
        (margins, total), (totals, size) = self._margins(context), self._margins(NO_CONTEXT)
        return Measured(
            np.full(len(terms), term, np.int32),
            terms,
            np.full(len(terms), context, np.int32),
            Tables.of(both[terms], len(documents), margins[terms], total),
            Tables.of(overall[terms], len(everywhere), totals[terms], size),
            sums,
        )

    def _count_context(self, context: int) -> tuple[Array, int]:
        documents = self._snapshot.documents((context,), self._filters)
        whole = len(documents) == len(self._snapshot) - self._snapshot.lists.sum()
        return self._snapshot.totals if whole else self._frequencies(documents), len(documents)

    def _frequencies(self, documents: Documents) -> Array:
        ancestors = self._snapshot.vocabulary.hierarchy.ancestors
        return frequencies(self._snapshot.mentions, documents, ancestors)[1]
