"""Reading never changes a store, and needs no right to."""

import logging
import os
import subprocess
import sys
import threading

import pytest

from ontolink import StoreError, Workspace
from ontolink.links.schema import CLAIMED
from ontolink.operations.count import count
from ontolink.operations.explain import explain
from ontolink.operations.links import links
from ontolink.stores.locks import lock
from tests.world import fill, write_documents

QUESTIONS = [
    "status",
    "status --matches",
    "links",
    "count asthma",
    "related pyroptosis --to ti",
    "explain pyroptosis bronchus --context asthma",
    "compare pr ti asthma ataxia",
    "trend pyroptosis bronchus",
    "cypher term-links --param term=bronchus",
    "export --output {out}/links.tsv",
    "view --output {out}/links.html",
    "align pr ti --output {out}/more.tsv",
]


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def without_rights(workspace, words):
    """Root may write anywhere, unless it gives up that right."""
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*bound, sys.executable, "-m", "ontolink", "--workspace", workspace.path]
    return subprocess.run([*command, *words.split()], capture_output=True, text=True)


@pytest.fixture
def frozen(embedded, tmp_path, monkeypatch):
    """Aligned, then given one more document, so that its caches are out of date too."""
    fill(embedded, tmp_path).align("pr", "ti", "di")
    embedded.index(write_documents(tmp_path / "more.jsonl", [{"id": "new", "text": "Asthma."}]))
    (embedded.path / "phrases.tsv").write_text("block\tasthma\n")
    monkeypatch.setenv("ONTOLINK_CACHE", str(tmp_path / "elsewhere"))
    subprocess.run(["chmod", "-R", "a-w", embedded.path], check=True)
    yield embedded
    subprocess.run(["chmod", "-R", "u+w", embedded.path], check=True)


def test_every_question_is_answered_in_a_read_only_folder(frozen, tmp_path):
    before = files(frozen.path)
    answers = {each: without_rights(frozen, each.format(out=tmp_path)) for each in QUESTIONS}
    for question, done in answers.items():
        assert done.returncode == 0, (question, done.stderr)
        assert done.stdout or "--output" in question
    assert answers["count asthma"].stdout == "301\n"
    assert "905 documents were annotated with other phrases" in answers["count asthma"].stderr
    assert "pyroptosis" in (tmp_path / "links.tsv").read_text()
    assert files(frozen.path) == before


def test_a_change_to_a_read_only_folder_is_refused_in_plain_words(frozen, tmp_path):
    for words in f"index {tmp_path}/more.jsonl", "align pr ti", "remove di":
        done = without_rights(frozen, words)
        assert (done.returncode, "is read-only" in done.stderr) == (1, True), done.stderr


def test_a_read_only_workspace_waits_for_no_lock_and_annotates_nothing(world):
    world.align("pr", "ti", "di")
    (world.path / "phrases.tsv").write_text("block\tasthma\n")
    state = world._stores.index.state()
    with (
        Workspace(world.path, connections=world._stores.connections, read_only=True) as reading,
        lock(world.path, "links"),
        lock(world.path, "documents"),
    ):
        rows, [note] = reading.reader().ask(count, "asthma")
        assert (rows, note.level) == (300, logging.WARNING)
        assert reading.related("pyroptosis", to="ti", context="asthma")["both"].max() >= 30
        assert reading.export(output=world.path.parent / "links.tsv") == 3
        with pytest.raises(StoreError, match="read-only"):
            reading.cypher("MATCH (t:Term) DETACH DELETE t", write=True)
    assert world._stores.index.state() == state
    assert world.count("DI:3") == 0


def test_mentions_of_other_ontologies_are_never_read_as_these(embedded, tmp_path):
    fill(embedded, tmp_path)._stores.graph.remove_ontology("di")  # as if killed just after this
    with pytest.raises(StoreError, match="have not all been annotated"):
        Workspace(embedded.path, read_only=True).related("pyroptosis", to="ti")
    assert embedded.count("myelination") == 25


def test_a_reader_keeps_to_its_snapshot(world, tmp_path):
    reader = world.reader()
    before = reader.ask(explain, "myelination", "cerebellum").rows
    changed = before.sentences["document"][0]
    longer = "Much longer, but with cerebellum before myelination. " * 20
    update = [{"id": changed, "text": longer}, {"id": "PMID:9000", "text": "Myelination."}]
    world.index(write_documents(tmp_path / "update.jsonl", update))
    assert (world.related("myelination", to="ti").height > 0, world.count("myelination")) == (1, 26)
    assert reader.ask(count, "myelination").rows == 25
    after = reader.ask(explain, "myelination", "cerebellum").rows
    # Its offsets no longer fit the stored text, so it is counted and not read.
    read = "evidence", *CLAIMED
    assert after.link.drop(read).equals(before.link.drop(read))
    assert after.sentences.height and changed not in after.sentences["document"]


def test_each_thread_gets_its_own_notes_and_none_is_logged(embedded, tmp_path, caplog):
    reader, answers = fill(embedded, tmp_path).reader(), {}

    def ask(question):
        answers[question] = reader.ask(question)

    threads = [threading.Thread(target=ask, args=[question]) for question in (links, count)]
    for step in threading.Thread.start, threading.Thread.join:
        for thread in threads:
            step(thread)
    assert "Nothing has been aligned yet" in answers[links].notes[0].text
    assert (answers[count], caplog.text) == ((904, []), "")
