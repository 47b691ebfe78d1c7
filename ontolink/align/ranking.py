"""Relevance: the one order of links, for every command."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolink.align.company import PRIOR_DOCUMENTS
from ontolink.align.snapshot import Snapshot
from ontolink.align.statistics import Tables
from ontolink.align.weighing import EVIDENCE, INHERITED_OBJECT
from ontolink.compiled import Array
from ontolink.ontology.loaded import NO_CONTEXT, Vocabulary
from ontolink.ragged import Ragged

_BORROWED_DOCUMENTS = 10
_SCALE = 1000
_NO_COMPANY = 0.01
_POPULARITY_POWER = 0.4
"""As in the DISEASES score (Pletscher-Frankild et al. 2015): between a count and a ratio."""


class Measured(NamedTuple):
    """Triples, by the vocabulary's numbers, with their tables and `Weights`."""

    subject: Array
    object: Array
    context: Array
    inside: Tables
    overall: Tables
    support: Array
    agreement: Array
    evidence: Array
    """The snapshot's numbers of the best documents, padded with -1."""

    def take(self, chosen: Array) -> "Measured":
        return Measured._make(c.take(chosen) if isinstance(c, Tables) else c[chosen] for c in self)

    @classmethod
    def joined(cls, parts: Sequence["Measured"]) -> "Measured":
        none = np.empty(0, np.int32)
        tables = Tables.of(none, none, none, none)
        empty = cls(none, none, none, tables, tables, none, none, none.reshape(0, EVIDENCE))
        return cls._make(
            Tables.joined(column) if isinstance(column[0], Tables) else np.concatenate(column)
            for column in zip(empty, *parts, strict=True)
        )


def relevance(snapshot: Snapshot, links: Measured) -> Array:
    """The evidence for a pair, over what its terms' popularity would bring, times how well the
    object fits the subject's documents and how informative the three terms are."""
    vocabulary, hierarchy = snapshot.vocabulary, snapshot.vocabulary.hierarchy
    subject, object, context = links[:3]
    named = _sizes(snapshot.postings, object)
    usage = named + INHERITED_OBJECT * (snapshot.totals[object] - named)

    # Where the context has few of the subject's documents, the others speak for it.
    outside = links.overall.minus(links.inside)
    rate = outside.both / (outside.subject + _BORROWED_DOCUMENTS)
    borrowed = _BORROWED_DOCUMENTS * rate * usage / np.maximum(snapshot.totals[object], 1)
    popularity = (usage + PRIOR_DOCUMENTS) * (snapshot.totals[subject] + PRIOR_DOCUMENTS)
    strength = (links.support + borrowed) / popularity**_POPULARITY_POWER

    fit = (links.agreement + _NO_COMPANY) * _sizes(hierarchy.ancestors, object)
    # A subject that hardly belongs to a context says little about it.
    at_home = np.sqrt(links.inside.subject / np.maximum(links.overall.subject, 1))
    focus = _information(vocabulary, subject) * _information(vocabulary, context)
    return np.asarray(_SCALE * strength * fit * at_home * focus**2)


def _information(vocabulary: Vocabulary, terms: Array) -> Array:
    """Intrinsic information content (Seco et al. 2004): 1 for a leaf, and near 0 for a root."""
    extents = np.array([len(extent) for extent in vocabulary.extents.values()])
    below = _sizes(vocabulary.hierarchy.descendants, terms.clip(0))
    content = 1 - np.log(below) / np.log(extents[vocabulary.ontology_numbers[terms]] + 1)
    return np.where(terms == NO_CONTEXT, 1, content)


def _sizes(rows: Ragged, numbers: Array) -> Array:
    return np.asarray(rows.starts[numbers + 1] - rows.starts[numbers])
