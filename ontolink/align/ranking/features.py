"""Relevance: the one order of links, for every command."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.align.ranking.relatives import named_with_relatives
from ontolink.align.ranking.weighing import EVIDENCE, INHERITED_OBJECT, Weights
from ontolink.compute.columns import joined, take
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.ontology.vocabulary import NO_CONTEXT, Vocabulary
from ontolink.snapshot.company import PRIOR_DOCUMENTS
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import Tables

_BORROWED_DOCUMENTS = 10
_OBVIOUS = 0.1
_SCALE = 50_000
"""Only so that readers need not count zeros."""
_NO_COMPANY = 0.01
_POPULARITY_POWER = 0.4
"""As in the DISEASES score (Pletscher-Frankild et al. 2015): between a count and a ratio."""


class Measured(NamedTuple):
    """Triples, by the vocabulary's numbers, with what was counted for each."""

    subject: Array
    object: Array
    context: Array
    inside: Tables
    overall: Tables
    weights: Weights
    """Its documents have the snapshot's numbers."""

    def take(self, chosen: Array) -> "Measured":
        return take(self, chosen)

    @classmethod
    def joined(cls, parts: Sequence["Measured"]) -> "Measured":
        none = np.empty(0, np.int32)
        tables, weights = (
            Tables.of(none, none, none, none),
            Weights(none, none, none, none.reshape(0, EVIDENCE)),
        )
        return joined([cls(none, none, none, tables, tables, weights), *parts])


def relevance(snapshot: Snapshot, links: Measured) -> Array:
    """The evidence for a pair, over what its terms' popularity would bring, times how well the
    object fits the subject's documents and how much the link is about its context."""
    vocabulary, totals = snapshot.vocabulary, snapshot.totals
    subject, object, context, inside, overall, weights = links
    named = _sizes(snapshot.postings, object)
    usage = named + INHERITED_OBJECT * (totals[object] - named)

    # A subject with few documents borrows from its other contexts and from its relatives.
    outside = overall.minus(inside)
    elsewhere = outside.both * usage / np.maximum(totals[object], 1), outside.subject
    evidence = weights.support + sum(
        _BORROWED_DOCUMENTS * hits / (documents + _BORROWED_DOCUMENTS)
        for hits, documents in (elsewhere, _among_relatives(snapshot, subject, object))
    )
    popularity = (
        (usage + PRIOR_DOCUMENTS) * (totals[subject] + PRIOR_DOCUMENTS)
    ) ** _POPULARITY_POWER

    fit = (weights.agreement + _NO_COMPANY) * _depth(vocabulary, object)
    fit *= np.where(_in_one_name(vocabulary, subject, object), _OBVIOUS, 1)

    # A subject that hardly belongs to a context, or meets it only in passing, says little of it.
    at_home = weights.on_topic / np.sqrt(np.maximum(inside.subject * overall.subject, 1))
    focus = at_home * (_information(vocabulary, subject) * _information(vocabulary, context)) ** 2
    return np.asarray(_SCALE * evidence / popularity * fit * focus)


def _among_relatives(snapshot: Snapshot, subject: Array, object: Array) -> Array:
    order, counts = np.argsort(subject), np.empty((2, len(subject)))
    counts[:, order] = named_with_relatives(
        snapshot.mentions,
        snapshot.postings,
        snapshot.vocabulary.hierarchy,
        subject[order],
        object[order],
    )
    return counts


def _depth(vocabulary: Vocabulary, terms: Array) -> Array:
    """A term's number of ancestors, over the mean in its ontology."""
    ancestors = vocabulary.hierarchy.ancestors
    means = [
        (ancestors.starts[e.stop] - ancestors.starts[e.start]) / len(e)
        for e in vocabulary.extents.values()
    ]
    return np.asarray(_sizes(ancestors, terms) / np.take(means, vocabulary.ontology_numbers[terms]))


def _in_one_name(vocabulary: Vocabulary, one: Array, other: Array) -> Array:
    """Whether one name has all the words of the other, as "placenta development" has "placenta"."""
    names = pl.DataFrame(
        [vocabulary.terms["name"].gather(terms).alias(n) for n, terms in (("a", one), ("b", other))]
    )
    words = names.select(pl.all().str.to_lowercase().str.extract_all(r"\w+").list.unique())
    common = pl.col("a").list.set_intersection("b").list.len()
    return words.select(common == pl.min_horizontal(pl.all().list.len())).to_series().to_numpy()


def _information(vocabulary: Vocabulary, terms: Array) -> Array:
    """Intrinsic information content (Seco et al. 2004): 1 for a leaf, and near 0 for a root."""
    extents = np.array([len(extent) for extent in vocabulary.extents.values()])
    below = _sizes(vocabulary.hierarchy.descendants, terms.clip(0))
    content = 1 - np.log(below) / np.log(extents[vocabulary.ontology_numbers[terms]] + 1)
    return np.where(terms == NO_CONTEXT, 1, content)


def _sizes(rows: Ragged, numbers: Array) -> Array:
    return np.asarray(rows.starts[numbers + 1] - rows.starts[numbers])
