"""The weights that turn features into relevance. Raise `RANKING` when its results change.

`scripts/train_ranking.py` learns `weights.json`, all but the weights that are set here.
"""

import json
from pathlib import Path

import numpy as np

from ontolink.align.ranking.features import (
    PRIOR_DOCUMENTS,
    Features,
    information,
    of_bonds,
    of_pairs,
)
from ontolink.align.ranking.measuring import Bonds, Measured
from ontolink.compute.compiled import Array
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.snapshot.snapshot import Snapshot

LEARNED = Path(__file__).with_name("weights.json")
SET = {
    "pair.stated": 0.3,
    "pair.tie": 0.2,
    "pair.on_topic": 0.5,
    "pair.in_one_name": -2.5,
    "anchor.information": 2.0,
    "anchor.total": -0.4,
    "anchor.alone": 0.0,
    "anchor.context": 0.0,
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
    anchors, features = links.to_object.anchor, bond_features(snapshot, links.to_object)
    known = {"anchor.information": np.log(information(snapshot.vocabulary, anchors))}
    if (links.context == NO_CONTEXT).all():
        total = np.log(snapshot.totals[anchors] + PRIOR_DOCUMENTS)
        return features | known | {"anchor.total": total, "anchor.alone": np.ones(len(total))}
    for name, values in bond_features(snapshot, links.to_subject).items():
        features[name] = features[name] + values
    pair = {f"pair.{name}": values for name, values in of_pairs(snapshot, links).items()}
    return features | known | pair | {"anchor.context": np.ones(len(anchors))}


def bond_features(snapshot: Snapshot, bonds: Bonds) -> Features:
    features, categories = of_bonds(snapshot, bonds), snapshot.vocabulary.categories[bonds.term]
    features["constant"] = np.ones(len(categories))
    for sort, members in SORTS.items():
        belongs = np.isin(categories, members)
        features |= {f"{sort}.{name}": belongs * features[name] for name in _BY_SORT}
    return features | {each.name.lower(): 1.0 * (categories == each) for each in _MINOR}
