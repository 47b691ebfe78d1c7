"""The few terms and pairs of a briefing that are worth a reader's first minute."""

from collections import Counter

import numpy as np
import polars as pl

from ontolink.align.briefing import Briefing, Marks
from ontolink.align.numbering import Terms
from ontolink.align.portrait import Portrait
from ontolink.align.ranking.features import in_one_name, is_aside
from ontolink.align.ranking.measuring import Measured
from ontolink.align.ranking.model import SORTS, relevance
from ontolink.align.surroundings import INSIDE
from ontolink.align.ties import TIED
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import slices
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.statistics.tables import Tables, log_rate_ratio

THIN = 2
"""What rests on this many papers or fewer is marked, and shown only in a `SMALL` context."""
SMALL = 100
_IN_OWN_WORDS = 0.1
"""The least support for each document, which mentions within the context's name do not reach."""
_NAMED_ITSELF = 1 / 3
_SAME_WORDS = 0.8
_ENRICHED, _SURELY_ENRICHED = 2.5, 1.5
_PAIRED = 20
"""Of each ontology's best terms."""
_MOST_REPEATS = 3, 5
"""How many pairs may have one term, and two given ontologies, before others get their turn."""


def notable(briefing: Briefing) -> Marks:
    """The terms that papers name in their own right, more here than elsewhere. Twins come once."""
    marks, portrait = briefing.marks, briefing.portrait
    studio, vocabulary, terms = (
        portrait.studio,
        portrait.studio.snapshot.vocabulary,
        marks.bonds.term,
    )
    inside = Tables.of(marks.bonds.both, 0, 0, len(portrait.documents))
    outside = Tables.of(studio.totals[terms], 0, 0, len(studio.documents)).minus(inside)
    ratio, reach = log_rate_ratio(inside, outside)
    least = ratio - reach * (marks.named > THIN)
    enriched = (ratio > np.log(_ENRICHED)) & (least > np.log(_SURELY_ENRICHED))
    lineage = vocabulary.lineage(portrait.context)
    marks = marks.take(
        (enriched | (outside.total < inside.total))
        & ((marks.named > THIN) | (inside.total < SMALL))
        & (marks.bonds.sums.support >= _IN_OWN_WORDS * marks.named)
        & (marks.named >= _NAMED_ITSELF * marks.bonds.both)
        & ~np.isin(vocabulary.concepts[terms], vocabulary.concepts[lineage])
        & ~is_aside(vocabulary, terms)
    )
    marks = marks.take(np.argsort(marks.named <= THIN, kind="stable"))
    concepts = pl.Series(vocabulary.concepts[marks.bonds.term])
    return marks.take(concepts.is_first_distinct().to_numpy())


def in_other_words(portrait: Portrait, marks: Marks) -> Marks:
    """Without the terms that nearly always have the very words of a better one, as a hormone and
    its gene do."""
    firsts, ends, values = portrait.studio.snapshot.mentions
    found, terms = (
        slices(values, firsts[portrait.documents], ends[portrait.documents]),
        marks.bonds.term,
    )
    wanted = np.isin(found.values["term"], terms)
    ranks = np.argsort(terms)[np.searchsorted(np.sort(terms), found.values["term"][wanted])]
    place = {name: found.values[name][wanted] for name in ("field", "start", "end")}
    mentions = pl.DataFrame({"rank": ranks, "document": found.owners()[wanted], **place})
    second = mentions.select(pl.col("rank") > pl.min("rank").over("document", *place)).to_series()
    seconded, every = (np.bincount(ranks, each, len(terms)) for each in (second.to_numpy(), None))
    return marks.take(seconded <= _SAME_WORDS * every)


def first_of_each(vocabulary: Vocabulary, marks: Marks, most: int) -> Marks:
    """Of each ontology, or all for 0."""
    owners = pl.DataFrame({"owner": vocabulary.ontology_numbers[marks.bonds.term]})
    places = owners.select(pl.int_range(pl.len()).over("owner")).to_series().to_numpy()
    return marks.take(places < (most or len(places)))


def best_pairs(briefing: Briefing, marks: Marks, most: int) -> tuple[Measured, Array]:
    """Pairs of two sorts of term that a sentence here states, with their relevance. Those that
    are not clearly tied come last, and only in a `SMALL` context. No term or two ontologies take
    over the list."""
    snapshot = briefing.portrait.studio.snapshot
    vocabulary = snapshot.vocabulary
    terms = first_of_each(vocabulary, marks, max(_PAIRED, most)).bonds.term
    found, sorts = briefing.pairs(terms, terms), _sorts(vocabulary)
    found = found.take((sorts[found.subject] != sorts[found.object]) & (found.ties.stated > 0))
    found = found.take(~in_one_name(vocabulary, found.subject, found.object))
    ranks = relevance(snapshot, found)
    ties = found.ties
    doubts = 1 * (ties.strength < TIED) + (ties.close <= THIN) + is_thin(found)
    order = np.lexsort((-ranks, doubts))
    order = order[(doubts[order] == 0) | (len(briefing.portrait.documents) < SMALL)]
    order = order[_varied(vocabulary, found.subject[order], found.object[order], most)]
    return found.take(order), ranks[order]


def is_thin(pairs: Measured) -> Array:
    return np.asarray(pairs.ties.named[:, INSIDE] <= THIN)


def _varied(vocabulary: Vocabulary, subjects: Terms, objects: Terms, most: int) -> Array:
    if not most:
        return np.arange(len(subjects))
    chosen: list[int] = []
    repeats: Counter[int | tuple[int, int]] = Counter()
    said: list[tuple[set[int], set[int]]] = []
    for at, pair in enumerate(zip(subjects.tolist(), objects.tolist(), strict=True)):
        owners = tuple(vocabulary.ontology_numbers[list(pair)])
        crowded = max(repeats[term] for term in pair) >= _MOST_REPEATS[0]
        crowded |= len(vocabulary.extents) > 3 and repeats[owners] >= _MOST_REPEATS[1]
        if crowded or any(pair[0] in one and pair[1] in other for one, other in said):
            continue
        chosen.append(at)
        if len(chosen) == most:
            break
        repeats.update([*pair, owners])
        one, other = ({*vocabulary.lineage(term)} for term in pair)
        said.append((one, other))
    return np.array(chosen, int)


def _sorts(vocabulary: Vocabulary) -> Array:
    """A number for each term. Two of one sort, such as two drugs, are mostly just listed together.
    An ontology of unknown terms is a sort of its own."""
    categories = vocabulary.categories.astype(np.int32)
    for sort in "chemical", "finding", "process":
        categories[np.isin(categories, SORTS[sort])] = SORTS[sort][0]
    return np.where(categories == Category.OTHER, -1 - vocabulary.ontology_numbers, categories)
