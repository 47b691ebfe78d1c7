"""What is known of a link, by name. How much each feature matters is for the model to say.

Each is a logarithm or a flag, so that the model is a product of powers.
"""

import numpy as np
import polars as pl

from ontolink.align.breadth import too_broad
from ontolink.align.numbering import Terms
from ontolink.align.ranking.measuring import Bonds, Measured
from ontolink.align.ranking.relatives import among_relatives
from ontolink.compute.compiled import Array
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.snapshot.snapshot import Snapshot

Features = dict[str, Array]
_PRIOR_DOCUMENTS = 20
_BORROWED_DOCUMENTS = 10


def of_bonds(snapshot: Snapshot, bonds: Bonds) -> Features:
    """How well a term marks the documents of its anchor."""
    vocabulary, term, sums = snapshot.vocabulary, bonds.term, bonds.sums
    named = snapshot.postings.sizes(term)
    return {
        "evidence": np.log(sums.support + _borrowed(snapshot, bonds.anchor, term) + 0.01),
        "documents": np.log(np.maximum(bonds.both, 0.5)),
        "named": np.log(named + _PRIOR_DOCUMENTS),
        "total": np.log(snapshot.totals[term] + _PRIOR_DOCUMENTS),
        "titled": np.log((snapshot.titled[term] + 1) / (named + 5)),
        "agreement": np.log(sums.agreement + 0.01),
        "siblings": np.log(sums.kinship + 0.1),
        "depth": np.log(_depth(vocabulary, term)),
        "in_one_name": 1.0 * in_one_name(vocabulary, bonds.anchor, term),
        "aside": 1.0 * is_aside(vocabulary, term),
    }


def of_pairs(snapshot: Snapshot, links: Measured) -> Features:
    """How well two terms go together. The ratios are shrunk, so that a few papers say little."""
    ties, inside = links.ties, links.inside
    return {
        "close": np.log((ties.close + 2) / (inside.both / 4 + 2)),
        "tie": np.log((ties.strength + 1.5) / (ties.named.sum(axis=1) + 3)),
        "lift": np.log((inside.both + 3) / (inside.expected() + 3)),
        "in_one_name": 1.0 * in_one_name(snapshot.vocabulary, links.subject, links.object),
    }


def of_triples(snapshot: Snapshot, links: Measured) -> Features:
    """How well a pair belongs to its context."""
    ends = links.subject, links.object
    tests = in_one_name, _is_implied
    restates = [test(snapshot.vocabulary, links.context, end) for test in tests for end in ends]
    return {
        "anywhere": np.log(links.ties.named.sum(axis=1) + 0.5),
        "totals": np.log(snapshot.totals[np.array(ends)] + _PRIOR_DOCUMENTS).sum(axis=0),
        "on_topic": np.log((links.sums.on_topic + 0.1) / (links.inside.both + 1)),
        "restates": 1.0 * np.any(restates, axis=0),
    }


def of_anchors(snapshot: Snapshot, anchors: Terms) -> Features:
    """These are the same for all the answers to one question."""
    totals = snapshot.totals[anchors]
    return {
        "total": np.log(totals + _PRIOR_DOCUMENTS),
        "named": np.log(snapshot.postings.sizes(anchors) / np.maximum(totals, 1) + 0.05),
        "information": np.log(_information(snapshot.vocabulary, anchors)),
    }


def _information(vocabulary: Vocabulary, terms: Terms) -> Array:
    """Intrinsic information content (Seco et al. 2004): 1 for a leaf, and near 0 for a root."""
    extents = np.array([len(extent) for extent in vocabulary.extents.values()])
    below = vocabulary.hierarchy.descendants.sizes(terms)
    return np.asarray(1 - np.log(below) / np.log(extents[vocabulary.ontology_numbers[terms]] + 1))


def in_one_name(vocabulary: Vocabulary, one: Terms, other: Terms) -> Array:
    """Whether one name has all the words of the other, as "placenta development" has "placenta"."""
    names = pl.DataFrame(
        [vocabulary.terms["name"].gather(terms).alias(n) for n, terms in (("a", one), ("b", other))]
    )
    words = names.select(pl.all().str.to_lowercase().str.extract_all(r"\w+").list.unique())
    common = pl.col("a").list.set_intersection("b").list.len()
    return words.select(common == pl.min_horizontal(pl.all().list.len())).to_series().to_numpy()


def is_aside(vocabulary: Vocabulary, terms: Terms) -> Array:
    """Terms such as "onset" or "severe", which are not what their ontology is about, and such as
    "cell", which are all of it."""
    other = vocabulary.categories == Category.OTHER
    usual = [other[each.start : each.stop].mean() > 0.5 for each in vocabulary.extents.values()]
    unusual = other[terms] & ~np.array(usual)[vocabulary.ontology_numbers[terms]]
    return np.asarray(unusual | too_broad(vocabulary)[terms])


def _is_implied(vocabulary: Vocabulary, contexts: Terms, terms: Terms) -> Array:
    """Whether each term is the twin of one above its context."""
    above, concepts = vocabulary.hierarchy.ancestors.take(contexts), vocabulary.concepts
    twins = concepts[above.values] == concepts[terms][owners := above.owners()]
    return np.bincount(owners[twins], minlength=len(terms)) > 0


def _borrowed(snapshot: Snapshot, anchors: Terms, terms: Terms) -> Array:
    """A rare anchor borrows the evidence of a few documents from its relatives."""
    naming, sampled = among_relatives(snapshot, anchors, terms)
    return np.asarray(_BORROWED_DOCUMENTS * naming / (sampled + _BORROWED_DOCUMENTS))


def _depth(vocabulary: Vocabulary, terms: Terms) -> Array:
    """The number of ancestors, over the mean in the term's ontology."""
    ancestors = vocabulary.hierarchy.ancestors
    means = [
        (ancestors.starts[e.stop] - ancestors.starts[e.start]) / len(e)
        for e in vocabulary.extents.values()
    ]
    return np.asarray(ancestors.sizes(terms) / np.take(means, vocabulary.ontology_numbers[terms]))
