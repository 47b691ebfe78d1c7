"""What only servers need: ownership, credentials, TLS, shards, and copying to them."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
from polars.testing import assert_frame_equal

from ontolink import StoreError, Workspace
from ontolink.servers import down, up
from ontolink.stores.connections import Connections
from tests.world import documents, fill, write_documents, write_ontologies


def test_another_workspace_is_refused_until_it_attaches(on_servers, servers, tmp_path):
    fill(on_servers, tmp_path).align("pr", "ti", "di")
    with Workspace(tmp_path / "other", connections=servers.connections) as other:
        with pytest.raises(StoreError, match=r"belongs to workspace .* `ontolink attach`"):
            other.load(tmp_path / "pr.obo")
        other.attach()
        assert_frame_equal(other.links(), on_servers.links())
        assert other.count("asthma") == 300


def test_only_our_own_nodes_are_changed(on_servers, tmp_path):
    fill(on_servers, tmp_path).align("pr", "ti", "di")
    theirs = (
        "(:Ontology {name: 'ti'})<-[:IS_A]-(:Term:TI {id: 'TI:4', ontology: 'ti'})"
        "-[:LINKED_TO {context: 'DI:3', run: 'x', relevance: 9.0}]->(:Term {id: 'PR:3'})"
    )
    on_servers.cypher(f"CREATE {theirs}", write=True)
    on_servers.align("pr", "ti", "di", all=True, replace=True)
    assert "x" not in on_servers.links()["run"]
    for name in "ti", "di", "pr":
        on_servers.remove_ontology(name)
    assert on_servers.cypher(f"MATCH {theirs} RETURN count(*)").item() == 1
    assert on_servers.cypher("MATCH (t:Term) RETURN count(t)").item() == 2


@pytest.mark.parametrize("server", ["NEO4J", "ELASTICSEARCH"])
def test_a_wrong_password_or_address_gets_a_message_with_no_secret(
    on_servers, servers, tmp_path, cli, server
):
    fill(on_servers, tmp_path)
    env = servers.env | {"ONTOLINK_WORKSPACE": str(on_servers.path)}
    done = cli("status", fails=True, env=env | {f"ONTOLINK_{server}_PASSWORD": "hunter2"})
    assert "refused the credentials" in done.stderr
    assert "hunter2" not in done.stderr
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # Ours, and not listening.
        address = f"me:hunter2@127.0.0.1:{unused.getsockname()[1]}"
        wrong = {"NEO4J": ("URI", "bolt"), "ELASTICSEARCH": ("URL", "http")}[server]
        done = cli(
            "status",
            fails=True,
            env=env | {f"ONTOLINK_{server}_{wrong[0]}": f"{wrong[1]}://{address}"},
        )
    assert "cannot be reached" in done.stderr
    assert "hunter2" not in done.stderr


def test_a_newer_format_is_refused_by_every_store(embedded, on_servers, tmp_path):
    for workspace in embedded, on_servers:
        fill(workspace, tmp_path)
    for name in "graph", "documents":
        with closing(sqlite3.connect(embedded.path / f"{name}.sqlite")) as database:
            database.execute("PRAGMA user_version = 99")
    on_servers.cypher("MATCH (w:OntolinkWorkspace) SET w.format = 99", write=True)
    client = on_servers._stores.index.client
    client._api.indices.put_mapping(index=client.index, meta={"format": 99})
    for workspace in embedded, on_servers:
        workspace.close()
        for read in workspace.ontologies, workspace.origins:
            with pytest.raises(StoreError, match="format 99"):
                read()
    (embedded.path / "workspace.json").write_text(json.dumps({"format": 99, "id": "x"}))
    with pytest.raises(StoreError, match=r"workspace\.json is in format 99"):
        Workspace(embedded.path).status()


def test_a_copy_to_the_servers_is_the_same_and_current(embedded, on_servers, servers, tmp_path):
    fill(embedded, tmp_path).align("pr", "ti", "di")
    with Workspace(embedded.path, connections=servers.connections) as moved:
        for _ in range(2):
            assert moved.copy_to_servers().row(0) == (3, 904, 3)
        assert_frame_equal(moved.links(), embedded.links())
        assert moved.origins().equals(embedded.origins())
        moved.align("pr", "ti")
        with pytest.raises(StoreError, match="would overwrite"):
            moved.copy_to_servers()


def test_three_shards_fed_by_three_processes_give_the_embedded_links(
    embedded, on_servers, servers, tmp_path
):
    index = replace(servers.connections.elasticsearch, shards=3)
    env = {name: value for name, value in servers.env.items() if "ELASTICSEARCH" in name}
    with Workspace(tmp_path / "sharded", connections=Connections(None, index)) as sharded:
        sharded.load(write_ontologies(tmp_path))
        parts = [write_documents(tmp_path / f"{n}.jsonl", documents()[n::3]) for n in range(3)]
        command = [sys.executable, "-m", "ontolink", "--workspace", sharded.path, "index"]
        feeders = [subprocess.Popen([*command, part], env=os.environ | env) for part in parts]
        assert [feeder.wait() for feeder in feeders] == [0, 0, 0]
        for workspace in sharded, fill(embedded, tmp_path):
            workspace.align("pr", "ti", "di", all=True)
        assert_frame_equal(sharded.links(), embedded.links(), check_exact=True)
        client = sharded._stores.index.client
        assert client._api.count(index=client.index)["_shards"]["total"] == 3


def test_refused_items_are_reported_and_never_counted(on_servers, tmp_path, monkeypatch):
    fill(on_servers, tmp_path)
    client = on_servers._stores.index.client
    good, bad = b'{"index":{"_id":"a"}}\n{"year":1}', b'{"index":{"_id":"b"}}\n{"year":"soon"}'
    with pytest.raises(StoreError, match=r"refused 1 items: .*year"):
        client.bulk([good, bad])
    with pytest.raises(StoreError, match="refused 1 items"):
        list(client.counts([{"match_all": {}}, {"term": {"year": "soon"}}]))


def test_a_busy_server_is_asked_again(on_servers, tmp_path, monkeypatch):
    """A disk over its watermark makes Elasticsearch answer each write with 429."""
    fill(on_servers, tmp_path)
    client, pauses = on_servers._stores.index.client, []

    def block(on):
        settings = {"index.blocks.read_only_allow_delete": on}
        client._api.indices.put_settings(index=client.index, settings=settings)

    def pause(seconds):
        pauses.append(seconds)
        block(len(pauses) < 2)

    block(True)
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=pause))
    on_servers.index(
        write_documents(tmp_path / "more.jsonl", [{"id": "new", "text": "Porphyria."}])
    )
    assert (len(pauses), on_servers.count("porphyria")) == (2, 5)


def test_tls_needs_the_authority(java, tls, tmp_path):
    try:
        secure = up(tmp_path / "servers", usual_ports=False, tls=tls)
        with Workspace(tmp_path / "secure", connections=secure) as workspace:
            fill(workspace, tmp_path).align("pr", "ti", "di")
            assert workspace.links().height == 3
        trusting = Connections(
            replace(secure.neo4j, ca_file=None), replace(secure.elasticsearch, ca_file=None)
        )
        with Workspace(tmp_path / "secure", connections=trusting) as workspace:
            for read in workspace.ontologies, workspace.origins:
                with pytest.raises(StoreError, match="CA_FILE"):
                    read()
    finally:
        down(tmp_path / "servers", kill=True)
