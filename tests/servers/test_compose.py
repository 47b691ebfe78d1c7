"""The Compose file, as Compose itself reads it. No container is started."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from ontolink.servers import elasticsearch, neo4j
from ontolink.stores.connections import find_connections

ROOT = Path(__file__).parents[2]


@pytest.fixture
def compose(tmp_path):
    if shutil.which("docker-compose"):
        program = ["docker-compose"]
    elif subprocess.run("docker compose version", shell=True, capture_output=True).returncode == 0:
        program = ["docker", "compose"]
    else:
        pytest.skip("Docker Compose is not installed")
    (tmp_path / "empty.env").touch()
    clean = {name: value for name, value in os.environ.items() if "ONTOLINK" not in name}
    command = [*program, "--env-file", tmp_path / "empty.env", "--profile", "tool", "config"]
    return lambda **variables: subprocess.run(
        command, cwd=ROOT, env=clean | variables, capture_output=True, text=True
    )


@pytest.fixture
def services(compose):
    done = compose(ONTOLINK_PASSWORD="password1")
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def test_a_password_is_required(compose):
    done = compose()
    assert done.returncode and "8 or more letters and digits" in done.stderr


@pytest.mark.parametrize("name", ["neo4j", "elasticsearch"])
def test_a_server_is_private_checked_and_keeps_its_data(services, name):
    server = services[name]
    assert server["ports"] and all("127.0.0.1" in str(port) for port in server["ports"])
    assert server["volumes"]
    assert "password1" in str(server["environment"])
    assert "password1" not in str(server["healthcheck"]["test"])
    assert services["ontolink"]["depends_on"][name]["condition"] == "service_healthy"


def test_the_tool_finds_both_servers(services, monkeypatch, tmp_path):
    for name, value in services["ontolink"]["environment"].items():
        monkeypatch.setenv(name, value)
    found = find_connections(tmp_path)
    assert found.neo4j.uri == "bolt://neo4j:7687"
    assert found.elasticsearch.url == "http://elasticsearch:9200"
    assert found.neo4j.password == found.elasticsearch.password == "password1"


def test_compose_agrees_with_up(services):
    graph, index = (
        (ROOT / services[name]["build"]["dockerfile"]).read_text()
        for name in ("neo4j", "elasticsearch")
    )
    browser = neo4j.BROWSER.name.rpartition(":")[2]
    assert f"FROM neo4j:{neo4j.VERSION}-" in graph
    assert set(re.findall(r"neo4j-browser[:-]([\d.]+\d)", graph)) == {browser}
    assert f"{neo4j.BROWSER.sha256}  neo4j-browser-{browser}.jar" in graph
    assert f"FROM elasticsearch:{elasticsearch.VERSION}\n" in index
    assert services["elasticsearch"]["environment"]["ES_JAVA_OPTS"] == elasticsearch.HEAP
    on_connect = services["neo4j"]["environment"]["NEO4J_browser_post__connect__cmd"]
    assert on_connect == neo4j.on_connect("http://127.0.0.1:7474/browser/")
    copied = re.findall(r"COPY .*?(ontolink/\S+)", graph + index)
    assert len(copied) == 3 and all((ROOT / path).exists() for path in copied)
