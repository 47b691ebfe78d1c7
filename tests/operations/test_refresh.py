"""Which run has which links, when runs are repeated by hand or by `refresh`."""

import itertools
import shutil

import pytest
from msgspec.structs import replace

from ontolink import Workspace
from ontolink.errors import OntolinkError
from ontolink.stores.connections import Connections
from ontolink.stores.sqlite_graph import SqliteGraph
from tests.world import DISEASES, documents, obo, write_documents, write_ontologies

GENERAL = "ferroptosis", "pleura", ""


def fill(workspace, folder):
    """The world, with a pair that is as common outside any disease as in each."""
    texts = [
        f"These patients had {context}. We saw {finding}." + " So it went." * (7 * n % 40)
        for context in ("asthma", "emphysema", "ataxia", "nothing", "little", "less")
        for n, finding in enumerate(["ferroptosis in the pleura"] * 25 + ["nothing"] * 50)
    ]
    more = [
        {"id": f"PMID:{n}", "text": text, "year": 2000 + n % 20, "source": ["even", "odd"][n % 2]}
        for n, text in enumerate(texts, 1000)
    ]
    workspace.load(write_ontologies(folder))
    workspace.index(write_documents(folder / "documents.jsonl", documents() + more))
    return workspace


def make_stale(workspace, folder):
    later = [{"id": "PMID:9000", "text": "Nothing at all.", "source": "late"}]
    workspace.index(write_documents(folder / "later.jsonl", later))


def owners(workspace):
    """The command that made each link. Every link has a run."""
    commands = dict(workspace.runs().select("run", "command").rows())
    rows = workspace.links().select("subject_name", "object_name", "context_name", "run").rows()
    return {row[:3]: commands[row[3]] for row in rows}


def commands(workspace):
    return sorted(workspace.runs()["command"])


def test_general_pairs_give_way_to_a_run_with_no_context(workspace, tmp_path):
    fill(workspace, tmp_path).align("pr", "ti", "di")
    assert owners(workspace)[GENERAL] == "align pr ti --context di"
    workspace.align("pr", "ti", min_score=15)
    both = owners(workspace)
    assert both[GENERAL] == "align pr ti --min-score 15.0"
    workspace.align("pr", "ti", "di")
    assert owners(workspace) == both
    workspace.align("pr", "ti", "di", min_score=1e6, replace=True)
    assert owners(workspace) == {link: run for link, run in both.items() if not link[2]}
    assert len(commands(workspace)) == 2


def test_general_pairs_go_with_their_run(workspace, tmp_path):
    fill(workspace, tmp_path).align("pr", "ti", "di")
    first = owners(workspace)
    workspace.align("pr", "ti", "di")
    assert owners(workspace) == first
    workspace.align("pr", "ti", "di", min_documents=100, replace=True)
    assert owners(workspace) == {GENERAL: "align pr ti --context di --min-documents 100"}
    with pytest.raises(OntolinkError, match="other options"):
        workspace.align("pr", "ti", "di")
    workspace.align("pr", "ti", "di", min_documents=1000, replace=True)
    assert owners(workspace) == {}
    assert commands(workspace) == ["align pr ti --context di --min-documents 1000"]


def test_a_run_in_another_context_leaves_general_pairs_alone(workspace, tmp_path):
    fill(workspace, tmp_path).align("pr", "ti", "asthma")
    workspace.align("pr", "ti", "ataxia", min_score=10)
    assert owners(workspace)[GENERAL] == "align pr ti --context DI:3"
    assert len(commands(workspace)) == 2
    workspace.align("pr", "ti", "di", replace=True)
    assert set(owners(workspace).values()) == {*commands(workspace)} == {"align pr ti --context di"}


def layered(workspace, folder):
    """A wide run, and two later ones that took parts of it."""
    fill(workspace, folder).align("pr", "ti", "di")
    workspace.align("pr", "ti", "asthma", min_documents=25, replace=True)
    workspace.align("pr", "cerebellum", "ataxia", years="2000-2015", replace=True)
    return owners(workspace)


def test_refresh_gives_what_the_user_had(workspace, tmp_path, caplog):
    had = layered(workspace, tmp_path)
    assert len(set(had.values())) == 3
    assert workspace.refresh().is_empty()
    for text in "Nothing.", "Still nothing.":
        workspace.index(write_documents(tmp_path / "more.jsonl", [{"id": "x", "text": text}]))
        assert workspace.links()["stale"].all()
        assert workspace.refresh()["outcome"].to_list() == ["repeated"] * 3
        assert owners(workspace) == had
        assert workspace.runs()["state"].to_list() == ["current"] * 3
    assert "`ontolink refresh` renews them" in caplog.text


def test_a_current_run_is_repeated_only_if_it_would_lose_links(embedded, tmp_path):
    fill(embedded, tmp_path).align("pr", "ti", "pneumopathy")
    make_stale(embedded, tmp_path)
    embedded.align("pr", "ti", "ataxia")
    embedded.align("pr", "ti", "asthma", min_documents=25, replace=True)
    had = owners(embedded)
    assert [c.split()[4] for c in embedded.refresh()["command"]] == ["DI:2", "DI:3"]
    assert owners(embedded) == had


def test_a_run_from_before_kinds_gets_the_default(embedded, tmp_path):
    fill(embedded, tmp_path).align("pr", "ti", "di", kind="dependent")
    [run] = (graph := embedded._stores.graph).runs()
    del run.options["kind"]
    graph.write_run(replace(run, versions={}))
    assert "ontolink refresh" in embedded.status()["note"][-1]
    embedded.refresh()
    assert owners(embedded)[GENERAL] == "align pr ti --context di"


def test_a_run_that_cannot_be_repeated_stops_no_other(embedded, tmp_path, cli):
    make_stale(fill(embedded, tmp_path), tmp_path)
    embedded.align("pr", "ti", "porphyria")
    embedded.align("pr", "ti", "asthma", sources=["late", "odd", "even"])
    embedded.align("pr", "ti", "ataxia")
    embedded.remove_documents(tmp_path / "later.jsonl")
    release = {number: term for number, term in DISEASES.items() if number != 6}
    (tmp_path / "di.obo").write_text(obo("DI", release, "2025-01-01"))
    embedded.load(tmp_path / "di.obo", replace=True)
    done = cli("refresh", "--workspace", embedded.path, fails=True)
    assert all(word in done.stdout for word in ("repeated", "dropped", 'the source "late"'))
    assert sorted(state[:5] for state in embedded.runs()["state"]) == ["curre", "stale"]
    assert embedded.links(context="asthma").height


def test_links_that_a_new_release_moves_out_of_scope_go(embedded, tmp_path):
    fill(embedded, tmp_path).align("pr", "ti", "pneumopathy")
    (tmp_path / "di.obo").write_text(obo("DI", DISEASES | {3: ("asthma", [1])}, "2025-01-01"))
    embedded.load(tmp_path / "di.obo")
    embedded.refresh()
    assert embedded.links(context="asthma").is_empty()
    assert embedded.runs()["state"].to_list() == ["current"]


def test_a_refresh_that_dies_at_any_write_is_finished_by_the_next(embedded, tmp_path, monkeypatch):
    had = layered(embedded, tmp_path)
    make_stale(embedded, tmp_path)
    left = [0]

    def mortal(write):
        def counted(*arguments):
            left[0] -= 1
            if not left[0]:
                raise KeyboardInterrupt
            write(*arguments)

        return counted

    for name in "write_run", "remove_run", "swap_links":
        monkeypatch.setattr(SqliteGraph, name, mortal(getattr(SqliteGraph, name)))
    for writes in itertools.count(1):
        shutil.copytree(embedded.path, folder := tmp_path / str(writes))
        with Workspace(folder, connections=Connections()) as copy:
            left[0] = writes
            try:
                copy.refresh()
                break
            except KeyboardInterrupt:
                copy.refresh()
            assert owners(copy) == had, writes
            assert copy.runs()["state"].to_list() == ["current"] * 3, writes
    assert writes > 15
