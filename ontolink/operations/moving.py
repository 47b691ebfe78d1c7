"""Between the embedded stores and the servers."""

import polars as pl
from msgspec.structs import replace

from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.errors import OntolinkError, StoreError
from ontolink.notes import log
from ontolink.operations.annotating import BATCH_CHARACTERS, Annotator, weight
from ontolink.stores import identity
from ontolink.stores.connections import Connections
from ontolink.stores.graph import GraphStore, LinkQuery
from ontolink.stores.locks import lock
from ontolink.stores.pair import Stores

_LINKS_AT_ONCE = 20_000


def copy_to_servers(servers: Stores) -> pl.DataFrame:
    """The embedded files stay as they are. Repeating an interrupted copy finishes it."""
    if servers.connections == Connections():
        raise OntolinkError(
            "there are no servers to copy to; run `ontolink up --copy`, or set ONTOLINK_NEO4J_URI "
            "and ONTOLINK_ELASTICSEARCH_URL"
        )
    embedded = Stores(servers.path, Connections())
    with lock(servers.path, "links"), lock(servers.path, "documents"), workers() as pool:
        state = servers.index.state()
        if servers.connections.neo4j:
            _copy_graph(embedded.graph, servers.graph)
        annotator = Annotator(servers, pool)
        if servers.connections.elasticsearch:
            entries = embedded.index.entries()
            with progress("Copying documents", embedded.index.state().documents) as advance:
                for batch in batches(
                    entries, BATCH_CHARACTERS, lambda entry: weight(entry.document)
                ):
                    ids = [entry.document.id for entry in batch] if state.documents else []
                    there = {entry.document.id for entry in servers.index.find(ids)}
                    annotator.store([entry for entry in batch if entry.document.id not in there])
                    advance(len(batch))
        annotator.catch_up()
    counts = {
        "ontologies": len(servers.graph.ontologies()),
        "documents": servers.index.state().documents,
        "links": servers.graph.link_counts()["links"].sum(),
    }
    return pl.DataFrame(counts)


def _copy_graph(source: GraphStore, target: GraphStore) -> None:
    ontologies, runs = source.ontologies(), source.runs()
    there = {each.name: each for each in target.ontologies() if not each.loading}
    if any(there.get(each.name, each) != each for each in ontologies) or (
        {run.id for run in target.runs()} - {run.id for run in runs}
    ):
        raise StoreError(
            f"Neo4j at {target.location} already holds other work of this workspace, which a copy "
            "would overwrite"
        )
    with progress("Copying ontologies", sum(each.terms for each in ontologies)) as advance:
        for each in ontologies:
            if each.name not in there:
                target.write_ontology(source.read_ontology(each.name))
            target.write_growth(each.name, source.read_growth(each.name))
            advance(each.terms)
    for run in runs:
        target.write_run(replace(run, finished=False))
    sizes = dict(source.link_counts().group_by("context").agg(pl.sum("links")).rows())
    with progress("Copying links", sum(sizes.values())) as advance:
        for contexts in batches(sorted(sizes), _LINKS_AT_ONCE, sizes.__getitem__):
            links = source.links(LinkQuery(contexts=contexts))
            target.swap_links(target.link_keys(contexts), links)
            advance(links.height)
    for run in runs:
        target.write_run(run)


def attach(stores: Stores, id: str | None) -> str:
    """Take the id of the workspace that the servers hold, and return it."""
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
    if identity.exists(stores.path) and (old := identity.read_id(stores.path)) != id:
        log.warning("This workspace was %s; `ontolink attach %s` goes back.", old, old)
    stores.path.mkdir(parents=True, exist_ok=True)
    identity.write_id(stores.path, id)
    stores.close()
    return id
