"""The caches: they grow by what changed, and damage to them changes no result."""

import shutil

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from ontolink import StoreError, Workspace
from ontolink.snapshot.snapshot import MENTIONS
from tests.world import documents, fill, write_documents, write_ontologies


def described(snapshot):
    firsts, ends, values = snapshot.mentions
    mentions = [values[first:end].tolist() for first, end in zip(firsts, ends, strict=True)]
    arrays = snapshot.totals, snapshot.years, snapshot.sources, *snapshot.postings
    return snapshot.key, snapshot.ids.to_list(), mentions, [each.tolist() for each in arrays]


def test_new_documents_are_appended_and_only_they_are_read(world, tmp_path, monkeypatch):
    before = (world.reader().snapshot.folder / MENTIONS).read_bytes()
    index, read = world._stores.index, []
    rows = index.rows
    monkeypatch.setattr(index, "rows", lambda names: (read.extend(r) or r for r in rows(names)))
    world.index(write_documents(tmp_path / "new.jsonl", [{"id": "PMID:9000", "text": "Asthma."}]))
    snapshot = world.reader().snapshot
    assert [row[0] for row in read] == ["PMID:9000"]
    assert (snapshot.folder / MENTIONS).read_bytes() == before + read[0][-1]
    assert len(snapshot) == 905


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 60), st.booleans()), max_size=6))
def test_a_grown_snapshot_is_the_one_that_is_read_afresh(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("grown")
    workspace = Workspace(folder / "workspace")
    workspace.load(write_ontologies(folder))
    workspace.index(write_documents(folder / "most.jsonl", documents()[300:]))
    for name, first, removed in steps:
        workspace.reader().snapshot  # noqa: B018
        some = [each | {"text": each["text"] * 2} for each in documents()[5 * first :][:30]]
        workspace.index(write_documents(folder / f"{name}.jsonl", some))
        if removed:
            workspace.reader().snapshot  # noqa: B018
            workspace.remove_documents(folder / f"{name}.jsonl")
    grown = described(workspace.reader().snapshot)
    shutil.rmtree(workspace.path / "cache")
    assert described(Workspace(workspace.path).reader().snapshot) == grown


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
        lambda path: path.write_bytes(np.random.default_rng(0).bytes(path.stat().st_size)),
        lambda path: path.unlink(),
    ],
    ids=["cut", "zeroed", "scrambled", "deleted"],
)
def test_damage_to_any_cached_file_changes_no_answer(embedded, tmp_path, damage):
    def answers():
        related = embedded.related("pyroptosis", to="ti", context="asthma")
        return related, embedded.cypher("term-links", {"term": "bronchus"})

    def cached_files():
        return sorted(path for path in (embedded.path / "cache").rglob("*") if path.is_file())

    fill(embedded, tmp_path).align("pr", "ti", "di")
    expected = answers()
    assert len(cached_files()) > 20
    for path in cached_files():
        if path.exists():
            damage(path)
            for got, wanted in zip(answers(), expected, strict=True):
                assert_frame_equal(got, wanted)


def test_a_damaged_dictionary_is_made_again(embedded, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOLINK_CACHE", str(tmp_path / "cache"))
    fill(embedded, tmp_path)
    for path in (tmp_path / "cache").rglob("*.npy"):
        path.write_bytes(bytes(path.stat().st_size))
    embedded.index(write_documents(tmp_path / "new.jsonl", [{"id": "new", "text": "Porphyria."}]))
    assert embedded.count("porphyria") == 5


@pytest.mark.parametrize("name", ["documents.sqlite", "graph.sqlite"])
def test_an_emptied_store_is_an_error_and_not_an_empty_workspace(embedded, tmp_path, name):
    fill(embedded, tmp_path)
    (embedded.path / name).write_bytes(b"")
    with pytest.raises(StoreError, match=f"{name} is empty"):
        Workspace(embedded.path).count()
