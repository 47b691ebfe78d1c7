"""Sharing the servers' data between folders."""

from ontolink.errors import OntolinkError, StoreError
from ontolink.notes import log
from ontolink.stores import identity
from ontolink.stores.stores import Stores


def attach(stores: Stores, id: str | None = None) -> str:
    """Share the servers' data with the workspace that made it, and return that one's id."""
    if id is None:
        if not stores.connections.neo4j:
            raise OntolinkError(
                "set ONTOLINK_NEO4J_URI, or give the id that `ontolink status` shows"
            )
        from ontolink.stores.neo4j_graph import owner_of

        if not (id := owner_of(stores.connections.neo4j)):
            raise StoreError("that Neo4j database belongs to no workspace, so just use it")
    if not identity.is_id(id):
        raise OntolinkError(f'"{id}" is not the id of a workspace; `ontolink status` shows one')
    if identity.exists(stores.path) and (old := stores.id) != id:
        log.warning("This workspace was %s; `ontolink attach %s` goes back.", old, old)
    stores.create()
    identity.write_id(stores.path, id)
    stores.close()
    return id
