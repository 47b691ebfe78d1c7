"""The kernel, the paper's walk and a brute-force count must agree on every table."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontolink.align.search.walk import walk
from ontolink.errors import OntolinkError
from ontolink.ontology import hierarchy as hierarchies
from ontolink.options import Filters
from ontolink.statistics.tables import CELLS
from tests.align.synthetic import align, numbers, snapshot


@st.composite
def worlds(draw, cycles=False):
    def hierarchy():
        size = draw(st.integers(1, 6))
        choices = [set(range(size if cycles else term)) - {term} for term in range(size)]
        return [draw(st.sets(st.sampled_from(sorted(c)), max_size=2)) if c else () for c in choices]

    three = [hierarchy() for _ in range(3)]
    terms = st.integers(0, sum(map(len, three)) - 1)
    return three, draw(st.lists(st.lists(terms, max_size=6), min_size=1, max_size=25))


def brute_force(three, documents, subjects, objects, contexts, least):
    firsts = [0, *itertools.accumulate(map(len, three))]
    parents = [[first + p for p in ps] for first, h in zip(firsts, three, strict=False) for ps in h]
    scopes = {name: range(*firsts[at : at + 2]) for at, name in enumerate("abc")} | {None: [None]}
    closed = [set(terms) for terms in documents]
    for terms in closed:
        for _ in parents:
            terms.update([parent for term in terms for parent in parents[term]])
    tables = {}
    for a, b, c in itertools.product(scopes[subjects], scopes[objects], scopes[contexts]):
        held = [(a in terms, b in terms) for terms in closed if c is None or c in terms]
        cells = tuple(held.count(cell) for cell in itertools.product([True, False], repeat=2))
        if cells[0] >= least and (subjects != objects or a < b):
            tables[a, b, c] = cells
    return tables


@given(
    world=st.booleans().flatmap(worlds),
    scopes=st.sampled_from([("a", "b", "c"), ("a", "b", None), ("a", "a", "c"), ("c", "b", "c")]),
    least=st.integers(1, 3),
)
def test_both_searches_give_the_brute_force_tables(tmp_path_factory, world, scopes, least):
    data = snapshot(tmp_path_factory.getbasetemp(), *world)
    expected = brute_force(*world, *scopes, least)
    everything = {"all": True, "min_score": -math.inf, "min_documents": least}
    for method in {}, {"method": "paper", "prune": -math.inf}:
        links, _ = align(data, *scopes, **everything, **method)
        assert links.height == len(expected)
        assert dict(zip(numbers(data, links), links.select(CELLS).rows(), strict=True)) == expected


@given(world=worlds(cycles=True))
def test_the_unpruned_walk_selects_the_dependent_links(tmp_path_factory, world):
    data = snapshot(tmp_path_factory.getbasetemp(), *world)
    loose = {"min_score": -2.0, "min_documents": 1}
    assert align(data, **loose, kind="dependent")[0].equals(
        align(data, **loose, method="paper", prune=-math.inf)[0]
    )


def visited(data, prune):
    scopes = (data.vocabulary.whole(name).members for name in "abc")
    found = walk(data.vocabulary.hierarchy, lambda t: data.count(t, Filters()), *scopes, 3, prune)
    return [(a, b) for each in found for a, b in zip(each.subject, each.object, strict=True)]


def test_the_walk_prunes_below_a_weak_triple_and_scores_each_once(tmp_path):
    diamond, context = [[], [0], [0], [1, 2]], 5
    # Term 3 always goes with the object, and its parents, taken whole, do so by chance.
    documents = [[3, 4]] * 10 + [[1, 2]] * 40 + [[1, 2, 4]] * 30 + [[4]] * 40 + [[]] * 40
    data = snapshot(tmp_path, [diamond, [[]], [[]]], [[*d, context] for d in documents])
    assert visited(data, 0) == [(0, 4)]
    assert sorted(visited(data, -math.inf)) == [(0, 4), (1, 4), (2, 4), (3, 4)]


def test_a_term_in_every_document_does_not_prune(tmp_path):
    documents = [[1, 2, 3]] * 20 + [[0, 3]] * 60
    data = snapshot(tmp_path, [[[], [0]], [[]], [[]]], documents)
    assert (1, 2) in visited(data, 1000)


def test_a_deep_chain_closes_and_an_enormous_closure_is_refused(monkeypatch):
    chain = np.arange(1, 3000), np.arange(2999)
    assert len(hierarchies.hierarchy(3000, *chain).ancestors.row(2999)) == 3000
    monkeypatch.setattr(hierarchies, "MAX_ANCESTOR_PAIRS", 10_000)
    with pytest.raises(OntolinkError, match="10,000 pairs"):
        hierarchies.hierarchy(3000, *chain)
