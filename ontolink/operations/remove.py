"""Removing an ontology, or what came from one origin."""

from pathlib import Path

from ontolink.compute.workers import workers
from ontolink.corpus.merging import without
from ontolink.errors import OntolinkError
from ontolink.operations.shared.annotator import Annotator, in_batches
from ontolink.operations.shared.names import loaded_name
from ontolink.stores.stores import Stores


def remove_ontology(stores: Stores, name: str) -> None:
    """Remove an ontology, with the links that use its terms."""
    name = loaded_name(name, stores.graph.ontologies())
    with stores.changing("links", "documents"), workers() as pool:
        stores.graph.remove_ontology(name)
        for run in stores.graph.runs():
            if [name] in run.roles.values():
                stores.graph.remove_run(run.id)
        Annotator(stores, pool).catch_up()


def remove_documents(stores: Stores, origin: str | Path) -> int:
    """Remove the documents that came only from this file, folder or query, and count them."""
    name, path = str(origin), Path(origin).resolve()
    origins = [o for o in stores.index.origins() if o == name or Path(o).is_relative_to(path)]
    if not origins or not name:
        raise OntolinkError(f"no document came from {name}; see `ontolink status --origins`")
    gone = 0
    with stores.changing("documents"), workers() as pool:
        annotator = Annotator(stores, pool)
        for each in origins:
            for batch in in_batches(stores.index.entries(origin=each)):
                left = [entry for old in batch if (entry := without(old, each))]
                removed = {old.document.id for old in batch} - {new.document.id for new in left}
                annotator.store(left, list(removed))
                gone += len(batch) - len(left)
    return gone
