import itertools
import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontolink import Workspace
from ontolink.analysis import bridges
from ontolink.ontology.hierarchy import hierarchy
from ontolink.operations import bridge
from ontolink.stores.connections import Connections
from tests import world

DRUGS = ["fishoil", "aspirin", "heparin", "digoxin", "quinine", "codeine", "ketamine"]
ONTOLOGIES = {
    "DR": {number: (name, []) for number, name in enumerate(DRUGS, 1)},
    "PR": {1: ("viscosity", []), 2: ("vasospasm", []), 3: ("apoptosis", []), 4: ("mitosis", [])},
    "PH": {1: ("acrocyanosis", []), 2: ("ischemia", []), 3: ("gangrene", [2]), 4: ("ulcer", [])},
    "DI": world.DISEASES,
}
PLANTED = "fishoil", "acrocyanosis"
LINKS = {
    "asthma": [
        *itertools.product(PLANTED, ["viscosity", "vasospasm"]),
        *itertools.product([*DRUGS[2:], "ulcer"], ["apoptosis"]),
        *[("aspirin", "mitosis"), ("gangrene", "mitosis"), ("aspirin", "ischemia")],
        ("heparin", "digoxin"),
    ],
    "ataxia": [("quinine", "vasospasm"), ("codeine", "mitosis")],
}


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    folder, rng, texts = tmp_path_factory.mktemp("network"), random.Random(0), []
    for context, links in LINKS.items():
        findings = [*links * 25, *[("this", "that")] * 1500, ("ketamine", "ulcer")]
        texts += [f"They had {context}. We saw {first} with {then}." for first, then in findings]
    documents = [
        {"id": f"PMID:{number}", "text": text + " So it went." * rng.randrange(40)}
        for number, text in enumerate(texts, 1)
    ]
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        workspace.load(world.write_ontologies(folder, ONTOLOGIES))
        workspace.index(world.write_documents(folder / "documents.jsonl", documents))
        for subjects, objects in ("dr", "pr"), ("ph", "pr"), ("dr", "ph"):
            workspace.align(subjects, objects, "di")
        yield workspace


def pairs(rows):
    return [set(pair) for pair in rows.select("subject_name", "object_name").rows()]


@pytest.mark.parametrize("context", [None, "asthma", "pneumopathy"])
def test_planted_bridge_comes_before_those_over_a_hub(network, context):
    rows = network.bridge(context=context, to="ph")
    best = rows.row(0, named=True)
    assert (best["subject_name"], best["object_name"]) == PLANTED
    assert (best["paths"], best["via"]) == (2, ["PR:1", "PR:2"])
    assert best["via_names"] == ["viscosity", "vasospasm"]
    assert (best["both"], best["relation"]) == (0, "associated")
    over_hub = rows.filter(object_name="ulcer")
    assert over_hub["via_names"].to_list() == [["apoptosis"]] * 4
    assert best["bridge_score"] > 2 * over_hub["bridge_score"].max()


def test_known_pairs_are_left_out(network):
    found = pairs(network.bridge(limit=0))
    assert {"heparin", "codeine"} in found
    assert {"aspirin", "gangrene"} not in found, "linked through a parent"
    assert {"heparin", "digoxin"} not in found, "they share documents, though never aligned"
    assert {"ketamine", "ulcer"} not in found, "they share two documents"


def test_paths_cross_contexts_unless_one_is_asked_for(network):
    assert {"fishoil", "quinine"} in pairs(network.bridge(limit=0))
    for context in "asthma", "di":
        assert {"fishoil", "quinine"} not in pairs(network.bridge(context=context, limit=0))


def test_a_term_comes_first_in_its_pairs(network):
    assert network.bridge("acrocyanosis", "asthma").select(
        "subject_name", "object_name"
    ).rows() == [PLANTED[::-1]]


def test_a_limit_gives_the_first_rows(network, monkeypatch):
    monkeypatch.setattr(bridge, "_FIRST_CANDIDATES", 1)
    monkeypatch.setattr(bridges, "_PATHS_AT_ONCE", 5)
    everything = network.bridge(limit=0)
    for limit in 1, 3, 7, 100:
        assert network.bridge(limit=limit).equals(everything.head(limit))


def test_empty_results_say_why(network, embedded, tmp_path, caplog):
    assert network.bridge("aspirin", "asthma").columns == network.bridge().columns
    assert "are linked already" in caplog.text
    assert network.bridge("aspirin", "ataxia").is_empty()
    assert "aspirin (DR:2) has none of the" in caplog.text
    assert network.bridge(context="ataxia").is_empty()
    assert "form no path of two steps" in caplog.text
    embedded.load(world.write_ontologies(tmp_path))
    assert embedded.bridge().is_empty()
    assert "Nothing has been aligned yet" in caplog.text


def test_command(network, cli):
    done = cli("bridge", "fishoil", "--context", "asthma", "--workspace", network.path)
    assert "acrocyanosis" in done.stdout
    assert "viscosity; vasospasm" in done.stdout


PAIRS = st.sets(st.sampled_from(list(itertools.combinations(range(12), 2))), max_size=14)


@given(PAIRS.filter(len), PAIRS)
def test_network_agrees_with_plain_loops(links, edges):
    def steps(term, most):
        reached = {term}
        for _ in range(most):
            reached |= {parent for parent, child in edges if child in reached}
        return reached

    def kin(term, most):
        return steps(term, most) | {other for other in range(12) if term in steps(other, most)}

    linked = [{sum(link) - term for link in links if term in link} for term in range(12)]
    expected = {
        (a, b): sum(0.5 / len(linked[via]) for via in linked[a] & linked[b])
        / (len(linked[a]) * len(linked[b])) ** 0.25
        for a, b in itertools.combinations(range(12), 2)
        if linked[a] & linked[b]
        and not any((parent, a) in edges and (parent, b) in edges for parent in range(12))
        and not any(linked[near] & kin(b, 2) for near in kin(a, 2))
    }
    parent, child = np.array(sorted(edges), int).reshape(-1, 2).T
    rows = pl.DataFrame(sorted(links), ["subject", "object"], orient="row")
    rows = rows.with_columns(context=-1, strength=0.5, relation=pl.lit("associated"))
    rows = rows.with_columns(actor=pl.lit(None, pl.String))
    graph = bridges.Network(rows, hierarchy(12, child, parent).parents, *np.zeros((2, 12), bool))
    found = graph.candidates(None, None, 1000)
    found = found.filter(graph.apart(found["first"].to_numpy(), found["second"].to_numpy()))
    scores = {(graph.terms[a], graph.terms[b]): score for a, b, score in found.rows()}
    assert scores == pytest.approx(expected)
