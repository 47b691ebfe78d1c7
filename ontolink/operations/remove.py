"""Removing an ontology, or what came from one origin."""

from pathlib import Path

from ontolink.compute.workers import workers
from ontolink.errors import OntolinkError
from ontolink.operations.shared.annotator import Annotator
from ontolink.operations.shared.names import loaded_name
from ontolink.operations.shared.origins import take_out, within
from ontolink.stores.stores import Stores


def remove_ontology(stores: Stores, name: str) -> None:
    """Remove an ontology, with the links that use its terms, or a set of mappings."""
    name = loaded_name(name, stores.graph.ontologies(), mappings=True)
    with stores.changing("links", "documents"), workers() as pool:
        stores.graph.remove_ontology(name)
        for run in stores.graph.runs():
            if [name] in run.roles.values():
                stores.graph.remove_run(run.id)
        Annotator(stores, pool).catch_up()


def remove_documents(stores: Stores, origin: str | Path) -> int:
    """Undo the indexing of a file, folder or query, and count the documents that only it had."""
    known = set(stores.index.origin_names())
    if not origin or not (origins := within(known, [origin]) | {str(origin)} & known):
        raise OntolinkError(f"no document came from {origin}; see `ontolink status --origins`")
    with stores.changing("documents"), workers() as pool:
        return take_out(stores.index, Annotator(stores, pool), origins)
