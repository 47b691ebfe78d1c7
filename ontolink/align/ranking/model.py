"""The weights that turn features into relevance. Raise `RANKING` when its results change."""

from typing import NamedTuple

import numpy as np

from ontolink.align.ranking.features import Features, Measured, features
from ontolink.compute.compiled import Array
from ontolink.snapshot.snapshot import Snapshot


class Model(NamedTuple):
    """All weights but those of a single mention, which the profiles hold already summed."""

    # What one document is worth. `weigh` applies these as it sums.
    inherited_subject: float = 0.5
    inherited_object: float = 0.03
    """A mention of a term below the object is, above all, evidence for that narrower term."""
    inherited_context: float = 0.25
    same_sentence: float = 1.5
    tautology: float = 0.05
    list_length: float = 10.0
    """A document that names more terms of one ontology is a list, and counts for less."""

    # How the features combine.
    borrowed_documents: float = 10.0
    prior_documents: float = 20.0
    popularity_power: float = 0.4
    """As in the DISEASES score (Pletscher-Frankild et al. 2015): between a count and a ratio."""
    no_company: float = 0.01
    obvious: float = 0.1
    information_power: float = 2.0
    scale: float = 50_000.0
    """Only so that readers need not count zeros."""

    def relevance(self, link: Features) -> Array:
        """The evidence for a pair, over what its terms' popularity would bring, times how well the
        object fits the subject's documents and how much the link is about its context."""
        borrowed, prior = self.borrowed_documents, self.prior_documents
        usage = link.object_named + self.inherited_object * (link.object_total - link.object_named)
        # A subject with few documents borrows from its other contexts and from its relatives.
        elsewhere = link.both_elsewhere * usage / np.maximum(link.object_total, 1)
        evidence = link.support + (
            borrowed * elsewhere / (link.subject_elsewhere + borrowed)
            + borrowed * link.relatives_naming / (link.relatives_sampled + borrowed)
        )
        popularity = ((usage + prior) * (link.subject_total + prior)) ** self.popularity_power
        obvious = np.where(link.in_one_name, self.obvious, 1)
        fit = (link.agreement + self.no_company) * link.object_depth * obvious
        information = link.subject_information * link.context_information
        focus = link.at_home * information**self.information_power
        return np.asarray(self.scale * evidence / popularity * fit * focus)


MODEL = Model()


def relevance(snapshot: Snapshot, links: Measured) -> Array:
    return MODEL.relevance(features(snapshot, links))
