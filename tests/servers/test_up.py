"""The life of a workspace's own servers."""

import os
import shutil
import socket
import ssl
import stat
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import httpx
import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import Neo4jError

from ontolink.errors import OntolinkError
from ontolink.servers import down, running, unprivileged, up
from ontolink.servers.elasticsearch import Elasticsearch
from ontolink.servers.java import java_home
from ontolink.servers.neo4j import Neo4j
from ontolink.servers.server import free_ports
from ontolink.stores.connections import Connections, find_connections
from ontolink.stores.server_record import Record, record_path, write_record


@pytest.fixture
def workspace(tmp_path):
    """In a private folder with an awkward name."""
    (private := tmp_path / "José's data (1)").mkdir(mode=0o700)
    yield private / "workspace"
    down(private / "workspace", kill=True)


def cypher(connections, query):
    graph = connections.neo4j
    uri, trust = graph.uri.replace("+s", ""), {}
    if graph.ca_file:
        trust["ssl_context"] = ssl.create_default_context(cafile=graph.ca_file)
    with GraphDatabase.driver(uri, auth=(graph.user, graph.password), **trust) as driver:
        return [row.data() for row in driver.execute_query(query).records]


def request(connections, method, path, **options):
    index = connections.elasticsearch
    options.setdefault("auth", (index.user, index.password))
    trust = ssl.create_default_context(cafile=index.ca_file)
    return httpx.request(method, index.url + path, verify=trust, trust_env=False, **options)


def processes(workspace):
    return [p for kind in (Neo4j, Elasticsearch) for p in kind(workspace).processes()]


def test_data_outlives_a_crash_and_a_stop(java, tls, workspace, cli):
    first = cli("--workspace", workspace, "up", "--free-ports")
    before = find_connections(workspace)
    cypher(before, "CREATE (:Note {text: 'kept'})")
    request(before, "PUT", "/notes/_doc/1", json={"text": "kept"}, timeout=60).raise_for_status()
    assert stat.S_IMODE(workspace.parent.stat().st_mode) == 0o700
    assert before.neo4j.password not in first.stdout + first.stderr
    assert "--copy" not in first.stderr

    started = processes(workspace)
    (workspace / "graph.sqlite").touch()
    second = cli("up", "--workspace", workspace)
    assert (second.stdout, processes(workspace)) == (first.stdout, started)
    assert "up --copy" in second.stderr

    down(workspace, ["neo4j"], kill=True)
    assert running(workspace) == ["elasticsearch"]
    assert cli("--workspace", workspace, "down").stdout == "Stopped Elasticsearch.\n"
    assert running(workspace) == []
    assert find_connections(workspace) == before and before.neo4j.managed
    assert any((workspace / "servers/elasticsearch/data").iterdir())

    # Meanwhile another program has taken a port.
    with socket.create_server(("127.0.0.1", httpx.URL(before.elasticsearch.url).port)) as taken:
        after = up(workspace, tls=tls, settings={"elasticsearch": {"cluster.name": "renamed"}})
        assert httpx.URL(after.elasticsearch.url).port != taken.getsockname()[1]
    assert after.neo4j.uri == before.neo4j.uri.replace("bolt", "bolt+s")
    assert after.elasticsearch.url.startswith("https:")
    assert cypher(after, "MATCH (n:Note) RETURN n.text AS text") == [{"text": "kept"}]
    assert request(after, "GET", "/notes/_source/1").json() == {"text": "kept"}
    assert request(after, "GET", "/_cluster/health").json()["cluster_name"] == "renamed"


def test_the_servers_are_private(servers):
    connections = servers.connections
    assert request(connections, "GET", "/_cluster/health", auth=None).status_code == 401
    for name in "neo4j", "elasticsearch":
        assert stat.S_IMODE(record_path(servers.workspace, name).stat().st_mode) == 0o600
    for process in processes(servers.workspace):
        words = " ".join(process.cmdline())
        assert connections.neo4j.password not in words
        assert connections.elasticsearch.password not in words
    ports = {p for k in (Neo4j, Elasticsearch) for p in k(servers.workspace).record.ports.values()}
    listening = [c.laddr for c in psutil.net_connections() if c.status == psutil.CONN_LISTEN]
    ours = [address for address in listening if address.port in ports]
    assert {address.port for address in ours} == ports
    assert all(ip_address(address.ip.removeprefix("::ffff:")).is_loopback for address in ours)


def test_neo4j_reports_nothing(servers):
    query = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert cypher(servers.connections, query) == [{"value": "false"}] * 2


def test_cypher_reads_neither_files_nor_urls(servers, tmp_path):
    (file := tmp_path / "rows.csv").write_text("a,b\n")
    page = servers.connections.neo4j.browser_url
    for url, refusal in (file.as_uri(), "allow_csv_import_from_file_urls"), (page, "blocked"):
        with pytest.raises(Neo4jError, match=refusal):
            cypher(servers.connections, f"LOAD CSV FROM '{url}' AS row RETURN row")


def test_a_copy_of_a_workspace_does_not_stop_the_original(servers, workspace):
    (workspace / "servers").mkdir(parents=True)
    for name in "neo4j", "elasticsearch":
        shutil.copy(record_path(servers.workspace, name), record_path(workspace, name))
    assert down(workspace) == []
    assert running(servers.workspace) == ["neo4j", "elasticsearch"]


def test_a_program_that_only_mentions_the_server_is_left_alone(workspace):
    (workspace / "servers").mkdir(parents=True)
    write_record(workspace, "neo4j", Record("id", "password", {"bolt": 1, "http": 2}))
    command = [sys.executable, "-c", "input()", Neo4j(workspace).marker]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as bystander:
        assert down(workspace) == []
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_a_failed_first_start_gives_the_cause_and_changes_no_store(java, workspace):
    wrong = {"neo4j": {"server.memory.pagecache.size": "plenty"}}
    with pytest.raises(OntolinkError, match=r"(?s)Neo4j .*neo4j\.log.*plenty"):
        up(workspace, ["neo4j"], usual_ports=False, settings=wrong)
    assert find_connections(workspace) == Connections(None, None)


def test_without_java(cli, workspace, tmp_path):
    done = cli(
        "up", "--workspace", workspace, env={"PATH": str(tmp_path), "JAVA_HOME": ""}, fails=1
    )
    assert "need Java 17" in done.stderr
    assert not workspace.exists()


def test_without_maven(java, cli, workspace, tmp_path):
    env = {"PATH": tmp_path, "JAVA_HOME": java_home(), "ONTOLINK_CACHE": tmp_path / "cache"}
    done = cli("up", "--workspace", workspace, env=env, fails=True)
    assert "`mvn` is not on the PATH" in done.stderr
    assert not workspace.exists()


def test_down_without_servers(cli, workspace):
    assert "No server is running" in cli("down", "--workspace", workspace).stdout
    assert not workspace.exists()


def test_a_port_is_kept_only_if_it_is_free():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert free_ports({"http": port})["http"] != port
    assert free_ports({"http": port}) == {"http": port}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root lends its data to another user")
@pytest.mark.parametrize("same_disk", [True, False])
def test_data_that_moves_out_comes_back(workspace, monkeypatch, same_disk):
    (home := workspace / "servers/elasticsearch").mkdir(parents=True)
    (home / "data").write_text("kept")
    rename = Path.rename

    def within_a_folder(source, target):
        if source.parent != target.parent:
            raise OSError("Invalid cross-device link")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename if same_disk else within_a_folder)
    away = unprivileged.reachable_home(home)
    assert unprivileged.can_reach(away) and not home.exists()

    copy = shutil.copytree(workspace, workspace.with_name("copy"), symlinks=True)
    late_copy = shutil.copytree(workspace, workspace.with_name("late"), symlinks=True)
    for folder in copy, workspace:
        down(folder)
        assert (folder / "servers/elasticsearch/data").read_text() == "kept"
    assert not away.exists()
    with pytest.raises(OntolinkError, match="which is gone"):
        down(late_copy)
