"""The paper's features and feature sets, under its own names."""

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.forecast.paper.usage import Usage
from ontolink.forecast.releases import Release

STRUCTURE = ["dirChildren", "allChildren", "height", "siblings"]
ANNOTATIONS = ["dirAnnots", "allAnnots", "dirManAnnots", "allManAnnots"]
UNIFORMITY = ["siblingsUniformity", "parentsUniformity", "childrenUniformity"]
FEATURES = [*STRUCTURE, *ANNOTATIONS, "PubMed", "ratioAll", "ratioDir", *UNIFORMITY]
FEATURE_SETS = {
    "all": FEATURES,
    "structure": STRUCTURE,
    "uniformity": UNIFORMITY,
    "annotations": ANNOTATIONS,
    "direct": ["dirChildren", "dirAnnots", "dirManAnnots", "ratioDir"],
    "indirect": ["allChildren", "allAnnots", "allManAnnots", "ratioAll"],
    "bestA": ["allChildren", "allAnnots", "allManAnnots", "ratioAll", "PubMed"],
    "bestB": ["allChildren", "allAnnots", "allManAnnots", "PubMed"],
} | {feature: [feature] for feature in FEATURES}


def available(feature: str, usage: Usage) -> bool:
    source = usage.citations if feature == "PubMed" else usage.annotations
    return feature in STRUCTURE or source is not None


def measure(release: Release, usage: Usage) -> dict[str, Array]:
    """Every feature of every term."""
    children = release.hierarchy.children.sizes()
    descendants = release.hierarchy.descendants.sizes() - 1
    own, manual = usage.genes(release, manual=False), usage.genes(release, manual=True)
    used = release.branches @ own
    siblings, used_by_siblings = _among_siblings(release, used)
    return {
        "dirChildren": children,
        "allChildren": descendants,
        "height": _height(release),
        "siblings": siblings,
        "dirAnnots": own,
        "allAnnots": used,
        "dirManAnnots": manual,
        "allManAnnots": release.branches @ manual,
        "PubMed": usage.documents(release),
        "ratioAll": _ratio(used, descendants),
        "ratioDir": _ratio(own, children),
        "siblingsUniformity": _ratio(used, used + used_by_siblings),
        "parentsUniformity": _ratio(used, release.children.T @ used) * (release.depth > 0),
        "childrenUniformity": _ratio(used - own, used),
    }


def unevenness(features: dict[str, Array]) -> Array:
    """The paper's baseline: a branch needs more terms if it takes much of its family's use."""
    return np.asarray(np.mean([features[name] for name in UNIFORMITY], axis=0))


def _ratio(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.maximum(whole, 1))


def _height(release: Release) -> Array:
    """Edges down to the farthest leaf. An edge within a cycle adds nothing."""
    size = release.hierarchy.descendants.sizes()
    downward = size[release.parent] > size[release.child]
    child, parent = release.child[downward], release.parent[downward]
    height = np.zeros(len(release), np.int64)
    while (rises := height[child] >= height[parent]).any():
        np.maximum.at(height, parent[rises], height[child[rises]] + 1)
    return height


def _among_siblings(release: Release, values: Array) -> tuple[Array, Array]:
    """How many siblings each term has, and their summed values. One that shares two parents
    counts once. Terms with the same parents are worked out together, since a parent of
    thousands has millions of pairs."""
    count, total = np.zeros(len(release)), np.zeros(len(release))
    parents, children = release.hierarchy.parents, release.hierarchy.children
    families: dict[bytes, tuple[int, float]] = {}
    for term in np.flatnonzero(parents.sizes()).tolist():
        own = parents.row(term)
        if (key := own.tobytes()) not in families:
            family = np.unique(np.concatenate([children.row(parent) for parent in own]))
            families[key] = len(family), values[family].sum()
        count[term], total[term] = families[key][0] - 1, families[key][1] - values[term]
    return count, total
