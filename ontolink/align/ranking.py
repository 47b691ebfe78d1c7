"""Relevance: the one order of links, for every command."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.align.columns import joined, take
from ontolink.align.company import PRIOR_DOCUMENTS
from ontolink.align.snapshot import Snapshot
from ontolink.align.statistics import Tables
from ontolink.align.weighing import EVIDENCE, INHERITED_OBJECT, Weights
from ontolink.compiled import Array
from ontolink.ontology.loaded import NO_CONTEXT, Vocabulary
from ontolink.ragged import Ragged

_BORROWED_DOCUMENTS = 10
_OBVIOUS = 0.1
_SCALE = 1000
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
    object fits the subject's documents and how informative the three terms are."""
    vocabulary, hierarchy = snapshot.vocabulary, snapshot.vocabulary.hierarchy
    subject, object, context, inside, overall, weights = links
    named = _sizes(snapshot.postings, object)
    usage = named + INHERITED_OBJECT * (snapshot.totals[object] - named)

    # Where the context has few of the subject's documents, the others speak for it.
    outside = overall.minus(inside)
    rate = outside.both / (outside.subject + _BORROWED_DOCUMENTS)
    borrowed = _BORROWED_DOCUMENTS * rate * usage / np.maximum(snapshot.totals[object], 1)
    popularity = (usage + PRIOR_DOCUMENTS) * (snapshot.totals[subject] + PRIOR_DOCUMENTS)
    strength = (weights.support + borrowed) / popularity**_POPULARITY_POWER

    fit = (weights.agreement + _NO_COMPANY) * _sizes(hierarchy.ancestors, object)
    fit *= np.where(_in_one_name(vocabulary, subject, object), _OBVIOUS, 1)
    # A subject that hardly belongs to a context, or meets it only in passing, says little of it.
    at_home = weights.on_topic / np.sqrt(np.maximum(inside.subject * overall.subject, 1))
    focus = _information(vocabulary, subject) * _information(vocabulary, context)
    return np.asarray(_SCALE * strength * fit * at_home * focus**2)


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
