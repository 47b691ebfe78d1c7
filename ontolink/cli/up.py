from pathlib import Path
from typing import Annotated


def up(
    workspace: Path,
    *,
    copy: Annotated[bool, "Copy what the embedded stores hold to the servers."] = False,
    free_ports: Annotated[bool, "At the first start, leave the usual ports to others."] = False,
) -> None:
    """Start Neo4j and Elasticsearch for this workspace. Needs Java and Maven, not Docker."""
    from ontolink.operations.up import up
    from ontolink.stores.server_record import record_path

    started = up(workspace, copy, usual_ports=not free_ports)
    graph, index = started.neo4j, started.elasticsearch
    assert graph and index
    print(f"Neo4j          {graph.uri} (user {graph.user})")
    print(f"Neo4j Browser  {graph.browser_url}")
    print(f"Elasticsearch  {index.url} (user {index.user})")
    records = (str(record_path(workspace, server)) for server in ("neo4j", "elasticsearch"))
    print(f"Passwords      {', '.join(records)}")
