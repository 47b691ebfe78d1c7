import logging
from dataclasses import replace

import pytest
from scipy.stats import fisher_exact

from ontolink import OntolinkError, TermError
from ontolink.ontology import read_ontology
from ontolink.ontology.model import REFERENCES
from tests.ontology.samples import HGNC, HUMAN, SSSOM, gene_info
from tests.world import DISEASES, fill, obo, write_documents, write_ontologies


@pytest.fixture
def write(tmp_path):
    def file(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return file


def named(workspace, text):
    reader = workspace.reader()
    return reader.vocabulary.id(reader.names.end(text))


def test_mappings_are_stored_listed_used_and_removed(world, write, caplog):
    caplog.set_level(logging.INFO, "ontolink")
    path = write("di.sssom.tsv", SSSOM)
    assert world.load(path).select("outcome", "mappings").row(0) == ("added", 5)
    assert world.load(path)["outcome"].to_list() == ["unchanged"]
    assert world.status().filter(item="mappings").row(0)[1:] == ("di_mappings", 5, "2024-02-01")
    assert world.ontologies()["name"].to_list() == ["di", "pr", "ti"]
    assert world.count("MSH:D001249") == world.count("asthma") == 300
    assert "MSH:D001249 is taken as asthma (DI:3)." in caplog.text
    for text in "D001249", "https://id.nlm.nih.gov/mesh/D001249", "di:MESH:D001249":
        assert named(world, text) == "DI:3"
    for text in "MESH:D2", "MESH:D3", "ti:MESH:D001249", "di_mappings":
        with pytest.raises(TermError, match=r"not a loaded ontology \(di, pr, ti\)"):
            named(world, text)
    assert world.align("pr", "all", "MESH:D001249")["links"].sum()
    with pytest.raises(OntolinkError, match="di is the name of an ontology"):
        world.load(path, name="di", replace=True)
    world.remove_ontology("di_mappings")
    assert world.links().height and world.status().filter(item="mappings").is_empty()
    with pytest.raises(TermError):
        named(world, "MESH:D001249")


def test_a_mapping_reaches_a_plain_iri_through_the_sets_prefixes(embedded, write, tmp_path):
    own = write("own.csv", "id,name\nhttp://example.org/own#a,purple urine\n")
    embedded.load(write_ontologies(tmp_path), own, write("di.sssom.tsv", SSSOM))
    reader = embedded.reader()
    assert reader.vocabulary.concepts[reader.names.end("purple urine")] == reader.names.end("DI:6")


def test_loading_again_adds_references_and_a_shared_one_lists_the_choices(
    embedded, write, tmp_path
):
    fill(embedded, tmp_path)
    text = obo("DI", DISEASES).replace("is_a: DI:2\n", "is_a: DI:2\nxref: MESH:D8\n")
    path = write("di.obo", text.replace("name: ataxia\n", "name: ataxia\nxref: MESH:D9\n"))
    earlier = replace(read_ontology(path), references=REFERENCES.to_frame())
    embedded.reader().stores.graph.write_ontology(earlier)
    assert embedded.count("ataxia") == 300
    with pytest.raises(TermError, match="load again"):
        embedded.count("MESH:D9")
    assert embedded.load(path)["outcome"].to_list() == ["replaced"]
    assert embedded.count("MESH:D9") == 300
    with pytest.raises(TermError) as raised:
        embedded.count("MESH:D8")
    assert raised.value.candidates == ["asthma (DI:3)", "emphysema (DI:4)"]


def test_a_gene_is_named_by_symbol_alias_or_id(embedded, write):
    pets = write("pets.csv", "id,name,synonyms\nPET:1,Felis catus,cat|KAT9\n")
    embedded.load(write("gene_info", gene_info(*HUMAN)), pets)
    for text in "ZORB1", "zorb1", "p77", "ZB1", "ZORB-1α", "Zorbin 1", "HGNC:11", "ENSG00001":
        assert named(embedded, text) == "NCBIGene:1"
    wanted = {"CAT": "NCBIGene:2", "cat": "PET:1", "Cat": "PET:1", "kat9": "NCBIGene:3"}
    assert {text: named(embedded, text) for text in wanted} == wanted
    with pytest.raises(TermError, match="mean:\n  ZORB1"):
        named(embedded, "ZOBR1")
    with pytest.raises(TermError, match="names 2 terms"):
        named(embedded, "SHARED")
    embedded.load(write("hgnc.txt", HGNC))
    assert (named(embedded, "ZORB1"), named(embedded, "ncbigene:ZORB1")) == (
        "HGNC:11",
        "NCBIGene:1",
    )


def test_genes_are_linked_exported_and_enriched(workspace, write, tmp_path):
    genes = [(9606, n, f"ZORB{n}", f"OLDZ{n}", "-", f"zorbin {n}") for n in range(101, 141)]
    workspace.load(write("gene_info", gene_info(*genes)), write_ontologies(tmp_path))
    diseases = "asthma", "emphysema", "ataxia"
    texts = [f"The ZORB{101 + n} gene is mutated in {diseases[n // 10]}." for n in range(30)] * 20
    texts += ["We saw nothing of any note in the cerebellum."] * 900
    documents = [
        {"id": f"d{n}", "text": f"{text} Case {n}." + " So it went." * (n % 37)}
        for n, text in enumerate(texts)
    ]
    workspace.index(write_documents(tmp_path / "genes.jsonl", documents))
    study = ["ZORB101", "zorb102", "NCBIGene:103", "104", "OLDZ105", "ZORB106", "ZORB140"]
    with pytest.raises(OntolinkError, match="Run `ontolink align ncbigene di`"):
        workspace.enrich(study, to="di")
    workspace.align("ncbigene", "di", min_score=5)
    assert workspace.links("ZORB101")["object_name"].to_list() == ["asthma"]

    best = workspace.enrich(study, to="di").row(0, named=True)
    counts = [best[c] for c in ("study_count", "study_size", "background_count", "background_size")]
    assert (best["term_name"], counts) == ("asthma", [6, 6, 10, 30])
    assert best["p"] == pytest.approx(fisher_exact([[6, 0], [4, 20]]).pvalue)
    # The counts are ids of other genes.
    table = write(
        "table.csv", "entrez,reads\n" + "".join(f"{n},{n + 20}\n" for n in range(101, 107))
    )
    assert workspace.enrich(table, to="di").row(0, named=True) == best

    workspace.export(output=tmp_path / "links.ttl")
    assert "<http://identifiers.org/ncbigene/101>" in (tmp_path / "links.ttl").read_text()
    query = "MATCH (t:Term {name: 'ZORB101'})-[:LINKED_TO]->(d) RETURN d.name"
    assert workspace.cypher(query).rows() == [("asthma",)]


def test_gene_groups_are_enriched_with_no_links(embedded, write):
    embedded.load(write("hgnc.txt", HGNC))
    rows = embedded.enrich(["P00001"], to="hgnc", all=True)
    assert rows.select("term_name", "study_count", "background_count").sort("term_name").rows() == [
        ("Enzymes, odd", 1, 2),
        ("Zorbins", 1, 1),
    ]
