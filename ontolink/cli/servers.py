"""The commands that start and stop a workspace's own servers."""

from typing import Annotated

import typer

from ontolink.cli.options import WorkspaceOption, open_workspace, workspace_path
from ontolink.notes import log

app = typer.Typer()


@app.command()
def up(
    copy: Annotated[
        bool, typer.Option("--copy", help="Copy what the embedded stores hold to the servers.")
    ] = False,
    free_ports: Annotated[
        bool,
        typer.Option("--free-ports", help="At the first start, leave the usual ports to others."),
    ] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Start Neo4j and Elasticsearch for this workspace. Needs Java and Maven, not Docker."""
    from ontolink import servers
    from ontolink.stores.connections import find_connections
    from ontolink.stores.server_record import record_path

    path = workspace_path(workspace)
    started = servers.up(path, usual_ports=not free_ports)
    graph, index = started.neo4j, started.elasticsearch
    assert graph and index
    print(f"Neo4j          {graph.uri} (user {graph.user})")
    print(f"Neo4j Browser  {graph.browser_url}")
    print(f"Elasticsearch  {index.url} (user {index.user})")
    print(f"Passwords      {record_path(path, 'neo4j')}, {record_path(path, 'elasticsearch')}")

    used = find_connections(path)
    for variable, found in ("NEO4J_URI", used.neo4j), ("ELASTICSEARCH_URL", used.elasticsearch):
        if found and not found.managed:
            log.warning("ONTOLINK_%s is set, so commands use that server instead.", variable)
    if copy:
        open_workspace(path).copy_to_servers()
    elif any((path / store).exists() for store in ("graph.sqlite", "documents.sqlite")):
        log.info(
            "Commands now use the servers. This workspace also has embedded stores:"
            " `ontolink up --copy` copies their data over."
        )


@app.command()
def down(workspace: WorkspaceOption = None) -> None:
    """Stop the servers that `up` started. Their data stays."""
    from ontolink import servers

    path = workspace_path(workspace)
    stopped = " and ".join(servers.down(path))
    print(f"Stopped {stopped}." if stopped else f"No server is running for {path}.")
