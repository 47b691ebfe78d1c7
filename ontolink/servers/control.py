"""Starting and stopping a workspace's servers."""

import os
import sys
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from ontolink.compute.progress import progress
from ontolink.errors import OntolinkError
from ontolink.io.cache import user_cache
from ontolink.servers.elasticsearch import Elasticsearch
from ontolink.servers.java import java_home
from ontolink.servers.neo4j import Neo4j
from ontolink.servers.server import Server, Tls
from ontolink.stores.connections import Connections, ElasticsearchConnection, Neo4jConnection
from ontolink.stores.server_record import read_record

BOTH = ("neo4j", "elasticsearch")


def up(
    workspace: Path,
    only: Collection[str] = BOTH,
    *,
    usual_ports: bool = True,
    settings: Mapping[str, Mapping[str, str]] | None = None,
    tls: Tls | None = None,
) -> Connections:
    """Start those of the servers that are not running, and wait until all of them answer.

    A server keeps its ports from one start to the next while they are free. `settings` adds to
    each server's configuration, by its name; like `tls`, it holds for this start only.
    """

    def start(server: Server) -> None:
        server.start(usual_ports, (settings or {}).get(server.name, {}), tls)

    _check_place(workspace)
    # Whatever can be missing is found out before the workspace is given to the servers.
    if stopped := [server for server in _servers(workspace, only) if not server.processes()]:
        java_home()
        for server in stopped:
            server.fetch()
    folder = workspace / "servers"
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o711)  # Elasticsearch may run as another user, who has to pass through.
    (folder / ".gitignore").write_text("*\n")
    with FileLock(folder / "lock"):
        servers = _servers(workspace, only)
        stopped = [server for server in servers if not server.processes()]
        new = [server for server in stopped if not server.record]
        try:
            with progress("Starting the servers"):
                with ThreadPoolExecutor() as pool:
                    list(pool.map(start, stopped))
                for server in servers:
                    server.wait()
        except BaseException:
            for server in stopped:
                server.stop()
            # A workspace whose servers never ran stays with the stores that it had.
            for server in new:
                server.forget()
            raise
    return recorded(workspace)


def down(workspace: Path, only: Collection[str] = BOTH, *, kill: bool = False) -> list[str]:
    """Stop the servers and name those that were running. Their data stays.

    With `kill`, they get no time to shut down, as in a crash.
    """
    if not (workspace / "servers").is_dir():
        return []
    with FileLock(workspace / "servers/lock"), ThreadPoolExecutor() as pool:
        servers = _servers(workspace, only)
        were_running = [server.title for server in servers if server.processes()]
        list(pool.map(lambda server: server.stop(kill), servers))
    return were_running


def running(workspace: Path) -> list[str]:
    """The names of the workspace's servers that have a live process."""
    return [server.name for server in _servers(workspace, BOTH) if server.processes()]


def recorded(workspace: Path) -> Connections:
    """The workspace's own servers, whatever the environment names."""
    graph, index = (read_record(workspace, name) for name in BOTH)
    return Connections(
        Neo4jConnection.recorded(graph) if graph else None,
        ElasticsearchConnection.recorded(index) if index else None,
    )


def _servers(workspace: Path, names: Collection[str]) -> list[Server]:
    return [kind(workspace) for kind in (Neo4j, Elasticsearch) if kind.name in names]


def _check_place(workspace: Path) -> None:
    if sys.platform == "win32":
        raise OntolinkError("`ontolink up` needs Linux or macOS. Use WSL or Docker Compose.")
    for folder in workspace.resolve(), user_cache().resolve():
        if os.pathsep in str(folder):
            raise OntolinkError(f"Java cannot run from {folder}, as its path has a colon in it.")
