"""Going through the contexts, narrowest first, and ending with the whole corpus."""

from collections.abc import Iterator, Mapping

import numpy as np

from ontolink.align.context import Context, Sides, clashes, contexts, within
from ontolink.align.corpus import Corpus
from ontolink.align.numbering import Documents, Terms
from ontolink.align.pairs import Bar, Pairs
from ontolink.align.profile import Profile, profile
from ontolink.align.ranking.measuring import Bench
from ontolink.align.search.counting import count_pairs, named_pairs, recount
from ontolink.align.search.examining import ALL, PLACED, Job, Outcome, Overall, Task, examine
from ontolink.align.selection.homes import Atlas
from ontolink.align.selection.kept import Kept, all_kept
from ontolink.align.selection.rules import GENERAL
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, transpose
from ontolink.compute.workers import Workers, workers
from ontolink.ontology.vocabulary import Scopes
from ontolink.options import Thresholds
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.score import log_factorials

Given = Mapping[int, tuple[Terms, Terms, Array]]
"""For each context, some subjects and objects, and how many documents each pair shares."""
_NO_TERMS = np.empty(0, np.int32)
_NO_ROWS = Ragged(np.zeros(1, np.int64), _NO_TERMS)


class Search:
    def __init__(
        self,
        snapshot: Snapshot,
        documents: Documents,
        scopes: Scopes,
        thresholds: Thresholds,
        keeping: int,
        among: Array | None = None,
    ) -> None:
        """`keeping` is `ALL`, `PAPER` or `PLACED`. A caller that knows most contexts to be of no
        account flags those that might be, in `among`."""
        vocabulary, least, corpus = (
            snapshot.vocabulary,
            thresholds.min_documents,
            Corpus.of(snapshot, documents),
        )
        wanted = scopes[2].members if scopes[2] else _NO_TERMS
        self._placing = keeping == PLACED and scopes[2] is not None
        self._all_general = bool(corpus.too_broad[wanted].any())
        known = wanted[snapshot.totals[wanted] >= least]
        known = known[~corpus.too_broad[known]] if self._placing else known
        known = known if among is None else known[among[known]]
        parts = (scopes[0].members, None), (scopes[1].members, None), (wanted, known)
        with workers() as pool:
            subjects, objects, places = pool.mapper(_profile, (snapshot, documents, least))(parts)
        sides = Sides(subjects, objects, clashes(vocabulary, scopes))
        in_scope = np.zeros(len(vocabulary), bool)
        in_scope[wanted] = True

        self.everything = Context.everything(len(documents))
        self.everywhere = within(sides, self.everything, least)
        self.contexts, self._below = [self.everything], Ragged(np.zeros(2, int), np.empty(0, int))
        if scopes[2]:
            self.contexts, self._below = contexts(places, least), places.below
        bar = Bar(*thresholds, log_factorials(len(documents)))
        atlas, often = Atlas(places, _NO_ROWS, _NO_ROWS, _NO_ROWS), Pairs(*[_NO_TERMS] * 3)
        self._general = often
        if self._placing:
            rows = [transpose(each.held, len(each.terms)) for each in (places, objects)]
            atlas = Atlas(places, rows[0], self.everywhere.subjects.positions, rows[1])
            self._general = count_pairs(sides, self.everywhere, bar)
            named = named_pairs(sides, self.everywhere, least)
            often = self._general.union(named._replace(both=recount(sides, self.everywhere, named)))
        margins = self.everywhere.subjects.counts, self.everywhere.object_counts
        self.job = Job(
            Bench(corpus, documents, sides, places),
            atlas,
            Overall(often.codes, often.both, *margins, len(documents)),
            snapshot.sources[documents],
            bar,
            keeping,
            in_scope,
            np.isin(subjects.terms, objects.terms),
            np.isin(objects.terms, subjects.terms),
        )

    def outcomes(self, pool: Workers, given: Given | None = None) -> Iterator[Outcome]:
        """With `given`, only its subjects and objects are judged, and only in its contexts."""
        examined = pool.mapper(examine, self.job)
        kept: dict[int, Kept] = {}
        set_aside = [np.empty(0, np.int64)]
        for level in self._levels():
            level = [at for at in level if given is None or self.contexts[at].term in given]
            tasks = (
                Task(
                    self.contexts[at],
                    all_kept([kept[b] for b in self._below.row(at).tolist() if b in kept]),
                    None if given is None else self._localised(*given[self.contexts[at].term]),
                    given is None,
                )
                for at in level
            )
            for at, outcome in zip(level, examined(tasks), strict=True):
                if len(outcome.kept.subject):
                    kept[at] = outcome.kept
                set_aside.append(outcome.pairs.codes[outcome.verdicts.dependent == GENERAL])
                yield outcome
        if self._placing:
            # A few contexts bring only the general pairs that were found in them.
            general = self._general
            if not self._all_general:
                general = general.take(np.isin(general.codes, np.concatenate(set_aside)))
            yield from examined([Task(self.everything, all_kept(list(kept.values())), general)])

    def keep_contexts(self, wanted: Array) -> None:
        """Skip those that are not flagged, which the caller knows to have no link."""
        none = self.everything.documents[:0]
        self.contexts = [
            each if each is self.everything or wanted[each.term] else each._replace(documents=none)
            for each in self.contexts
        ]

    def _levels(self) -> list[list[int]]:
        """Contexts in groups, each of which depends only on the groups before it."""
        heights, job = np.zeros(len(self.contexts), int), self.job
        levels: dict[int, list[int]] = {}
        for at, context in enumerate(self.contexts):
            if len(context.documents) >= job.bar.min_documents:
                heights[at] = heights[self._below.row(at)].max(initial=0) + 1
                levels.setdefault(0 if job.keeping == ALL else int(heights[at]), []).append(at)
        # The largest go first, so that no core is left waiting at the end of a group.
        return [
            sorted(levels[height], key=lambda at: -len(self.contexts[at].documents))
            for height in sorted(levels)
        ]

    def _localised(self, subject_terms: Terms, object_terms: Terms, both: Array) -> Pairs:
        subjects, objects, _ = self.job.bench.sides
        subject, object = subjects.local(subject_terms), objects.local(object_terms)
        return Pairs(subject, object, both.astype(np.int32)).take(np.lexsort((object, subject)))


def _profile(given: tuple[Snapshot, Documents, int], part: tuple[Terms, Terms | None]) -> Profile:
    snapshot, documents, min_documents = given
    return profile(snapshot, documents, part[0], min_documents, part[1])
