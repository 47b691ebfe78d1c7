"""Terms and their links as py2neo objects: `pip install 'ontolink[py2neo]'`.

py2neo is at end of life, so nothing else in ontolink imports this module.
"""

import re
from typing import Any, NamedTuple

from ontolink.errors import OntolinkError
from ontolink.links.schema import LINKS
from ontolink.workspace import Workspace

try:
    from py2neo.ogm import Model, Property, RelatedFrom, RelatedTo, Repository
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("ontolink.ogm needs `pip install 'ontolink[py2neo]'`") from error


def connect(workspace: Workspace) -> Repository:
    """The Neo4j database that holds this workspace's graph."""
    connection = workspace._stores.connections.neo4j
    if connection is None:
        raise OntolinkError("py2neo needs Neo4j; move the graph there with `ontolink up --copy`")
    if connection.ca_file:
        raise OntolinkError("py2neo cannot be given a CA file; use `Workspace.cypher` instead")
    workspace.ontologies()  # Refuses a server that is down, or is another workspace's.
    auth = connection.user, connection.password or ""
    # py2neo predates Neo4j 5, so it goes straight to the named server, with no routing.
    uri = re.sub(r"^neo4j", "bolt", connection.uri)
    return Repository(uri, name=connection.database, auth=auth)


class Term(Model):  # type: ignore[misc]
    __primarykey__ = "id"

    id = Property()
    name = Property()
    ontology = Property()
    definition = Property()
    synonyms = Property()
    growth_probability = Property()

    parents = RelatedTo("Term", "IS_A")
    children = RelatedFrom("Term", "IS_A")
    wholes = RelatedTo("Term", "PART_OF")
    parts = RelatedFrom("Term", "PART_OF")

    def links(self, context: str | None = None) -> list["Link"]:
        """Best first, in every context or in the one with this id ("" for no context).

        `RelatedTo` keeps one edge for each pair, and so would lose all of its contexts but one.
        """
        node = self.__node__
        edges = node.graph.match({node}, "LINKED_TO")
        if context is not None:
            edges = edges.where(context=context)
        links = [
            Link(Term.wrap(edge.start_node), Term.wrap(edge.end_node), dict(edge)) for edge in edges
        ]
        return sorted(links, key=lambda link: -link.properties.get("relevance", 0))


class Link(NamedTuple):
    """One `LINKED_TO` edge. Its properties are also its attributes, as in `link.score`."""

    subject: Term
    object: Term
    properties: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        if name not in LINKS:
            raise AttributeError(name)
        return self.properties.get(name)
