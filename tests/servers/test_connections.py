import os
import subprocess
import sys

import pytest

from ontolink.errors import OntolinkError
from ontolink.stores.connections import Connections, find_connections
from ontolink.stores.server_record import Record, record_path, write_record


@pytest.fixture
def find(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("ONTOLINK_NEO4J", "ONTOLINK_ELASTICSEARCH")):
            monkeypatch.delenv(name)

    def with_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"ONTOLINK_{name}", str(value))
        return find_connections(tmp_path)

    return with_variables


def test_the_default_is_embedded(find):
    assert find(NEO4J_URI="", NEO4J_PASSWORD="alone") == Connections(None, None)


def test_each_server_works_alone(find, tmp_path):
    (ca_file := tmp_path / "ca.pem").touch()
    found = find(
        ELASTICSEARCH_URL="https://index.example/prefix",
        ELASTICSEARCH_API_KEY="hunter22",
        ELASTICSEARCH_CA_FILE=ca_file,
        ELASTICSEARCH_SHARDS=4,
    )
    index = found.elasticsearch
    assert found.neo4j is None
    assert (index.url, index.api_key) == ("https://index.example/prefix", "hunter22")
    assert (index.ca_file, index.shards, index.managed) == (ca_file, 4, False)
    assert "hunter22" not in repr(found)


@pytest.mark.parametrize(
    ("written", "password"), [("p%40ss", "p@ss"), ("a/b#c?d", "a/b#c?d"), ("a@b:c", "a@b:c")]
)
def test_credentials_move_out_of_a_url(find, written, password):
    graph = find(NEO4J_URI=f"neo4j+s://ann:{written}@[::1]:7000").neo4j
    assert (graph.uri, graph.user, graph.password) == ("neo4j+s://[::1]:7000", "ann", password)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NEO4J_URI", "ann:hunter22@localhost:7687"),
        ("NEO4J_URI", "http://ann:hunter22@localhost:7474"),
        ("NEO4J_URI", "bolt://ann:hunter22"),
        ("ELASTICSEARCH_URL", "http://"),
        ("ELASTICSEARCH_SHARDS", "0"),
        ("ELASTICSEARCH_SHARDS", "many"),
        ("NEO4J_CA_FILE", "absent.pem"),
    ],
)
def test_a_bad_variable_is_named_without_its_secret(find, name, value):
    with pytest.raises(OntolinkError, match=f"ONTOLINK_{name}") as caught:
        find(**{"NEO4J_URI": "bolt://localhost", name: value})
    assert "hunter22" not in str(caught.value)


def test_a_variable_beats_the_record_and_never_gets_its_password(find, tmp_path):
    (tmp_path / "servers").mkdir()
    for server in "neo4j", "elasticsearch":
        write_record(tmp_path, server, Record("id", "recorded", {"bolt": 1, "http": 2}))
    found = find(NEO4J_URI="bolt://graph.example")
    assert (found.neo4j.password, found.neo4j.managed) == (None, False)
    assert (found.elasticsearch.password, found.elasticsearch.managed) == ("recorded", True)


def test_a_damaged_record_is_not_taken_for_no_servers(find, tmp_path):
    (tmp_path / "servers").mkdir()
    record_path(tmp_path, "neo4j").write_text("{")
    with pytest.raises(OntolinkError, match=r"neo4j\.json.*damaged"):
        find()


def test_only_the_standard_library_is_imported():
    code = (
        "import sys; before = set(sys.modules); import ontolink.stores.connections;"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'ontolink'}\n"
