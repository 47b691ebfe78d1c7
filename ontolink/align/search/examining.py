"""One context's share of the work: count, test, select and measure."""

from typing import NamedTuple

import numpy as np

from ontolink.align.context import Context, Within, within
from ontolink.align.pairs import Bar, Pairs, tables
from ontolink.align.ranking.measuring import NONE_MEASURED, Bench, Measured, measure
from ontolink.align.search.counting import count_pairs, named_pairs, recount
from ontolink.align.selection import characteristic, rules
from ontolink.align.selection.homes import ABOVE, BELOW, UNRELATED, Atlas
from ontolink.align.selection.judging import Case, Verdicts, select
from ontolink.align.selection.kept import NONE_KEPT, Kept
from ontolink.align.surroundings import Surroundings, surroundings
from ontolink.align.ties import ties
from ontolink.compute.columns import take
from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.statistics.score import scores
from ontolink.statistics.tables import Tables, concentration

ALL, PAPER, PLACED = range(3)
"""Which significant pairs are kept: all, those worth reading by the paper's test alone, or those
of either kind, each where its documents are."""


class Overall(NamedTuple):
    """The pairs that are significant in the whole corpus, or often named together."""

    codes: Array
    both: Array
    subject_counts: Array
    object_counts: Array
    total: int

    def tables(self, pairs: Pairs) -> Tables:
        """Any other pair is taken to have only the documents that it is given with."""
        both, at = pairs.both.copy(), np.searchsorted(self.codes, codes := pairs.codes)
        known = np.flatnonzero(at < len(self.codes))
        known = known[self.codes[at[known]] == codes[known]]
        both[known] = self.both[at[known]]
        margins = self.subject_counts[pairs.subject], self.object_counts[pairs.object]
        return Tables.of(both, *margins, self.total)


class Job(NamedTuple):
    """All that a worker needs, for any context."""

    bench: Bench
    atlas: Atlas
    overall: Overall
    sources: Array
    bar: Bar
    keeping: int
    in_scope: Array
    """Whether each term of the vocabulary is among the contexts."""
    also_objects: Array
    also_subjects: Array
    """Whether each subject is also an object, and each object also a subject."""
    measuring: bool = True


class Task(NamedTuple):
    context: Context
    below: Kept = NONE_KEPT
    """The links of narrower contexts."""
    given: Pairs | None = None
    """The significant pairs, if they have been counted already."""
    trusted: bool = True
    """Whether they were counted in this snapshot."""


class Outcome(NamedTuple):
    """The significant pairs of one context."""

    context: int
    tested: int
    pairs: Pairs
    tables: Tables
    verdicts: Verdicts
    measured: Measured
    """Only for the pairs that were kept."""
    kept: Kept


def examine(job: Job, task: Task) -> Outcome:
    sides, least = job.bench.sides, job.bar.min_documents
    here = within(sides, task.context, least)
    pairs = count_pairs(sides, here, job.bar) if task.given is None else task.given
    if not task.trusted and not np.array_equal(pairs.both, recount(sides, here, pairs)):
        raise OntolinkError("the index changed during the alignment; repeat the command")
    pairs, verdicts, kept, around = judge(job, here, pairs, task.below)
    if job.also_objects.any():
        once = ~mirrored(job, pairs)
        pairs, verdicts = pairs.take(once), take(verdicts, once)
    subjects, objects = here.subjects.counts >= least, here.object_counts >= least
    common = int((subjects & job.also_objects).sum())
    tested = int(subjects.sum()) * int(objects.sum()) - common * (common + 1) // 2
    measured, chosen = NONE_MEASURED, pairs.take(verdicts.rules == rules.KEPT)
    if job.measuring and len(chosen.both):
        measured = measure(job.bench, here, around or _surroundings(job, here), chosen)
    return Outcome(here.term, tested, pairs, tables(here, pairs), verdicts, measured, kept)


def judge(
    job: Job, here: Within, dependent: Pairs, below: Kept
) -> tuple[Pairs, Verdicts, Kept, Surroundings | None]:
    """The pairs that either test finds significant, their verdicts, and the links kept."""
    pairs, around, placed = dependent, None, job.keeping == PLACED and here.term != NO_CONTEXT
    if placed:
        concentrated, second, around = _concentrated(job, here)
        pairs = dependent.union(concentrated)
    verdicts = Verdicts(*np.full((2, len(pairs.both)), rules.UNTESTED, np.uint8))
    verdicts.dependent[np.searchsorted(pairs.codes, dependent.codes)] = rules.KEPT
    if job.keeping == ALL or not len(pairs.both):
        return pairs, verdicts, NONE_KEPT, around
    inside, general = tables(here, pairs), np.zeros(len(pairs.both), bool)
    negative = inside.both * inside.total <= inside.subject * inside.object
    verdicts.dependent[negative & (verdicts.dependent == rules.KEPT)] = rules.NEGATIVE
    if placed:
        verdicts.characteristic[np.searchsorted(pairs.codes, concentrated.codes)] = second
        outside = job.overall.tables(pairs).minus(inside)
        general = outside.both > 0
        general[general] = _significant(outside.take(general), job.bar)
        general[general] = characteristic.is_general(inside.take(general), outside.take(general))
    twins = _twins(job, here.term, pairs)
    for each in verdicts:
        each[twins & (each == rules.KEPT)] = rules.TAUTOLOGY
    case = Case(pairs, verdicts, general, job.keeping == PLACED, *_standing(job, here.term))
    kept = select(job.bench.sides, job.atlas, here, case, below, job.sources, job.bar)
    return pairs, verdicts, kept, around


def mirrored(job: Job, pairs: Pairs) -> Array:
    """Within one ontology, each pair is found both ways round, and each term with itself."""
    subjects, objects, _ = job.bench.sides
    reversed = subjects.terms[pairs.subject] >= objects.terms[pairs.object]
    return np.asarray(job.also_objects[pairs.subject] & job.also_subjects[pairs.object] & reversed)


def _concentrated(job: Job, here: Within) -> tuple[Pairs, Array, Surroundings | None]:
    """The named pairs that the second test finds significant, with its verdicts."""
    sides, around = job.bench.sides, None
    pairs = named_pairs(sides, here, job.bar.min_documents)
    if not len(pairs.both):
        return pairs, np.empty(0, np.uint8), None
    pairs = pairs._replace(both=recount(sides, here, pairs))
    table = concentration(tables(here, pairs), job.overall.tables(pairs))
    significant = _significant(table, job.bar) & (table.both > table.expected())
    pairs, table = pairs.take(significant), table.take(significant)
    verdicts = np.full(len(pairs.both), rules.GENERAL, np.uint8)
    if (close := ~characteristic.is_diffuse(table)).any():
        around, some = _surroundings(job, here), pairs.take(close)
        ends = sides.subjects.terms[some.subject], sides.objects.terms[some.object]
        found = ties(job.bench.corpus, around, *ends)
        least = characteristic.least_ties(tables(here, some), job.overall.tables(some))
        verdicts[close] = characteristic.verdicts(found, least, around, job.bar)
    return pairs, verdicts, around


def _significant(some: Tables, bar: Bar) -> Array:
    """All the tables have one total."""
    found = scores(*some[:3], int(some.total.max(initial=0)), bar.ln)
    return np.asarray((some.both >= bar.min_documents) & (found > bar.min_score))


def _surroundings(job: Job, here: Within) -> Surroundings:
    return surroundings(job.bench.corpus, here.term, job.bench.documents[here.rows], job.in_scope)


def _twins(job: Job, context: int, pairs: Pairs) -> Array:
    """Whether any two of each triple's terms are one concept. A placed link does not restate a
    context above its own either, as "neoplasm" does in lung cancer."""
    concepts, (subjects, objects, _) = job.bench.corpus.concepts, job.bench.sides
    one, other = concepts[subjects.terms[pairs.subject]], concepts[objects.terms[pairs.object]]
    if context == NO_CONTEXT:
        return np.asarray(one == other)
    above = job.bench.corpus.hierarchy.ancestors.row(context)
    implied = np.zeros(len(concepts), bool)
    implied[concepts[above if job.keeping == PLACED else context]] = True
    return np.asarray((one == other) | implied[one] | implied[other])


def _standing(job: Job, context: int) -> tuple[int, Array]:
    terms, hierarchy = job.atlas.contexts.terms, job.bench.corpus.hierarchy
    if context == NO_CONTEXT or not len(terms):
        return 0, np.full(len(terms), BELOW, np.int8)
    standing = np.full(len(job.in_scope), UNRELATED, np.int8)
    standing[hierarchy.descendants.row(context)] = BELOW
    standing[hierarchy.ancestors.row(context)] = ABOVE
    return int(np.argmax(terms == context)), standing[terms]
