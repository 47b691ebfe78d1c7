"""What is known of a link, by name. How much each feature matters is for the model to say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.align.numbering import Documents, Terms
from ontolink.align.ranking.relatives import among_relatives
from ontolink.compute.columns import joined, take
from ontolink.compute.compiled import Array
from ontolink.ontology.vocabulary import NO_CONTEXT, Vocabulary
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import Tables

EVIDENCE = 5
"""How many of its best documents a link names."""


class Sums(NamedTuple):
    """What `weigh` reads from each pair's documents."""

    support: Array
    agreement: Array
    on_topic: Array
    """The subject's documents in the context, each counted by the context's share of it."""
    evidence: Documents
    """The best documents, padded with -1."""


_NONE = np.empty(0, np.int32)
NO_SUMS = Sums(_NONE, _NONE, _NONE, _NONE.reshape(0, EVIDENCE))


class Measured(NamedTuple):
    """Triples, with what was counted for each."""

    subject: Terms
    object: Terms
    context: Terms
    inside: Tables
    overall: Tables
    sums: Sums

    def take(self, chosen: Array) -> "Measured":
        return take(self, chosen)

    @classmethod
    def joined(cls, parts: Sequence["Measured"]) -> "Measured":
        tables = Tables.of(_NONE, _NONE, _NONE, _NONE)
        return joined([cls(_NONE, _NONE, _NONE, tables, tables, NO_SUMS), *parts])


class Features(NamedTuple):
    """One value of each for every link."""

    support: Array
    """The shared documents, each counted by how much it says of the pair."""
    both_elsewhere: Array
    subject_elsewhere: Array
    """The pair's documents outside the context, and the subject's."""
    relatives_naming: Array
    relatives_sampled: Array
    """Of a sample of the documents of the subject's relatives, how many name the object."""
    subject_total: Array
    object_total: Array
    object_named: Array
    """Each term's documents in the corpus, and those that name the object itself."""
    agreement: Array
    """How far the object keeps company with the other terms in the subject's documents."""
    object_depth: Array
    """Its number of ancestors, over the mean in its ontology."""
    in_one_name: Array
    """Whether one name has all the words of the other, as "placenta development" has "placenta"."""
    at_home: Array
    """Low for a subject that hardly belongs to the context, or meets it only in passing."""
    subject_information: Array
    context_information: Array
    """Intrinsic information content (Seco et al. 2004): 1 for a leaf, and near 0 for a root."""


def features(snapshot: Snapshot, links: Measured) -> Features:
    vocabulary, inside, overall = snapshot.vocabulary, links.inside, links.overall
    naming, sampled = among_relatives(snapshot, links.subject, links.object)
    return Features(
        support=links.sums.support,
        both_elsewhere=overall.both - inside.both,
        subject_elsewhere=overall.subject - inside.subject,
        relatives_naming=naming,
        relatives_sampled=sampled,
        subject_total=snapshot.totals[links.subject],
        object_total=snapshot.totals[links.object],
        object_named=snapshot.postings.sizes(links.object),
        agreement=links.sums.agreement,
        object_depth=_depth(vocabulary, links.object),
        in_one_name=_in_one_name(vocabulary, links.subject, links.object),
        at_home=links.sums.on_topic / np.sqrt(np.maximum(inside.subject * overall.subject, 1)),
        subject_information=_information(vocabulary, links.subject),
        context_information=_information(vocabulary, links.context),
    )


def _depth(vocabulary: Vocabulary, terms: Terms) -> Array:
    ancestors = vocabulary.hierarchy.ancestors
    means = [
        (ancestors.starts[e.stop] - ancestors.starts[e.start]) / len(e)
        for e in vocabulary.extents.values()
    ]
    return np.asarray(ancestors.sizes(terms) / np.take(means, vocabulary.ontology_numbers[terms]))


def _in_one_name(vocabulary: Vocabulary, one: Terms, other: Terms) -> Array:
    names = pl.DataFrame(
        [vocabulary.terms["name"].gather(terms).alias(n) for n, terms in (("a", one), ("b", other))]
    )
    words = names.select(pl.all().str.to_lowercase().str.extract_all(r"\w+").list.unique())
    common = pl.col("a").list.set_intersection("b").list.len()
    return words.select(common == pl.min_horizontal(pl.all().list.len())).to_series().to_numpy()


def _information(vocabulary: Vocabulary, terms: Terms) -> Array:
    extents = np.array([len(extent) for extent in vocabulary.extents.values()])
    below = vocabulary.hierarchy.descendants.sizes(terms.clip(0))
    content = 1 - np.log(below) / np.log(extents[vocabulary.ontology_numbers[terms]] + 1)
    return np.where(terms == NO_CONTEXT, 1, content)
