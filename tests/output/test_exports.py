"""Each export, read back by the reader that its users have."""

import csv
import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote

import networkx as nx
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pyoxigraph
import pytest
from polars.testing import assert_frame_equal
from rdflib import PROV, RDF, RDFS, Graph, Namespace, URIRef

from ontolink.errors import OntolinkError
from ontolink.links.schema import CLAIMED, LINKS
from ontolink.operations import export as exporting
from ontolink.output.addresses import document_url, term_iri
from ontolink.output.exports import WRITERS, Contents
from ontolink.output.exports.biolink import SLOTS
from tests.output.odd_world import CONTEXT, FORMULA, PLANTED, QUOTED, SCRIPT, TERMS
from tests.world import write_documents

BIOLINK, ONTOLINK = Namespace("https://w3id.org/biolink/vocab/"), Namespace("urn:ontolink:")
ENDS = "subject", "object", "context"


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(exporting, "BATCH_LINKS", 2)


def keyed(rows):
    """By triple, without the empty values, which formats leave out in their own ways."""
    rows = [{name: v for name, v in row.items() if v not in (None, "")} for row in rows]
    found = {tuple(row.get(end, "") for end in ENDS): row for row in rows}
    assert len(found) == len(rows)
    return found


def typed(row, schema):
    """The columns of `links`, from text."""
    readers = {pl.Int64: int, pl.Float64: float, pl.Boolean: json.loads, pl.String: str}

    def read(text, kind):
        if kind == pl.List:
            return [read(item, kind.inner) for item in text.split("|")]
        return readers[kind](text)

    return {name: read(row[name], kind) for name, kind in schema.items() if row.get(name)}


def check_provenance(text, workspace):
    provenance = json.loads(text)
    [run] = provenance["runs"]
    assert provenance["links"] == 4
    assert run["id"] == workspace.links()["run"][0]
    assert run["command"] == "ontolink align go uberon --context doid --kind dependent"
    assert run["ontologies"] == dict.fromkeys(["go", "uberon", "doid"], "2024-01-01")
    assert (run["documents"], run["options"]["min_score"], run["stale"]) == (700, 20, False)


def test_the_world_has_one_pair_in_two_contexts_and_its_odd_names(odd):
    links = odd.links()
    assert {row[:3]: row[3] for row in links.select(*ENDS, "both").rows()} == PLANTED
    names = {name for end in ENDS for name in links[f"{end}_name"]}
    assert names >= {SCRIPT, FORMULA, QUOTED, CONTEXT}


@pytest.mark.parametrize(
    ("name", "separator"), [("links.tsv", "\t"), ("links.csv", ","), ("links.csv.gz", ",")]
)
def test_tables_by_pandas(odd, tmp_path, name, separator):
    assert odd.export(output=tmp_path / name) == 4
    table = pd.read_csv(tmp_path / name, sep=separator, dtype=str, keep_default_na=False)
    names = [f"{end}_name" for end in ENDS]
    assert not any(cell[0] in "=+-@" for cell in table[names].to_numpy().ravel())
    table[names] = table[names].replace(r"^'(?=[=+\-@])", "", regex=True)
    links = odd.links()
    assert list(table) == links.columns
    assert keyed(typed(r, links.schema) for r in table.to_dict("records")) == keyed(
        links.to_dicts()
    )
    check_provenance((tmp_path / f"{name}.provenance.json").read_text(), odd)


def test_parquet_by_pyarrow(odd, tmp_path):
    odd.export(output=tmp_path / "links.parquet")
    assert keyed(pq.read_table(tmp_path / "links.parquet").to_pylist()) == keyed(
        odd.links().to_dicts()
    )
    check_provenance(pq.read_metadata(tmp_path / "links.parquet").metadata[b"ontolink"], odd)


def test_graphml_by_networkx(odd, tmp_path):
    odd.export(output=tmp_path / "links.graphml")
    graph = nx.read_graphml(tmp_path / "links.graphml")
    assert graph.number_of_edges("GO:0000001", "UBERON:0000001") == 2
    assert all({one, two} == {e["subject"], e["object"]} for one, two, e in graph.edges(data=True))
    lists = {name: kind for name, kind in LINKS.items() if kind == pl.List}
    edges = [edge | typed(edge, lists) for *_, edge in graph.edges(data=True)]
    assert keyed(edges) == keyed(odd.links().to_dicts())
    assert dict(graph.nodes(data="name")) == {id: TERMS[id][0] for t in PLANTED for id in t[:2]}
    check_provenance(graph.graph["provenance"], odd)


def test_rdf_by_rdflib(odd, tmp_path):
    odd.export(output=tmp_path / "links.ttl")
    graph, links, rows = Graph().parse(tmp_path / "links.ttl"), odd.links(), []
    assert len(list(pyoxigraph.parse(path=tmp_path / "links.ttl"))) == len(graph)
    obo_id = URIRef("http://www.geneontology.org/formats/oboInOwl#id")
    for link in graph.subjects(RDF.type, BIOLINK.Association):
        slots = {c: BIOLINK[SLOTS[c]] if c in SLOTS else ONTOLINK[c] for c in links.columns}
        values = {name: graph.value(link, slot) for name, slot in slots.items()}
        row = {name: value.toPython() for name, value in values.items() if value is not None}
        for end, slot in zip(ENDS, [RDF.subject, RDF.object, ONTOLINK.context], strict=True):
            term = graph.value(link, slot)
            row[end] = str(graph.value(term, obo_id))
            row[f"{end}_name"] = str(graph.value(term, RDFS.label))
        for name in "evidence", "evidence_claims", "evidence_confidences":
            row[name] = [item.toPython() for item in graph.items(values[name])]
        run = graph.value(link, PROV.wasGeneratedBy)
        assert (run, RDF.type, PROV.Activity) in graph
        rows.append(row | {"run": str(run).removeprefix("urn:ontolink:run:")})
        pages = {str(page) for page in graph.objects(link, BIOLINK.publications)}
        assert pages == set(map(document_url, row["evidence"]))
        assert graph.value(link, BIOLINK.disease_context_qualifier) == term
    assert keyed(rows) == keyed(links.to_dicts())
    check_provenance(graph.value(ONTOLINK.export, ONTOLINK.provenance), odd)


def check_kgx(nodes, edges, links):
    def name(id):
        return unquote(nodes[id].get("encoded_name") or "") or nodes[id]["name"]

    rows = []
    for edge in edges:
        assert edge["predicate"] == "biolink:occurs_together_in_literature_with"
        assert edge["disease_context_qualifier"] == edge["context"]
        row = edge | {column: edge[slot] for column, slot in SLOTS.items()}
        row |= {f"{end}_name": name(edge[end]) for end in ENDS} | {"evidence": edge["publications"]}
        rows.append(typed(row, links.schema))
    assert keyed(rows) == keyed(links.to_dicts())


def test_kgx_as_plain_tables(odd, tmp_path):
    odd.export(output=tmp_path / "kgx", format="kgx")
    options = {"sep": "\t", "dtype": str, "keep_default_na": False, "quoting": csv.QUOTE_NONE}
    nodes, edges = (
        pd.read_csv(tmp_path / "kgx" / f"{n}.tsv", **options) for n in ("nodes", "edges")
    )
    check_kgx(nodes.set_index("id").to_dict("index"), edges.to_dict("records"), odd.links())
    assert not any(cell.startswith(tuple('=+-@"')) for cell in nodes.to_numpy().ravel())
    kinds = "BiologicalProcess", "AnatomicalEntity", "Disease"
    assert set(nodes["category"]) == {f"biolink:{kind}" for kind in kinds}
    check_provenance((tmp_path / "kgx" / "provenance.json").read_text(), odd)


def read_by_kgx(folder):
    """The nodes and edges, once its validator has found no error."""
    python = os.environ.get("ONTOLINK_TEST_KGX") or (find_spec("kgx") and sys.executable)
    if not python:
        pytest.skip("run scripts/test, or set ONTOLINK_TEST_KGX to a Python that has kgx")
    command = [python, Path(__file__).with_name("read_kgx.py"), folder]
    assert json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout) == {}
    return (
        [
            {
                name: "|".join(v) if isinstance(v, list) else v
                for name, v in json.loads(line).items()
            }
            for line in (folder / f"read_{kind}.jsonl").read_bytes().splitlines()
        ]
        for kind in ("nodes", "edges")
    )


def test_kgx_by_kgx(odd, tmp_path):
    odd.export(output=tmp_path / "kgx", format="kgx")
    nodes, edges = read_by_kgx(tmp_path / "kgx")
    # It sorts the lists that it knows.
    links = odd.links().with_columns(pl.col("evidence").list.sort())
    check_kgx({node["id"]: node for node in nodes}, edges, links)


def test_signed_links_start_at_their_actor_and_are_marked_as_mined(claimed, tmp_path):
    claimed.export(output=tmp_path / "kgx", format="kgx")
    claimed.export(output=tmp_path / "links.ttl")
    edges = {
        (edge["subject"], edge["object"]): edge for edge in [*read_by_kgx(tmp_path / "kgx")][1]
    }
    slots = "predicate", "qualified_predicate", "object_direction_qualifier", "agent_type"
    mined, treats = "text_mining_agent", "biolink:treats_or_applied_or_studied_to_treat"
    together = "biolink:occurs_together_in_literature_with"
    assert {ends: tuple(map(edge.get, slots)) for ends, edge in edges.items()} == {
        ("CHEBI:2", "HP:2"): (treats, None, None, mined),
        ("CHEBI:2", "HP:3"): ("biolink:causes", None, None, mined),
        ("CHEBI:4", "HP:5"): ("biolink:causes", None, None, mined),
        ("CHEBI:5", "GO:2"): ("biolink:affects", "biolink:causes", "decreased", mined),
        ("CHEBI:2", "HP:4"): (together, None, None, "data_analysis_pipeline"),
    }
    turned, stored = edges["CHEBI:5", "GO:2"], claimed.links("apoptosis").row(0, named=True)
    assert (stored["actor"], turned["actor"]) == ("object", "subject")
    assert turned["supporting_text"] == stored["quote"]
    graph = Graph().parse(tmp_path / "links.ttl")
    link = graph.value(None, RDF.predicate, BIOLINK.affects)
    assert str(graph.value(link, RDF.subject)) == term_iri("CHEBI:5")
    assert graph.value(link, BIOLINK.qualified_predicate) == BIOLINK.causes
    assert str(graph.value(link, BIOLINK.object_direction_qualifier)) == "decreased"


def test_characteristic_links_and_those_without_claims_are_not_negated(odd, tmp_path):
    links = odd.links().with_columns(
        *(pl.lit(None, kind).alias(name) for name, kind in CLAIMED.items()),
        direction=pl.lit("negative"),
        kind=pl.Series(["characteristic", "both", "dependent", None]),
    )
    for format, write in WRITERS.items():
        write(Contents([links], odd.reader().vocabulary, {"runs": []}), tmp_path / format)
    edges = pl.read_csv(tmp_path / "kgx" / "edges.tsv", separator="\t", quote_char=None)
    assert edges["negated"].to_list() == [None, None, True, True]
    graph = Graph().parse(tmp_path / "rdf", format="turtle")
    assert len(list(graph.subjects(BIOLINK.negated))) == 2


@pytest.mark.parametrize("batch", [1, 3, 1000])
@pytest.mark.parametrize(
    "selection",
    [
        {},
        {"term": "cerebellum"},
        {"term": "GO:0000001", "context": "ataxia"},
        {"term": "bioprocess", "below": True, "context": "doid"},
        {"specific": True},
    ],
)
def test_any_size_of_batch_gives_the_rows_of_links(odd, tmp_path, monkeypatch, batch, selection):
    monkeypatch.setattr(exporting, "BATCH_LINKS", batch)
    assert odd.export(output=tmp_path / "links.parquet", **selection) > 0
    exported = pl.read_parquet(tmp_path / "links.parquet")
    assert_frame_equal(exported, odd.links(**selection), check_row_order=False)


def test_links_with_no_context_no_support_or_odd_evidence(own, tmp_path):
    odd_id = '=my <notes> "1"'
    text = "We saw glycolysis in the bronchus."
    own.index(write_documents(tmp_path / "one.jsonl", [{"id": odd_id, "text": text}]))
    own.align("go", "uberon", all=True, min_score=-1000, min_documents=1)
    links = own.links()
    negative = links.filter(direction="negative").height
    assert negative and odd_id in links["evidence"].explode()
    for format in WRITERS:
        assert own.export(output=tmp_path / format, format=format) == links.height
    graph = Graph().parse(tmp_path / "rdf", format="turtle")
    assert len(list(graph.subjects(RDF.type, BIOLINK.Association))) == links.height
    assert len(list(graph.subjects(BIOLINK.negated))) == negative
    assert len(list(graph.subjects(ONTOLINK.context))) == 4
    assert odd_id in map(str, graph.objects(None, RDF.first))
    edges = pl.read_csv(tmp_path / "kgx" / "edges.tsv", separator="\t", quote_char=None)
    assert edges["id"].n_unique() == links.height
    assert (edges["negated"].count(), edges["context"].count()) == (negative, 4)
    stale = [edge["stale"] for *_, edge in nx.read_graphml(tmp_path / "graphml").edges(data=True)]
    assert (len(stale), sum(stale)) == (links.height, 4)


def test_no_links_give_files_that_can_be_read_and_a_reason(odd, tmp_path, caplog):
    for format in WRITERS:
        assert odd.export(context="porphyria", output=tmp_path / format, format=format) == 0
    assert "No links." in caplog.text
    assert list(pd.read_csv(tmp_path / "csv")) == odd.links().columns
    assert pq.read_table(tmp_path / "parquet").num_rows == 0
    assert len(nx.read_graphml(tmp_path / "graphml")) == 0
    assert len(Graph().parse(tmp_path / "rdf", format="turtle")) == 1


def test_the_command_warns_of_stale_links(stale, cli, tmp_path):
    done = cli("export", "--workspace", stale.path, "--format", "TSV", "--output", "links.txt")
    assert "stale" in done.stderr and "Wrote 4 links to links.txt" in done.stderr
    assert pd.read_csv(tmp_path / "links.txt", sep="\t")["stale"].all()


@pytest.mark.parametrize(
    ("name", "format", "problem"),
    [
        ("links.txt", None, "give --format"),
        ("links.tsv", "csv", "the name says tsv"),
        ("links.tsv", "kgx", "KGX is a folder"),
        ("links.owl", "rdf", "Turtle"),
        ("absent/links.tsv", None, "folder does not exist"),
        ("", "csv", "it is a folder"),
    ],
)
def test_refusals_write_nothing(odd, tmp_path, name, format, problem):
    with pytest.raises(OntolinkError, match=problem):
        odd.export(output=tmp_path / name, format=format)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("id", "iri"),
    [
        ("GO:0007049", "http://purl.obolibrary.org/obo/GO_0007049"),
        ("EFO:0000270", "http://www.ebi.ac.uk/efo/EFO_0000270"),
        ("http://example.org/a b#<c>", "http://example.org/a%20b#%3Cc%3E"),
        ("heart valve", "urn:ontolink:term:heart%20valve"),
    ],
)
def test_term_iris(id, iri):
    assert term_iri(id) == iri


def test_only_known_kinds_of_document_get_an_address():
    assert document_url('DOI:10.1/a"<b>') == "https://doi.org/10.1/a%22%3Cb%3E"
    assert document_url("javascript:alert(1)") is document_url("PMID:1/../2") is None
