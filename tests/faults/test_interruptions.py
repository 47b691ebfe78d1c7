"""After any interruption the workspace opens, and repeating the command gives the undisturbed
result. ONTOLINK_FAULT_ROUNDS sets how often each command is killed."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ontolink import Workspace
from ontolink.stores import identity
from ontolink.stores.connections import Connections
from tests.world import DISEASES, documents, obo, wipe, write_documents, write_ontologies

ROUNDS = int(os.environ.get("ONTOLINK_FAULT_ROUNDS", 1))
STEPS = [
    "load pr.obo ti.obo di.obo",
    "index first.jsonl",
    "align pr ti --context di",
    "index update.jsonl",
    "load release.obo",
    "align pr ti --context di --all --min-score 0 --replace",
    "remove --origin first.jsonl",
]


class Trial:
    """The steps, on one kind of store."""

    def __init__(self, folder, servers):
        self.folder, self.servers = folder, servers
        write_ontologies(folder)
        write_documents(folder / "first.jsonl", documents())
        changed = [each | {"text": each["text"] + " Glycolysis."} for each in documents()[::3]]
        write_documents(folder / "update.jsonl", changed)
        release = DISEASES | {7: ("patients", [1])}
        (folder / "release.obo").write_text(obo("DI", release, "2025-01-01"))
        self.reset()
        self.seconds, self.expected = [], [self.contents()]
        for step in STEPS:
            self.seconds.append(self.finish(step))
            self.expected.append(self.contents())

    def reset(self):
        shutil.rmtree(self.folder / ".ontolink", ignore_errors=True)
        identity.create(self.folder / ".ontolink")
        if self.servers:
            wipe(self.servers.connections)

    def open(self):
        connections = self.servers.connections if self.servers else Connections()
        return Workspace(self.folder / ".ontolink", connections=connections)

    def start(self, step):
        process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("driver.py"), *step.split()],
            cwd=self.folder,
            env=os.environ | (self.servers.env if self.servers else {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        assert process.stdout.readline() == "ready\n"
        return process

    def finish(self, step):
        process, started = self.start(step), time.monotonic()
        errors = process.communicate()[1]
        # A removal that was killed only after its work has nothing left to remove.
        assert process.returncode == 0 or "no document came from" in errors, errors
        return time.monotonic() - started

    def contents(self):
        with self.open() as workspace:
            index = workspace._stores.index
            return {
                "ontologies": [
                    workspace.ontology(n).digest for n in workspace.ontologies()["name"]
                ],
                "documents": sorted(index.entries(), key=lambda entry: entry.document.id),
                "mentions": sorted(
                    (*row[:4], *row[5:])
                    for rows in index.rows(list(index.state().batches))
                    for row in rows
                ),
                "runs": workspace.runs().drop("started").sort("run").rows(),
                "links": self.links(workspace),
            }

    def links(self, workspace):
        parts = workspace.links().drop("stale").partition_by("context", as_dict=True)
        return {context: rows.rows() for context, rows in parts.items()}

    def check_and_repeat(self, number):
        before, after = self.expected[number : number + 2]
        with self.open() as workspace:
            assert workspace.status().height
            if STEPS[number].startswith("align"):
                now = self.links(workspace)
                for context in {*before["links"], *after["links"]}:
                    assert now.get(context) in (
                        each["links"].get(context) for each in (before, after)
                    )
                if now not in (before["links"], after["links"]):
                    assert workspace.runs()["state"].str.contains("unfinished").any()
        self.finish(STEPS[number])
        assert self.contents() == after


@pytest.fixture(scope="module")
def on_both(tmp_path_factory, servers):
    yield Trial(tmp_path_factory.mktemp("faults"), servers)
    wipe(servers.connections)


@pytest.fixture(scope="module")
def on_files(tmp_path_factory):
    return Trial(tmp_path_factory.mktemp("faults"), None)


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("stores", ["on_files", "on_both"])
def test_a_killed_command_is_finished_by_repeating_it(request, stores, seed):
    trial, rng = request.getfixturevalue(stores), random.Random(seed)
    trial.reset()
    for number, step in enumerate(STEPS):
        process = trial.start(step)
        time.sleep(rng.uniform(0, 0.9) * trial.seconds[number])
        process.kill()
        process.communicate()
        trial.check_and_repeat(number)


@pytest.mark.parametrize(
    ("server", "stopped_in"),
    [("elasticsearch", 1), ("neo4j", 5), *[("elasticsearch", 4), ("neo4j", 4)] * (ROUNDS > 1)],
)
def test_a_server_that_dies_during_a_write_loses_nothing(on_both, server, stopped_in):
    on_both.reset()
    for step in STEPS[:stopped_in]:
        on_both.finish(step)
    process = on_both.start(STEPS[stopped_in])
    with on_both.open() as workspace:
        stores = workspace._stores
        marks = {
            "elasticsearch": stores.index.state,
            "neo4j": lambda: (stores.graph.runs(), stores.graph.ontologies()),
        }
        untouched = marks[server]()
        while marks[server]() == untouched and process.poll() is None:
            time.sleep(0.005)
    process.send_signal(signal.SIGSTOP)  # so that it cannot finish while the server goes down
    with on_both.servers.killed(server):
        process.send_signal(signal.SIGCONT)
        errors = process.communicate()[1]
    assert process.returncode == 1
    assert "cannot be reached" in errors
    assert "Traceback" not in errors
    on_both.check_and_repeat(stopped_in)
