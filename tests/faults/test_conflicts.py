"""Commands that meet, and a disk that fills."""

import resource
import subprocess
import sys
import threading
import time

import pytest

from ontolink import StoreError, Workspace
from ontolink.corpus import Document, Origin
from ontolink.operations import index
from ontolink.options import IndexOptions
from ontolink.stores.locks import lock
from tests.world import PLANTED, documents, fill, triples, write_documents


def twin(workspace):
    return Workspace(workspace.path, connections=workspace._stores.connections)


def test_a_conflicting_command_waits_and_says_so(embedded, tmp_path, caplog):
    fill(embedded, tmp_path)
    other = threading.Thread(target=lambda: twin(embedded).align("pr", "ti", "di"))
    with lock(embedded.path, "links"):
        other.start()
        while "Waiting for another" not in caplog.text and other.is_alive():
            time.sleep(0.05)
        assert embedded.links().is_empty()
    other.join()
    assert triples(embedded.links()) == set(PLANTED)


def test_reading_works_during_a_write(world, monkeypatch):
    world.align("pr", "ti", "di")
    monkeypatch.setattr(index, "BATCH_CHARACTERS", 1)
    seen = []

    def records():
        for number in range(3):
            yield Document(f"new{number}", text="Porphyria.")
            with twin(world) as reader:
                seen.append((reader.count("porphyria"), reader.links().height))

    index.store_origins(world._stores, [Origin("feed", records())], IndexOptions())
    assert seen == [(5, 3), (6, 3), (7, 3)]


def with_little_room(workspace, size, *words):
    done = subprocess.run(
        [sys.executable, "-m", "ontolink", *words, "--workspace", workspace.path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    assert "Free some space" in done.stderr


def test_a_full_disk_gives_a_clear_error_and_loses_nothing(embedded, tmp_path):
    fill(embedded, tmp_path)
    more = [each | {"id": f"{copy}:{each['id']}"} for copy in range(20) for each in documents()]
    path = write_documents(tmp_path / "more.jsonl", more)
    with_little_room(embedded, 2_000_000, "index", path)
    assert embedded.count() == 904
    embedded.index(path)
    with_little_room(embedded, 100_000, "align", "pr", "ti")
    assert embedded.count() == 21 * 904


def test_a_damaged_store_is_named(embedded, tmp_path):
    fill(embedded, tmp_path)
    (embedded.path / "graph.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=r"graph\.sqlite"):
        twin(embedded).links()
