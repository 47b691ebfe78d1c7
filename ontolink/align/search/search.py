"""Going through the contexts, narrowest first: count, select and weigh in each."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ontolink.align.context import Context, Sides, Within, clashes, contexts, within
from ontolink.align.pairs import Pairs, pair_codes, tables
from ontolink.align.profile import Profile, profile
from ontolink.align.ranking.weighing import Corpus, Weights, weigh
from ontolink.align.search.counting import count_pairs, recount
from ontolink.align.selection import KEPT
from ontolink.align.selection.judging import TAUTOLOGY, Kept, all_kept, select
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.compute.workers import Workers, workers
from ontolink.errors import OntolinkError
from ontolink.ontology.vocabulary import Scope, Scopes
from ontolink.options import Thresholds
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.score import log_factorials
from ontolink.statistics.tables import Tables


class Job(NamedTuple):
    """All that a worker needs, for any context."""

    sides: Sides
    corpus: Corpus
    sources: Array
    thresholds: Thresholds
    selecting: bool
    ln: Array
    lineage: Array
    """The codes of pairs in which one term is the other's ancestor."""
    twins: tuple[Array, Array]
    """Whether each subject is also an object, and each object also a subject."""


class Outcome(NamedTuple):
    """The significant pairs of one context."""

    context: int
    tested: int
    pairs: Pairs
    tables: Tables
    rules: Array
    weights: Weights
    """Only for the pairs that were kept."""
    kept: Kept


class Search:
    def __init__(
        self,
        snapshot: Snapshot,
        documents: Array,
        scopes: Scopes,
        thresholds: Thresholds,
        selecting: bool,
    ) -> None:
        self.snapshot, self.documents = snapshot, documents
        least = thresholds.min_documents
        with workers() as pool:
            subjects, objects, *closed = pool.mapper(_profile, (snapshot, documents, least))(
                filter(None, scopes)
            )
        self.job = Job(
            Sides(subjects, objects, clashes(snapshot.vocabulary, scopes)),
            Corpus.of(snapshot, documents),
            snapshot.sources[documents],
            thresholds,
            selecting,
            log_factorials(len(documents)),
            _lineage(snapshot, subjects, objects),
            (np.isin(subjects.terms, objects.terms), np.isin(objects.terms, subjects.terms)),
        )
        self.everything = Context.everything(len(documents))
        self.contexts, self._below = [self.everything], Ragged(np.zeros(2, int), np.empty(0, int))
        if closed:
            self.contexts, self._below = contexts(closed[0], least), closed[0].below

    def outcomes(
        self, pool: Workers, given: Mapping[int, tuple[Array, Array, Array]] | None = None
    ) -> Iterator[Outcome]:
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

    def keep_contexts(self, terms: Array) -> None:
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
            if len(context.documents) >= self.job.thresholds.min_documents:
                heights[at] = heights[self._below.row(at)].max(initial=0) + 1
                levels.setdefault(int(heights[at]) if self.job.selecting else 0, []).append(at)
        # The largest go first, so that no core is left waiting at the end of a group.
        return [
            sorted(levels[height], key=lambda at: -len(self.contexts[at].documents))
            for height in sorted(levels)
        ]

    def _localised(self, subject: Array, object: Array, both: Array) -> Pairs:
        subjects, objects, _ = self.job.sides
        pairs = Pairs(local(subjects, subject), local(objects, object), both.astype(np.int32))
        return pairs.take(np.lexsort((pairs.object, pairs.subject)))


def _profile(given: tuple[Snapshot, Array, int], scope: Scope) -> Profile:
    snapshot, documents, min_documents = given
    return profile(snapshot, documents, scope.members, min_documents)


def local(side: Profile, terms: Array) -> Array:
    order = np.argsort(side.terms)
    return order[np.searchsorted(side.terms, terms, sorter=order)].astype(np.int32)


def examine(job: Job, task: tuple[Context, Kept, Pairs | None]) -> Outcome:
    context, below, given = task
    sides, (least, min_score) = job.sides, job.thresholds
    here = within(sides, context, least)
    if given is None:
        pairs = count_pairs(sides, here, least, min_score, job.ln)
    elif np.array_equal(given.both, recount(sides, here, given.subject, given.object)):
        pairs = given
    else:
        raise OntolinkError("the index changed during the alignment; repeat the command")

    rules, kept = judge(job, here, pairs, below)
    once = ~mirrored(job, pairs.subject, pairs.object)
    pairs, rules = pairs.take(once), rules[once]
    subjects, objects = here.subjects.counts >= least, here.object_counts >= least
    twins = int((subjects & job.twins[0]).sum())
    chosen = pairs.take(rules == KEPT)
    return Outcome(
        context.term,
        int(subjects.sum()) * int(objects.sum()) - twins * (twins + 1) // 2,
        pairs,
        tables(here, pairs),
        rules,
        weigh(job.corpus, sides, here, chosen.subject, chosen.object),
        kept,
    )


def judge(job: Job, here: Within, pairs: Pairs, below: Kept) -> tuple[Array, Kept]:
    rules, kept = np.full(len(pairs.both), KEPT, np.uint8), all_kept([])
    if job.selecting and len(pairs.both):
        free = ~np.isin(pair_codes(pairs.subject, pairs.object), job.lineage)
        rules[~free] = TAUTOLOGY
        rules[free], kept = select(
            job.sides, here, pairs.take(free), below, job.sources, job.thresholds, job.ln
        )
    return rules, kept


def mirrored(job: Job, subject: Array, object: Array) -> Array:
    """Within one ontology, each pair is found both ways round, and each term with itself."""
    subjects, objects, _ = job.sides
    reversed = subjects.terms[subject] >= objects.terms[object]
    return np.logical_and(job.twins[0][subject] & job.twins[1][object], reversed)


def _lineage(snapshot: Snapshot, subjects: Profile, objects: Profile) -> Array:
    hierarchy, codes = snapshot.vocabulary.hierarchy, []
    for relatives in hierarchy.ancestors, hierarchy.descendants:
        rows = relatives.take(subjects.terms)
        known = np.isin(rows.values, objects.terms)
        codes.append(pair_codes(rows.owners()[known], local(objects, rows.values[known])))
    return np.concatenate(codes)
