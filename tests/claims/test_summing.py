import numpy as np
import pytest

from ontolink.claims import CLAIM, relations
from ontolink.compute.ragged import Ragged, starts_of
from ontolink.ontology.categories import Category

# The kind, the actor, the confidence and the sentence's end. Capitals are the object's doing.
CODES = {
    "u": (0, 1, 0.9, 9),
    "d": (1, 1, 0.9, 9),
    "U": (0, 2, 0.9, 9),
    "D": (1, 2, 0.9, 9),
    "?": (0, 1, 0.48, 9),
    "0": (2, 0, 0.9, 9),
    "a": (3, 0, 0.9, 9),
    ".": (3, 0, 0, 0),
}


def summed(pairs, types="gene process"):
    values = np.zeros(sum(map(len, pairs)), CLAIM)
    values[["kind", "actor", "confidence", "end"]][:] = [CODES[c] for pair in pairs for c in pair]
    categories = (np.full(len(pairs), Category[name.upper()]) for name in types.split())
    return relations(Ragged(starts_of(np.array([len(p) for p in pairs], int)), values), *categories)


@pytest.mark.parametrize(
    ("claims", "relation", "actor"),
    [
        ("uua..", "increases", "subject"),
        ("DDDa", "decreases", "object"),
        ("uuuuuud", "increases", "subject"),
        ("uu" + "." * 10, "increases", "subject"),
        ("uu" + "." * 100, "associated", None),
        ("000a", "no_effect", None),
        ("u", "associated", None),
        ("??", "associated", None),
        ("uudd", "associated", None),
        ("uuUU", "associated", None),
        ("uu00", "associated", None),
        ("uu" + "a" * 100, "associated", None),
        ("", "associated", None),
    ],
)
def test_a_relation_needs_clear_agreement(claims, relation, actor):
    assert summed(["ddd", claims, "UU"]).row(1)[:2] == (relation, actor)


def test_each_kind_is_counted():
    rows = summed(["uUdd0aa."]).drop("relation", "actor").to_dicts()
    assert rows == [{"increases": 2, "decreases": 2, "no_effect": 1, "associated": 3}]


def test_only_a_chemical_causes_or_treats():
    pairs = ["uuu", "ddd", "UUU", "DDD"]
    forward, backward = (
        summed(pairs, types)["relation"].to_list()
        for types in ("chemical phenotype", "disease chemical_role")
    )
    assert forward == ["causes", "treats", "increases", "decreases"]
    assert backward == ["increases", "decreases", "causes", "treats"]


def test_one_sure_report_is_enough_only_for_a_harm():
    found = summed(["u.", "?.", "d.", "U."], "chemical disease")["relation"].to_list()
    assert found == ["causes", "associated", "associated", "associated"]


def test_no_pairs():
    assert summed([]).shape == (0, 6)
