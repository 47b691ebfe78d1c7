"""What every graph store must do. Each test runs on SQLite and on real Neo4j."""

import json
from dataclasses import replace

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from ontolink import InputError, OntolinkError, StoreError
from ontolink.links.run import VERSIONS
from ontolink.links.schema import CLAIMED, LINKS
from ontolink.ontology import read_ontology
from ontolink.ontology.model import REFERENCES
from ontolink.stores.graph import LinkQuery
from tests.world import DISEASES, PLANTED, TISSUES, fill, obo, triples

AWKWARD = """
[Term]
id: TI:7
name: 3',5'-"cyclic"\\tname\\n`x` <b> $y \\\\ é
def: "A definition." []
namespace: things
subset: slim
synonym: "another" NARROW layperson []
alt_id: TI:70
relationship: part_of TI:2

[Term]
id: TI:8
name: gone
is_obsolete: true
"""


def test_an_ontology_comes_back_as_it_was_read(workspace, tmp_path):
    (path := tmp_path / "ti.obo").write_text(obo("TI", TISSUES, extra=AWKWARD), encoding="utf-8")
    workspace.load(path)
    read, stored = read_ontology(path), workspace.ontology("ti")
    for table in "terms", "edges", "retired":
        assert_frame_equal(getattr(stored, table), getattr(read, table))
    assert workspace.ontologies().rows() == [("ti", "2024-01-01", 7)]
    query = "MATCH (t:Term {id: $id})-[:PART_OF]->(p:Term) RETURN t.name AS name, p.id AS parent"
    assert workspace.cypher(query, {"id": "TI:7"}).rows() == [(read.terms["name"][6], "TI:2")]
    assert "\t" in read.terms["name"][6]


def test_aligning_twice_or_the_other_way_round_doubles_nothing(world):
    world.align("pr", "ti", "di")
    first = world.links()
    assert triples(first) == set(PLANTED)
    world.align("pr", "ti", "di")
    assert_frame_equal(world.links(), first)
    with pytest.raises(OntolinkError, match="turn round"):
        world.align("ti", "pr", "di")
    world.align("ti", "pr", "di", replace=True)
    assert triples(world.links()) == {(b, a, c) for a, b, c in PLANTED}
    assert sorted(world.links()["score"]) == pytest.approx(sorted(first["score"]))
    assert world.runs().height == 1


def test_a_run_replaces_only_its_own_scope(world):
    world.align("pr", "ti", "di")
    world.align("pr", "ti")
    without_context = triples(world.links().filter(context=""))
    assert without_context
    with pytest.raises(OntolinkError, match=r"other options.*min_score was 20"):
        world.align("glycolysis", "ti", "asthma", min_score=1e6)
    world.align("glycolysis", "ti", "asthma", min_score=1e6, replace=True)
    gone = {("glycolysis", "bronchus", "asthma")}
    assert triples(world.links()) == set(PLANTED) - gone | without_context


def test_links_are_chosen_by_term_and_context(world):
    world.align("pr", "ti", "di")
    assert world.links(context="pneumopathy")["context_name"].to_list() == ["asthma"] * 2
    assert world.links("bronchus").height == 2
    assert world.links("cytolysis").is_empty()
    assert world.links("cytolysis", below=True)["subject_name"].to_list() == ["pyroptosis"]
    assert_frame_equal(world.links(limit=2), world.links().head(2))
    assert world.links()["relevance"].is_sorted(descending=True)


def test_a_new_release_keeps_links_as_stale_unless_their_terms_are_gone(world, tmp_path):
    world.align("pr", "ti", "di")
    assert not world.links()["stale"].any()
    terms = {number: term for number, term in DISEASES.items() if term[0] != "ataxia"}
    obsolete = "[Term]\nid: DI:5\nname: ataxia\nis_obsolete: true\n"
    (path := tmp_path / "new.obo").write_text(obo("DI", terms, "2025-01-01", obsolete))
    assert world.load(path)["outcome"].to_list() == ["replaced"]
    assert world.links().select("context_name", "stale").rows() == [("asthma", True)] * 2
    world.align("pr", "ti", "di")
    assert not world.links()["stale"].any()


def test_removing_an_ontology_removes_its_links(world):
    world.align("pr", "ti", "di")
    world.remove_ontology("DI")
    assert world.ontologies()["name"].to_list() == ["pr", "ti"]
    assert world.links().is_empty()
    assert world.runs().is_empty()
    assert world.count("myelination") == 25


def test_saved_queries(world):
    world.align("pr", "ti", "di")
    best = world.links("bronchus")
    assert world.cypher("term-links", {"term": "bronchus"})["term"].equals(best["subject"])
    within = world.cypher("context-links", {"context": "pneumopathy", "limit": 1})
    assert within.select("subject", "both").rows() == best.select("subject", "both").rows()[:1]
    across = world.cypher("pair-contexts", {"subject": "cerebellum", "object": "myelination"})
    assert across["context_name"].to_list() == ["ataxia"]
    assert len(across["evidence"][0]) == 5
    shared = world.cypher("shared-neighbours", {"first": "pyroptosis", "second": "glycolysis"})
    assert shared["name"].to_list() == ["bronchus"]
    world.store_forecast("ti", pl.DataFrame({"term": ["TI:2", "TI:99"], "probability": [0.5, 0.9]}))
    assert world.cypher("growth").select("name", "probability").rows() == [("thorax", 0.5)]
    with pytest.raises(OntolinkError, match="--param term=TERM"):
        world.cypher("term-links")


def test_cypher_only_reads_unless_asked(world):
    query = "MATCH (t:Term {id: 'TI:5'}) SET t.name = 'changed'"
    with pytest.raises(InputError, match="would change the graph"):
        world.cypher(query)
    with pytest.raises(InputError, match="Cypher"):
        world.cypher("MATCH (t:Term RETURN t")
    node = "MATCH (t:Term {id: 'TI:5'}) RETURN t"
    assert json.loads(world.cypher(node).item())["name"] == "cerebellum"
    if "embedded" in world.path.name:
        with pytest.raises(StoreError, match="cannot keep a change"):
            world.cypher(query, write=True)
    else:
        world.cypher(query, write=True)
        assert json.loads(world.cypher(node).item())["name"] == "changed"


def test_references_and_every_column_of_a_link_come_back(world, tmp_path):
    graph = world._stores.graph
    references = pl.DataFrame([("TI:2", "xref", "MESH:D013909")], REFERENCES, orient="row")
    graph.write_ontology(replace(world.ontology("ti"), references=references, kind="anatomy"))
    stored = world.ontology("ti")
    assert (stored.references.rows(), stored.kind) == (references.rows(), "anatomy")
    assert stored.digest != read_ontology(tmp_path / "ti.obo").digest

    values = {pl.String: "it's", pl.Int64: 3, pl.Float64: 0.25}
    link = {
        n: [values[t.inner]] if t == pl.List else values[t.base_type()] for n, t in LINKS.items()
    }
    full = pl.DataFrame([link | {"subject": "PR:3", "object": "TI:4", "context": "DI:3"}], LINKS)
    plain = full.drop(*CLAIMED).with_columns(context=pl.lit("DI:4"))
    for rows in full, plain:
        graph.swap_links(LINKS.to_frame(), rows)
    assert_frame_equal(graph.links(LinkQuery(), LINKS), pl.concat([full, plain], how="diagonal"))
    query = "MATCH ()-[l:LINKED_TO {context: 'DI:3'}]->() RETURN l.evidence_confidences, l.actor"
    assert world.cypher(query).rows() == [([0.25], "it's")]


@pytest.mark.parametrize("stage", VERSIONS)
def test_a_new_version_of_any_stage_makes_links_stale(embedded, tmp_path, monkeypatch, stage):
    fill(embedded, tmp_path).align("pr", "ti", "di")
    monkeypatch.setitem(VERSIONS, stage, VERSIONS[stage] + 1)
    assert embedded.links()["stale"].all()
    embedded.align("pr", "ti", "di")
    assert embedded.runs()["state"].to_list() == ["current"]
