"""Real Neo4j and Elasticsearch for a workspace, without Docker."""

from ontolink.servers.control import down, running, up

__all__ = ["down", "running", "up"]
