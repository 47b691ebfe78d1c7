"""Starting a workspace's own servers, and moving its data to them."""

from contextlib import closing
from pathlib import Path

import polars as pl
from msgspec.structs import replace

from ontolink.compute.progress import progress
from ontolink.compute.workers import batches, workers
from ontolink.errors import OntolinkError, StoreError
from ontolink.notes import log
from ontolink.operations.shared.annotator import Annotator, in_batches
from ontolink.stores.connections import Connections, find_connections
from ontolink.stores.graph import GraphStore, LinkQuery
from ontolink.stores.sqlite import GRAPH, INDEX
from ontolink.stores.stores import Stores

_LINKS_AT_ONCE = 20_000


def up(path: Path, copy: bool, usual_ports: bool) -> Connections:
    from ontolink import servers

    started, used = servers.up(path, usual_ports=usual_ports), find_connections(path)
    for variable, found in ("NEO4J_URI", used.neo4j), ("ELASTICSEARCH_URL", used.elasticsearch):
        if found and not found.managed:
            log.warning("ONTOLINK_%s is set, so commands use that server instead.", variable)
    if copy:
        with closing(Stores(path.absolute(), used)) as stores:
            copy_to_servers(stores)
    elif any((path / store).exists() for store in (GRAPH, INDEX)):
        log.info(
            "Commands now use the servers. This workspace also has embedded stores:"
            " `ontolink up --copy` copies their data over."
        )
    return started


def copy_to_servers(stores: Stores) -> pl.DataFrame:
    """Copy what the embedded stores hold to the servers, and count what is there then. The embedded
    ones keep it, and repeating an interrupted copy finishes it."""
    if stores.connections == Connections():
        raise OntolinkError(
            "there are no servers to copy to; run `ontolink up --copy`, or set ONTOLINK_NEO4J_URI "
            "and ONTOLINK_ELASTICSEARCH_URL"
        )
    embedded = Stores(stores.path, Connections())
    with stores.changing("links", "documents"), workers() as pool:
        state = stores.index.state()
        if stores.connections.neo4j:
            _copy_graph(embedded.graph, stores.graph)
        annotator = Annotator(stores, pool)
        if stores.connections.elasticsearch:
            entries = embedded.index.entries()
            with progress("Copying documents", embedded.index.state().documents) as advance:
                for batch in in_batches(entries):
                    ids = [entry.document.id for entry in batch] if state.documents else []
                    there = {entry.document.id for entry in stores.index.find(ids)}
                    annotator.store([entry for entry in batch if entry.document.id not in there])
                    advance(len(batch))
        annotator.catch_up()
    counts = {
        "ontologies": len(stores.graph.ontologies()),
        "documents": stores.index.state().documents,
        "links": stores.graph.link_counts()["links"].sum(),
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
