"""Going through the contexts, narrowest first: count, select and weigh in each."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Context, Sides, Within, clashes, contexts, within
from ontolink.align.numbering import Documents, Terms
from ontolink.align.pairs import Bar, Pairs, tables
from ontolink.align.profile import Profile, profile
from ontolink.align.ranking.features import NO_SUMS, Sums
from ontolink.align.ranking.model import MODEL
from ontolink.align.ranking.weighing import Corpus, weigh
from ontolink.align.search.counting import count_pairs, recount
from ontolink.align.selection import KEPT
from ontolink.align.selection.judging import select
from ontolink.align.selection.kept import NONE_KEPT, Kept, all_kept
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.compute.workers import Workers, workers
from ontolink.errors import OntolinkError
from ontolink.ontology.vocabulary import Scope, Scopes
from ontolink.options import Thresholds
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.score import log_factorials
from ontolink.statistics.tables import Tables

Given = Mapping[int, tuple[Terms, Terms, Array]]
"""For each context, some subjects and objects, and how many documents each pair shares."""


class Job(NamedTuple):
    """All that a worker needs, for any context."""

    sides: Sides
    corpus: Corpus
    sources: Array
    bar: Bar
    selecting: bool
    also_objects: Array
    also_subjects: Array
    """Whether each subject is also an object, and each object also a subject."""


class Outcome(NamedTuple):
    """The significant pairs of one context."""

    context: int
    tested: int
    pairs: Pairs
    tables: Tables
    rules: Array
    sums: Sums
    """Only for the pairs that were kept."""
    kept: Kept


class Search:
    def __init__(
        self,
        snapshot: Snapshot,
        documents: Documents,
        scopes: Scopes,
        thresholds: Thresholds,
        selecting: bool,
    ) -> None:
        least = thresholds.min_documents
        with workers() as pool:
            subjects, objects, *closed = pool.mapper(_profile, (snapshot, documents, least))(
                filter(None, scopes)
            )
        self.job = Job(
            Sides(subjects, objects, clashes(snapshot.vocabulary, scopes)),
            Corpus.of(snapshot, documents),
            snapshot.sources[documents],
            Bar(*thresholds, log_factorials(len(documents))),
            selecting,
            np.isin(subjects.terms, objects.terms),
            np.isin(objects.terms, subjects.terms),
        )
        self.everything = Context.everything(len(documents))
        self.contexts, self._below = [self.everything], Ragged(np.zeros(2, int), np.empty(0, int))
        if closed:
            self.contexts, self._below = contexts(closed[0], least), closed[0].below

    def outcomes(self, pool: Workers, given: Given | None = None) -> Iterator[Outcome]:
        """With `given`, only its subjects and objects are judged, and only in its contexts."""
        examined = pool.mapper(examine, self.job)
        kept: dict[int, Kept] = {}
        for level in self._levels():
            level = [at for at in level if given is None or self.contexts[at].term in given]
            tasks = (
                (
                    self.contexts[at],
                    all_kept([kept[b] for b in self._below.row(at).tolist() if b in kept]),
                    None if given is None else self._localised(*given[self.contexts[at].term]),
                )
                for at in level
            )
            for at, outcome in zip(level, examined(tasks), strict=True):
                if len(outcome.kept.subject):
                    kept[at] = outcome.kept
                yield outcome

    def keep_contexts(self, terms: Terms) -> None:
        """Skip the others, which the caller knows to have no link."""
        wanted, none = set(terms.tolist()), self.everything.documents[:0]
        self.contexts = [
            c if c.term in wanted else c._replace(documents=none) for c in self.contexts
        ]

    def _levels(self) -> list[list[int]]:
        """Contexts in groups, each of which depends only on the groups before it."""
        heights = np.zeros(len(self.contexts), int)
        levels: dict[int, list[int]] = {}
        for at, context in enumerate(self.contexts):
            if len(context.documents) >= self.job.bar.min_documents:
                heights[at] = heights[self._below.row(at)].max(initial=0) + 1
                levels.setdefault(int(heights[at]) if self.job.selecting else 0, []).append(at)
        # The largest go first, so that no core is left waiting at the end of a group.
        return [
            sorted(levels[height], key=lambda at: -len(self.contexts[at].documents))
            for height in sorted(levels)
        ]

    def _localised(self, subject_terms: Terms, object_terms: Terms, both: Array) -> Pairs:
        subjects, objects, _ = self.job.sides
        subject, object = subjects.local(subject_terms), objects.local(object_terms)
        return Pairs(subject, object, both.astype(np.int32)).take(np.lexsort((object, subject)))


def _profile(given: tuple[Snapshot, Documents, int], scope: Scope) -> Profile:
    snapshot, documents, min_documents = given
    return profile(snapshot, documents, scope.members, min_documents)


def examine(job: Job, task: tuple[Context, Kept, Pairs | None]) -> Outcome:
    context, below, given = task
    sides, least = job.sides, job.bar.min_documents
    here = within(sides, context, least)
    if given is None:
        pairs = count_pairs(sides, here, job.bar)
    elif np.array_equal(given.both, recount(sides, here, given)):
        pairs = given
    else:
        raise OntolinkError("the index changed during the alignment; repeat the command")

    rules, kept = judge(job, here, pairs, below)
    once = ~mirrored(job, pairs)
    pairs, rules = pairs.take(once), rules[once]
    subjects, objects = here.subjects.counts >= least, here.object_counts >= least
    common = int((subjects & job.also_objects).sum())
    chosen = pairs.take(rules == KEPT)
    return Outcome(
        context.term,
        int(subjects.sum()) * int(objects.sum()) - common * (common + 1) // 2,
        pairs,
        tables(here, pairs),
        rules,
        weigh(MODEL, job.corpus, sides, here, chosen) if len(chosen.both) else NO_SUMS,
        kept,
    )


def judge(job: Job, here: Within, pairs: Pairs, below: Kept) -> tuple[Array, Kept]:
    if job.selecting and len(pairs.both):
        return select(job.sides, here, pairs, below, job.sources, job.bar)
    return np.full(len(pairs.both), KEPT, np.uint8), NONE_KEPT


def mirrored(job: Job, pairs: Pairs) -> Array:
    """Within one ontology, each pair is found both ways round, and each term with itself."""
    reversed = job.sides.subjects.terms[pairs.subject] >= job.sides.objects.terms[pairs.object]
    return np.asarray(job.also_objects[pairs.subject] & job.also_subjects[pairs.object] & reversed)
