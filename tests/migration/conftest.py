"""Workspaces as commit 96c7b15 stored them; `write_format_1.py` made the archive."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from ontolink import Workspace
from ontolink.stores import elasticsearch_client, neo4j_client
from ontolink.stores.connections import Connections
from ontolink.stores.saved_queries import schema
from tests.world import wipe

ARCHIVE = Path(__file__).with_name("format-1.zip")


def saved(name):
    with zipfile.ZipFile(ARCHIVE) as archive:
        return json.loads(archive.read(f"{name}.json"))


class Released:
    def __init__(self, folder, servers):
        self.servers, self.path = servers, folder / ("on-servers" if servers else "embedded")
        self.connections = servers.connections if servers else Connections()
        self.contents = saved(self.path.name)
        self.restore()

    def open(self, **options):
        return Workspace(self.path, connections=self.connections, **options)

    def restore(self):
        shutil.rmtree(self.path, ignore_errors=True)
        with zipfile.ZipFile(ARCHIVE) as archive:
            archive.extractall(self.path.parent)
        if self.servers:
            wipe(self.connections)
            self.fill_servers(saved("servers"))

    def fill_servers(self, dump):
        graph = neo4j_client.Client(self.connections.neo4j)
        for statement in schema():
            graph.write(statement)
        for labels, properties in dump["nodes"]:
            graph.write(f"CREATE (n:{':'.join(labels)}) SET n = $p", p=properties)
        for a, kind, properties, b in dump["edges"]:
            ends = "MATCH (a:Term {id: $a}), (b:Term {id: $b})"
            graph.write(f"{ends} CREATE (a)-[e:{kind}]->(b) SET e = $p", a=a, b=b, p=properties)
        graph.close()
        index = elasticsearch_client.IndexClient(self.connections.elasticsearch, dump["index"])
        index.open_index(dump["mapping"])
        index.bulk(
            f"{json.dumps({'index': {'_id': id}})}\n{json.dumps(source)}".encode()
            for id, source in dump["sources"].items()
        )
        index.close()


@pytest.fixture
def released_files(tmp_path):
    return Released(tmp_path, None)


@pytest.fixture
def released_on_servers(tmp_path, servers):
    yield Released(tmp_path, servers)
    wipe(servers.connections)


@pytest.fixture(params=["released_files", "released_on_servers"])
def released(request):
    return request.getfixturevalue(request.param)
