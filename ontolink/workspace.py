"""The public face, and the table of contents: each method is one function of `operations`."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from ontolink.operations.align import align
from ontolink.operations.attach import attach
from ontolink.operations.bridge import bridge
from ontolink.operations.brief import brief
from ontolink.operations.browse import browser_url
from ontolink.operations.compare import compare
from ontolink.operations.count import count
from ontolink.operations.cypher import cypher
from ontolink.operations.enrich import enrich
from ontolink.operations.explain import explain
from ontolink.operations.export import export
from ontolink.operations.forecast import citations, store_forecast
from ontolink.operations.index import index
from ontolink.operations.links import links, reversals
from ontolink.operations.load import load
from ontolink.operations.refresh import refresh
from ontolink.operations.related import related
from ontolink.operations.remove import remove_documents, remove_ontology
from ontolink.operations.shared.annotator import up_to_date
from ontolink.operations.shared.reader import Reader
from ontolink.operations.status import matches, ontologies, ontology, origins, runs, sources, status
from ontolink.operations.trend import emerging, trend
from ontolink.operations.up import copy_to_servers
from ontolink.operations.view import view
from ontolink.options import workspace_path
from ontolink.stores.connections import Connections, find_connections
from ontolink.stores.stores import Stores

Arguments = ParamSpec("Arguments")
First = TypeVar("First")
Result = TypeVar("Result")


def _method(
    operation: Callable[Concatenate[First, Arguments], Result],
    first: Callable[[Stores], First],
    after_alignments: bool = False,
) -> Callable[Concatenate["Workspace", Arguments], Result]:
    """The operation as a method, whose first argument is made from the workspace's stores."""

    @wraps(operation)
    def method(self: "Workspace", /, *arguments: Any, **options: Any) -> Result:
        waits = after_alignments and self._stores.writable
        with self._stores.changing("links", shared=True) if waits else nullcontext():
            return operation(first(self._stores), *arguments, **options)

    return method


def _changing(stores: Stores) -> Stores:
    return stores


class Workspace:
    """Ontologies, documents and links, in a folder or on the servers that it points to.

    The folder is `path`, else `ONTOLINK_WORKSPACE`, else `.ontolink`. The first write makes it.
    With `read_only`, or in a folder that cannot be written, no store is ever changed.
    A term is given by id, name or synonym, and a scope by an ontology's name or by a term, which
    stands for all below it too.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        connections: Connections | None = None,
        read_only: bool = False,
    ) -> None:
        self.path = workspace_path(path).absolute()
        connections = connections or find_connections(self.path)
        self._stores = Stores(self.path, connections, read_only=read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to servers. They open again if they are needed."""
        self._stores.close()

    def reader(self) -> Reader:
        """A view that keeps to one snapshot, and whose `ask` returns rows with their notes."""
        return up_to_date(self._stores)

    # Ontologies and documents in
    load = _method(load, _changing)
    index = _method(index, _changing)
    remove_ontology = _method(remove_ontology, _changing)
    remove_documents = _method(remove_documents, _changing)

    # Links
    align = _method(align, _changing)
    refresh = _method(refresh, _changing)
    links = _method(links, Reader)
    reversals = _method(reversals, up_to_date)
    cypher = _method(cypher, _changing)

    # Questions that need no alignment
    brief = _method(brief, up_to_date)
    count = _method(count, up_to_date)
    related = _method(related, up_to_date)
    explain = _method(explain, up_to_date)
    compare = _method(compare, up_to_date)

    # Trends, bridges and enrichment
    trend = _method(trend, up_to_date)
    emerging = _method(emerging, up_to_date)
    bridge = _method(bridge, up_to_date)
    enrich = _method(enrich, Reader)

    # What the workspace holds
    status = _method(status, Reader)
    ontologies = _method(ontologies, Reader)
    ontology = _method(ontology, Reader)
    runs = _method(runs, Reader)
    origins = _method(origins, Reader)
    sources = _method(sources, Reader)
    matches = _method(matches, up_to_date)

    # Pictures and exports
    view = _method(view, up_to_date)
    export = _method(export, Reader, after_alignments=True)
    browser_url = _method(browser_url, Reader)

    # Forecasts
    citations = _method(citations, up_to_date)
    store_forecast = _method(store_forecast, _changing)

    # Servers
    copy_to_servers = _method(copy_to_servers, _changing)
    attach = _method(attach, _changing)
