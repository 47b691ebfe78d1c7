"""Terms and pairs within one context, measured on demand from its documents alone."""

from functools import cached_property

import numpy as np

from ontolink.align.context import Clashes, Context, Sides, Within, contexts, within
from ontolink.align.corpus import Corpus
from ontolink.align.numbering import Documents, Terms
from ontolink.align.pairs import Pairs
from ontolink.align.profile import ALL_PHRASES, Profile, profile
from ontolink.align.ranking.measuring import Bench, Bonds, Measured, bonds, measure
from ontolink.align.search.counting import named_pairs, recount
from ontolink.align.surroundings import Surroundings, surroundings
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import runs
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.options import Filters
from ontolink.snapshot.snapshot import Snapshot, frequencies
from ontolink.statistics.tables import Tables

_ANY = Clashes(ALL_PHRASES, ALL_PHRASES, ALL_PHRASES)
"""Terms of any ontologies may be in any role here."""
_FEW_PAIRS = 20
"""Of one subject, which are quicker to count one by one than from all its documents."""
_NO_TERMS = np.empty(0, np.int32)


class Studio:
    """The documents that count, for all the portraits of one question."""

    def __init__(self, snapshot: Snapshot, filters: Filters) -> None:
        self.snapshot, self.filters = snapshot, filters
        self.documents = snapshot.documents((), filters)
        self.corpus = Corpus.of(snapshot, self.documents)

    def count(self, documents: Documents) -> tuple[Array, Array]:
        """For each term, how many of the documents name it, and how many it or one below it."""
        return frequencies(self.snapshot.mentions, documents, self.corpus.hierarchy.ancestors)

    @cached_property
    def totals(self) -> Array:
        filtered = self.filters.conditions()
        return self.count(self.documents)[1] if filtered else self.snapshot.totals

    def overall(self, links: Measured) -> Tables:
        """Each pair's table in all these documents."""
        both, order = links.inside.both.copy(), np.flatnonzero(links.context != NO_CONTEXT)
        order = order[np.argsort(links.subject[order])]
        for first, end in runs(links.subject[order]):
            some = order[first:end]
            if end - first > _FEW_PAIRS:
                own = self.snapshot.documents((links.subject[some[0]],), self.filters)
                both[some] = self.count(own)[1][links.object[some]]
            else:
                pairs = np.column_stack([links.subject[some], links.object[some]])
                both[some] = self.snapshot.count_apart_from_lists(pairs, self.filters)
        margins = self.totals[links.subject], self.totals[links.object]
        return Tables.of(both, *margins, len(self.documents))


class Portrait:
    def __init__(self, studio: Studio, context: int) -> None:
        self.studio, self.context = studio, context
        self.documents = studio.snapshot.documents((context,), studio.filters)

    @cached_property
    def counts(self) -> tuple[Array, Array]:
        """`Studio.count` of the context's documents."""
        return self.studio.count(self.documents)

    @cached_property
    def around(self) -> Surroundings:
        return surroundings(self.studio.corpus, self.context, self.documents)

    def partners(self, subject: int, scope: Terms) -> Terms:
        """The terms that share a document with it here, apart from its lineage and its twins, and
        the context's twins."""
        studio, corpus = self.studio, self.studio.corpus
        own = self.documents[studio.snapshot.holds(subject)[self.documents]]
        terms = scope[studio.count(own)[1][scope] > 0]
        twins = corpus.concepts[[each for each in (subject, self.context) if each != NO_CONTEXT]]
        lineage = studio.snapshot.vocabulary.lineage(subject)
        return terms[~np.isin(corpus.concepts[terms], twins) & ~np.isin(terms, lineage)]

    def bonds(self, terms: Terms) -> Bonds:
        """From the context to each of these terms."""
        side = self._profile(self.documents, terms)
        bench, here = self._bench(self.documents, side, side)
        return bonds(bench, here, side, ALL_PHRASES, side.local(terms))

    def named_pairs(self, subjects: Terms, objects: Terms) -> Measured:
        """The pairs of these terms that a document names."""
        sides = (self._profile(self.documents, terms) for terms in (subjects, objects))
        bench, here = self._bench(self.documents, *sides)
        return self._measured(bench, here, named_pairs(bench.sides, here, 1))

    def pairs_of(self, subject: int, objects: Terms) -> Measured:
        """One term with each of some others."""
        documents = self.documents
        if self.context == NO_CONTEXT:
            documents = documents[self.studio.snapshot.holds(subject)[documents]]
        sides = (self._profile(documents, terms) for terms in (np.array([subject]), objects))
        bench, here = self._bench(documents, *sides)
        local = np.arange(len(objects), dtype=np.int32)
        found = self._measured(bench, here, Pairs(np.zeros_like(local), local, local))
        if self.context != NO_CONTEXT:
            return found
        margins = len(documents), self.studio.totals[found.object]
        return found._replace(inside=Tables.of(found.inside.both, *margins, len(self.documents)))

    def _measured(self, bench: Bench, here: Within, pairs: Pairs) -> Measured:
        pairs = pairs._replace(both=recount(bench.sides, here, pairs))
        return measure(bench, here, self.around, pairs)

    def _bench(
        self, documents: Documents, subjects: Profile, objects: Profile
    ) -> tuple[Bench, Within]:
        sides, inside = Sides(subjects, objects, _ANY), Context.everything(len(documents))
        if self.context != NO_CONTEXT:
            [inside] = contexts(self._own_profile, 0)
        bench = Bench(self.studio.corpus, documents, sides, self._own_profile)
        return bench, within(sides, inside, 1)

    @cached_property
    def _own_profile(self) -> Profile:
        if self.context == NO_CONTEXT:
            return self._profile(_NO_TERMS, _NO_TERMS)
        return self._profile(self.documents, np.array([self.context]))

    def _profile(self, documents: Documents, terms: Terms) -> Profile:
        scope = self.studio.corpus.hierarchy.descendants.take(terms).values
        return profile(self.studio.snapshot, documents, scope, only=terms)
