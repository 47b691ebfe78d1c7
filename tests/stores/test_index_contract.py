"""What every document index must do. Each test runs on SQLite and on real Elasticsearch."""

import itertools

import numpy as np
import pytest
from msgspec.structs import replace
from polars.testing import assert_frame_equal

from ontolink import InputError, OntolinkError
from ontolink.compute.workers import HERE
from ontolink.corpus.document import Document, Given
from ontolink.corpus.identity.versions import Entry, Version
from ontolink.operations.shared.annotator import Annotator
from ontolink.options import Filters
from tests.world import documents, fill, write_documents, write_ontologies


def outcomes(counts):
    return {outcome: n for outcome, _, n in counts.rows() if n}


def test_counts_are_of_documents_and_closed_over_the_hierarchy(workspace, tmp_path):
    workspace.load(write_ontologies(tmp_path))
    texts = ["Pyroptosis, pyroptosis and ferroptosis in asthma.", "Cytolysis.", "Only ataxia."]
    rows = [
        {"id": f"d{n}", "text": t, "year": 2000 + n, "source": "ab"[n % 2]}
        for n, t in enumerate(texts)
    ]
    workspace.index(
        write_documents(tmp_path / "d.jsonl", [*rows, {"id": "x", "text": "Cytolysis."}])
    )
    assert workspace.count() == 4
    assert workspace.count("cytolysis") == 3
    assert workspace.count("cytolysis", "ferroptosis", context="pneumopathy") == 1
    assert workspace.count("cytolysis", years="-2000") == 1
    assert workspace.count("cytolysis", years=(2001, 2005), sources="b") == 1
    with pytest.raises(OntolinkError, match="There are: a, b"):
        workspace.count(sources="c")


def test_the_snapshot_counts_what_the_index_counts(world):
    stores = world._stores
    snapshot = world.reader().snapshot
    triples = np.array(list(itertools.product(*snapshot.vocabulary.extents.values())))
    for filters in Filters(), Filters(years=(2005, 2012), sources="odd"):
        expected = [len(snapshot.documents(tuple(terms), filters)) for terms in triples]
        assert stores.index.count(triples, snapshot.vocabulary, filters).tolist() == expected
        assert any(expected)


def test_the_order_of_commands_changes_nothing(workspace, embedded, tmp_path):
    first, *others = write_ontologies(tmp_path)
    late = type(workspace)(tmp_path / "late", connections=workspace._stores.connections)
    with late:
        late.index(write_documents(tmp_path / "backward.jsonl", documents()[::-1]))
        late.load(others)
        late.load(first)
        for each in late, fill(embedded, tmp_path):
            each.align("pr", "ti", "di", all=True)
        assert_frame_equal(late.links(), embedded.links(), check_exact=True)


def test_a_change_of_recognizer_or_phrases_is_followed(world, monkeypatch):
    world.align("pr", "ti", "di")
    monkeypatch.setattr("ontolink.recognize.VERSION", 0)
    assert "904 will be annotated again" in world.status().filter(item="documents")["note"][0]
    assert world.links()["stale"].all()
    assert world.count("porphyria") == 4
    assert world.status().filter(item="documents")["note"][0] == ""
    (world.path / "phrases.tsv").write_text("block\tporphyria\nadd\tthese patients\tTI:6\n")
    assert (world.count("DI:6"), world.count("duodenum")) == (0, 904)
    assert world.matches(1).filter(ontology="ti")["phrase"].to_list() == ["these patients"]


def test_indexing_again_changes_only_what_changed(world, tmp_path):
    world.align("pr", "ti", "di")
    assert outcomes(world.index(tmp_path / "documents.jsonl")) == {"unchanged": 904}
    assert not world.links()["stale"].any()
    update = [
        {"id": "PMID:1", "text": "Now porphyria. " * 60},
        {"id": "PMID:9000", "text": "Porphyria."},
    ]
    counts = world.index(write_documents(tmp_path / "update.jsonl", update))
    assert outcomes(counts) == {"added": 1, "replaced": 1}
    assert (world.count(), world.count("porphyria")) == (905, 6)
    assert world.links()["stale"].all()


@pytest.mark.parametrize("step", [1, -1])
def test_one_paper_from_several_exports_is_one_document(workspace, tmp_path, step):
    workspace.load(write_ontologies(tmp_path))
    title = "Pyroptosis: a review"
    exports = [
        {"title": "PYROPTOSIS - A REVIEW.", "year": 2020, "text": "On asthma."},
        {"doi": "https://doi.org/10.1000/ABC", "title": title, "year": 2020, "text": "On asthma."},
        {"pmid": 7, "doi": "10.1000/abc", "pmcid": "PMC9", "title": title, "year": 2020},
        {"pmid": 8, "title": title, "year": 2021, "text": "Another paper, on asthma."},
    ]
    for number, export in list(enumerate(exports))[::step]:
        workspace.index(write_documents(tmp_path / f"{number}.jsonl", [export]))
    assert workspace.count() == 2
    evidence = workspace.explain("pyroptosis", "asthma").link["evidence"][0]
    assert sorted(evidence) == ["PMID:7", "PMID:8"]
    assert workspace.origins()["documents"].to_list() == [1] * 4


def test_a_document_stays_until_its_last_origin_is_removed(world, tmp_path):
    (tmp_path / "more").mkdir()
    some = write_documents(tmp_path / "more" / "some.jsonl", documents()[-10:])
    world.index(some)
    assert world.remove_documents(tmp_path / "documents.jsonl") == 894
    assert (world.count(), world.count("porphyria")) == (10, 4)
    assert world.remove_documents(tmp_path / "more") == 10
    assert world.count() == 0
    with pytest.raises(OntolinkError, match="no document came from"):
        world.remove_documents(some)


def test_a_deletion_deletes_and_keywords_count_only_on_request(workspace, tmp_path):
    workspace.load(write_ontologies(tmp_path))
    rows = [{"id": f"PMID:{n}", "text": "Asthma.", "mesh": ["Ataxia"]} for n in (1, 2)]
    path = write_documents(tmp_path / "d.jsonl", rows)
    workspace.index(path)
    assert workspace.count("ataxia") == 0
    workspace.index(path, keywords=True)
    (update := tmp_path / "update.xml").write_text(
        "<PubmedArticleSet><DeleteCitation><PMID>1</PMID></DeleteCitation></PubmedArticleSet>"
    )
    assert outcomes(workspace.index(update)) == {"deleted": 1}
    assert workspace.count("ataxia", "asthma") == 1


def test_a_bad_file_costs_neither_the_others_nor_what_is_stored(world, tmp_path):
    (bad := tmp_path / "bad.xml").write_text("<PubmedArticleSet><PubmedArticle><Medl")
    good = write_documents(tmp_path / "good.jsonl", [{"id": "new", "text": "Porphyria."}])
    with pytest.raises(InputError, match=r"bad\.xml"):
        world.index(bad, good)
    assert (world.count(), world.count("porphyria")) == (905, 5)


def test_versions_come_back_and_a_withdrawn_document_is_kept_but_not_counted(world):
    full = Document("PMID:9000", "", "Asthma.", full_text=True, revised="2020", source="new")
    full = replace(full, given=(Given(1, 0, 6, "DI:3"),))
    entries = [
        Entry(full, (Version("a"), Version("b", Document("PMID:9000", "Asthma")))),
        Entry(Document("PMID:9001", "Asthma"), (Version("b"), Version("c", withdrawn="retracted"))),
    ]
    Annotator(world._stores, HERE).store(entries)
    found = world._stores.index.find(["PMID:9000", "PMID:9001"])
    assert sorted(found, key=lambda entry: entry.document.id) == entries
    assert (world.count(), world.count("asthma"), len(world.reader().snapshot)) == (905, 301, 905)
    assert world.origins().rows()[1:] == [("a", 1), ("b", 1), ("c", 0)]
    assert world.sources()["source"].to_list() == ["even", "new", "odd"]
