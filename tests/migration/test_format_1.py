"""What a release stored opens whole, and what its docs showed still works."""

import itertools
import json
import os
import runpy
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import msgspec
import pytest
import typer

from ontolink import StoreError, recognize
from ontolink.cli import app
from ontolink.links.run import VERSIONS
from ontolink.stores import identity
from tests.migration.conftest import saved
from tests.world import write_documents

FIRST_VERSIONS = {"recognition": 1, "selection": 1, "ranking": 1}


@pytest.fixture(autouse=True)
def the_stages_of_that_release(monkeypatch):
    """Later versions would rightly make its mentions outdated and its runs stale."""
    monkeypatch.setattr(recognize, "VERSION", 1)
    monkeypatch.setattr("ontolink.links.run.VERSIONS", FIRST_VERSIONS)


def check_whole(workspace, before):
    entries = workspace._stores.index.entries()
    links = workspace.links().select(*before["links"][0])
    now = {
        "documents": sorted([*msgspec.structs.astuple(e.document)[:7], e.origins] for e in entries),
        "ontologies": {n: workspace.ontology(n).digest for n in workspace.ontologies()["name"]},
        "origins": workspace.origins().rows(),
        "runs": workspace.runs().sort("run").drop("command").rows(),
        "links": links.to_dicts(),
        "growth": workspace.cypher("growth").rows(),
    }
    before = json.loads(json.dumps(before).replace("repeat the command", "run `ontolink refresh`"))
    for part, content in json.loads(json.dumps(now)).items():
        assert content == before[part], part
    assert set(links["stale"]) == {True, False}
    assert workspace.status().filter(item="documents")["note"][0] == ""
    counts = ["object", "both", "subject_only", "object_only", "neither"]
    related = workspace.related("pyroptosis", to="ti", context="asthma").select(counts)
    assert set(related.rows()) == {tuple(map(row.get, counts)) for row in before["related"]}
    kinds = workspace.cypher("MATCH ()-[l:LINKED_TO]->() RETURN DISTINCT l.kind")
    assert kinds.item() == "dependent"


def test_everything_is_there_and_what_was_current_still_is(released):
    with released.open() as workspace:
        check_whole(workspace, released.contents)
        assert sorted(workspace.runs()["command"]) == [
            "align pr ti",
            "align pr ti --context di --years 2001-9999 --min-score 10.0",
        ]


def test_each_store_says_that_it_is_newer_which_the_release_refuses(released):
    with released.open() as workspace:
        workspace.status()
        stores = workspace._stores
        formats = [open(stores.path).format for open in (stores.open_graph, stores.open_index)]
    assert [identity.read(released.path)[1], *formats] == [2, 2, 2]


def test_work_goes_on_after_it(released, tmp_path):
    with released.open() as workspace:
        workspace.align("pr", "ti", "di", years="2001-", min_score=10)  # with no --replace
        assert workspace.runs().height == 2
        update = [{"id": "PMID:2", "text": "Emphysema and ataxia, at much greater length. " * 20}]
        workspace.index(write_documents(tmp_path / "update.jsonl", update))
        assert workspace.count("emphysema", "ataxia") == 1
        # A migrated document keeps its one text for all of its origins.
        assert workspace.remove_documents("/study/second.jsonl") == 1
        assert (workspace.count(), workspace.count("emphysema")) == (904, 301)
        assert workspace.remove_documents("/study/first.jsonl") == 903
        assert workspace.count() == 1


def test_a_later_recognizer_annotates_it_again(released, monkeypatch):
    monkeypatch.setattr(recognize, "VERSION", VERSIONS["recognition"] + 1)
    with released.open() as workspace:
        assert "905 will be annotated" in workspace.status().filter(item="documents")["note"][0]
        assert workspace.count("asthma") == 300
        assert workspace.links()["stale"].all()


def test_a_migration_survives_a_kill_before_each_of_its_writes(released):
    env = os.environ | (released.servers.env if released.servers else {})
    for fatal in itertools.count(1):
        command = [sys.executable, Path(__file__).with_name("dying.py"), str(fatal), "status"]
        done = subprocess.run(
            [*command, "--workspace", released.path], env=env, capture_output=True
        )
        with released.open() as workspace:
            check_whole(workspace, released.contents)
        if done.returncode != -signal.SIGKILL:
            break
        released.restore()
    assert (done.returncode, fatal > 10) == (0, True), done.stderr


def test_a_reader_answers_from_a_copy_and_leaves_the_files(released_files):
    before = {path: path.read_bytes() for path in released_files.path.iterdir()}
    with released_files.open(read_only=True) as workspace:
        check_whole(workspace, released_files.contents)
    assert {path: path.read_bytes() for path in before} == before


def test_a_reader_says_how_servers_are_migrated(released_on_servers):
    with released_on_servers.open(read_only=True) as workspace:
        for read in workspace.ontologies, workspace.origins:
            with pytest.raises(StoreError, match=r"format 1\. Run `ontolink status`"):
                read()


def test_every_flag_and_keyword_remains():
    interface, commands = saved("interface"), typer.main.get_command(app).commands
    for name, flags in interface["flags"].items():
        assert set(flags) <= {flag for each in commands[name].params for flag in each.opts}, name
    reference = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "reference.py"))
    methods = {name: signature for name, signature, _ in reference["signatures"]()}
    for name, keywords in interface["keywords"].items():
        assert set(keywords) <= set(methods[name].parameters), name


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("ontolink", "Workspace OntolinkError InputError TermError StoreError"),
        ("ontolink.corpus", "read_documents"),
        ("ontolink.forecast", "Paper backtest forecast read_series"),
        ("ontolink.ogm", "Term connect"),
        ("ontolink.ontology", "read_ontology"),
        ("ontolink.output.comparison_figure", "plot_comparison"),
        ("ontolink.output.trend_plot", "plot_trend"),
        ("ontolink.recognize", "annotate"),
        ("ontolink.servers", "up down"),
    ],
)
def test_every_import_remains(module, names):
    assert all(callable(getattr(import_module(module), name)) for name in names.split())
