"""The weights that turn features into relevance. Raise `RANKING` when its results change.

`scripts/train_ranking.py` learns `weights.json`, all but the weights that are set here.
"""

import json
from pathlib import Path

import numpy as np

from ontolink.align.ranking.features import Features, of_anchors, of_bonds, of_pairs, of_triples
from ontolink.align.ranking.measuring import Bonds, Measured
from ontolink.compute.compiled import Array
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.snapshot import Snapshot

LEARNED = Path(__file__).with_name("weights.json")
SET = {
    "function": -3.0,
    "component": -3.0,
    "aside": -3.0,
    "pair.close": 1.5,
    "pair.tie": 0.8,
    "pair.lift": 0.6,
    "pair.in_one_name": -2.5,
    "triple.on_topic": 0.7,
    "triple.restates": -1.0,
    "triple.constant": 6.0,
    "anchor.total": -0.8,
    "anchor.named": 0.5,
    "anchor.information": 1.0,
}
"""What curated pairs cannot teach: they are not chosen for what a reader finds in the papers,
and they do not compare one context with another."""
WEIGHTS: dict[str, float] = json.loads(LEARNED.read_text()) | SET
SORTS = {
    "place": (Category.ANATOMY, Category.CELL),
    "chemical": (Category.CHEMICAL, Category.CHEMICAL_ROLE),
    "finding": (Category.PHENOTYPE, Category.DISEASE),
    "process": (Category.PROCESS, Category.FUNCTION, Category.COMPONENT),
}
"""An organ is well marked by its parts, and a class of drugs is not by its members. So some
features have a weight for each sort of term, beside the one for all."""
_BY_SORT = "evidence", "documents", "named", "total", "titled", "agreement", "constant"
_MINOR = Category.COMPONENT, Category.FUNCTION, Category.CHEMICAL_ROLE


def relevance(snapshot: Snapshot, links: Measured) -> Array:
    logs = np.zeros(len(links.context))
    for some in links.context == NO_CONTEXT, links.context != NO_CONTEXT:
        if some.any():
            logs[some] = weighed(link_features(snapshot, links.take(some)))
    return np.exp(logs)


def weighed(features: Features) -> Array:
    return np.asarray(sum(WEIGHTS.get(name, 0) * values for name, values in features.items()))


def link_features(snapshot: Snapshot, links: Measured) -> Features:
    """Of links that all have a context, or all have none. With none, a link is the bond from its
    subject to its object. In a context it is the bonds from there to both, and the pair itself."""
    features = bond_features(snapshot, links.to_object)
    parts = {
        "pair": of_pairs(snapshot, links),
        "anchor": of_anchors(snapshot, links.to_object.anchor),
    }
    if (links.context != NO_CONTEXT).any():
        for name, values in bond_features(snapshot, links.to_subject).items():
            features[name] = features[name] + values
        parts["triple"] = of_triples(snapshot, links) | {"constant": np.ones(len(links.context))}
    return features | {
        f"{part}.{name}": some[name] for part, some in parts.items() for name in some
    }


def bond_features(snapshot: Snapshot, bonds: Bonds) -> Features:
    features, categories = of_bonds(snapshot, bonds), snapshot.vocabulary.categories[bonds.term]
    features["constant"] = np.ones(len(categories))
    for sort, members in SORTS.items():
        belongs = np.isin(categories, members)
        features |= {f"{sort}.{name}": belongs * features[name] for name in _BY_SORT}
    return features | {each.name.lower(): 1.0 * (categories == each) for each in _MINOR}
