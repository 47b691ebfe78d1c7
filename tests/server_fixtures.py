"""Real servers for the tests, started as `ontolink up` starts them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from ontolink.errors import OntolinkError
from ontolink.servers import down, running, up
from ontolink.servers.control import BOTH, recorded
from ontolink.servers.java import java_home
from ontolink.servers.maven import maven
from ontolink.servers.server import Tls


class Servers:
    """A running pair. A server's name is "neo4j" or "elasticsearch"."""

    def __init__(self, workspace):
        self.workspace = workspace

    @property
    def connections(self):
        return recorded(self.workspace)

    @property
    def env(self):
        """The variables that point any workspace at this pair."""
        graph, index = self.connections.neo4j, self.connections.elasticsearch
        return {
            "ONTOLINK_NEO4J_URI": graph.uri,
            "ONTOLINK_NEO4J_USER": graph.user,
            "ONTOLINK_NEO4J_PASSWORD": graph.password,
            "ONTOLINK_NEO4J_BROWSER_URL": graph.browser_url,
            "ONTOLINK_ELASTICSEARCH_URL": index.url,
            "ONTOLINK_ELASTICSEARCH_USER": index.user,
            "ONTOLINK_ELASTICSEARCH_PASSWORD": index.password,
        }

    def kill(self, name):
        down(self.workspace, [name], kill=True)

    def restart(self, name):
        """Start the server, on the ports that it had, after stopping it if it runs."""
        down(self.workspace, [name])
        up(self.workspace, [name])

    @contextmanager
    def killed(self, name):
        self.kill(name)
        try:
            yield
        finally:
            self.restart(name)


@pytest.fixture(scope="session")
def java():
    """For tests that start servers of their own."""
    try:
        java_home()
        maven()
    except OntolinkError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    """A self-signed certificate for 127.0.0.1, to pass to `up`."""
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=ontolink -keyout key.pem"
        " -out certificate.pem -addext subjectAltName=IP:127.0.0.1"
        " -addext keyUsage=digitalSignature,keyEncipherment,keyCertSign"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return Tls(folder / "certificate.pem", folder / "key.pem", folder / "certificate.pem")


@pytest.fixture(scope="session")
def servers(request, tmp_path_factory):
    if named := os.environ.get("ONTOLINK_TEST_SERVERS"):
        if set(running(Path(named))) != set(BOTH):
            pytest.fail(f"ONTOLINK_TEST_SERVERS names {named}, whose servers are not up")
        yield Servers(Path(named).resolve())
        return
    request.getfixturevalue("java")
    workspace = tmp_path_factory.mktemp("servers")
    up(workspace, usual_ports=False)
    yield Servers(workspace)
    down(workspace, kill=True)
