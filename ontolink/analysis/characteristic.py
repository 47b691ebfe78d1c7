"""The second test of a link, for pairs and tables that no alignment is judging."""

import numpy as np

from ontolink.align.context import Context, within
from ontolink.align.pairs import Bar, tables
from ontolink.align.portrait import Studio
from ontolink.align.search.counting import named_pairs, recount
from ontolink.align.search.search import Search
from ontolink.align.selection.characteristic import is_diffuse, least_ties, verdicts
from ontolink.align.selection.rules import KEPT
from ontolink.align.surroundings import surroundings
from ontolink.align.ties import ties
from ontolink.compute.compiled import Array
from ontolink.options import Thresholds
from ontolink.statistics.tables import Tables, concentration, signed_scores


def characteristic_pairs(studio: Studio, search: Search, context: Context) -> Array:
    """The codes of the search's pairs that are characteristic of a context within all of the
    studio's documents, though the search may have fewer."""
    sides, bar = search.job.bench.sides, Thresholds(*search.job.bar[:2])
    here, snapshot = within(sides, context, 1), studio.snapshot
    pairs = named_pairs(sides, here, bar.min_documents)
    ends = np.column_stack([sides.subjects.terms[pairs.subject], sides.objects.terms[pairs.object]])
    margins = studio.totals[ends[:, 0]], studio.totals[ends[:, 1]], len(studio.documents)
    overall = Tables.of(snapshot.count_apart_from_lists(ends, studio.filters), *margins)
    inside = tables(here, pairs._replace(both=recount(sides, here, pairs)))
    concepts = snapshot.vocabulary.concepts[np.insert(ends, 2, context.term, axis=1)]
    twins = (np.diff(np.sort(concepts)) == 0).any(axis=1)
    close = np.flatnonzero(is_concentrated(concentration(inside, overall), bar) & ~twins)
    tied = is_tied(studio, context.term, ends[close], inside.take(close), overall.take(close), bar)
    return np.asarray(pairs.codes[close[tied]])


def is_concentrated(table: Tables, bar: Thresholds) -> Array:
    significant = signed_scores(table) > bar.min_score
    return np.asarray(significant & (table.both >= bar.min_documents) & ~is_diffuse(table))


def is_tied(
    studio: Studio, context: int, pairs: Array, inside: Tables, overall: Tables, bar: Thresholds
) -> Array:
    """Whether the papers tie each row's terms to each other, and not just each to the context."""
    documents = studio.snapshot.documents((context,), studio.filters)
    around = surroundings(studio.corpus, context, documents)
    found = ties(studio.corpus, around, *np.ascontiguousarray(pairs.T, np.int32))
    least = least_ties(inside, overall)
    return np.asarray(verdicts(found, least, around, Bar(*bar, np.empty(0))) == KEPT)
