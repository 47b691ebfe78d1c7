"""Stored links in Neo4j Browser."""

from ontolink.errors import OntolinkError
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import Selection
from ontolink.options import LinkFilters
from ontolink.output import browser


def browser_url(reader: Reader, term: str | None = None, context: str | None = None) -> str:
    """The address that opens Neo4j Browser on the best of `links`. It holds no password."""
    if not (connection := reader.stores.connections.neo4j):
        raise OntolinkError(
            "Neo4j Browser needs Neo4j, and this workspace's graph is embedded. Move it there "
            "with `ontolink up --copy`, or use `ontolink view`, which needs no server"
        )
    vocabulary, selection = reader.vocabulary, Selection(reader, term, context, LinkFilters())
    selection.links(limit=1)  # It warns if there are none, or stale ones.
    tops = [selection.context] if selection.context else None
    if selection.context and selection.context in vocabulary.extents:
        members = vocabulary.whole(selection.context).members
        tops = vocabulary.ids(members[vocabulary.hierarchy.parents.sizes()[members] == 0])
    return browser.browser_url(connection, selection.term, tops, below=True)
