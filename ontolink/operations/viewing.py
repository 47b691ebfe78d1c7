"""Stored links as a page, as a figure, or in Neo4j Browser."""

from pathlib import Path
from typing import get_args

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.io.atomic import check_path
from ontolink.io.figures import SUFFIXES
from ontolink.notes import log
from ontolink.operations import reading
from ontolink.operations.annotating import current_snapshot
from ontolink.operations.evidence import sentences
from ontolink.operations.exporting import provenance
from ontolink.operations.reading import Selection
from ontolink.output.network import PAPER, SCREEN, Colouring, network
from ontolink.output.network_figure import plot_network
from ontolink.output.page import write_page
from ontolink.servers import browser
from ontolink.stores.pair import Stores

PAGE_LINKS, FIGURE_LINKS = 500, 30
"""How many links are shown unless the caller says."""
MOST_LINKS = 5000


def view(
    stores: Stores, selection: Selection, limit: int | None, colouring: Colouring, path: Path
) -> int:
    check_path(path, (".html", *SUFFIXES))
    is_page = path.suffix.lower() == ".html"
    if limit is None:
        limit = PAGE_LINKS if is_page else FIGURE_LINKS
    if not 0 <= limit <= MOST_LINKS:
        raise OntolinkError(
            f"--limit can be up to {MOST_LINKS:,}. For more links, open the file of "
            "`ontolink export --format graphml` in Cytoscape or Gephi"
        )
    if colouring not in get_args(Colouring):
        raise OntolinkError(f'terms are coloured by ontology or by cluster, not by "{colouring}"')
    selection, limit = selection.resolved(stores), limit or MOST_LINKS
    found = reading.links(stores, selection, limit=limit + 1)
    if found.is_empty():
        raise OntolinkError(f"there are no links to show, so {path} was not written")
    links, cut = found.head(limit), found.height > limit
    if cut:
        more = "a higher --limit shows" if limit < MOST_LINKS else "`ontolink export` gives"
        log.info("These are the best %s links; %s more.", f"{limit:,}", more)
    title, caption = _title(stores, selection), _caption(links, cut, selection.specific)
    drawn = network(links, stores.vocabulary().terms, title, caption, SCREEN if is_page else PAPER)
    if is_page:
        record, runs = provenance(stores, selection), set(links["run"])
        record["runs"] = [run for run in record["runs"] if run["id"] in runs]
        evidence = sentences(stores, current_snapshot(stores), links)
        write_page(drawn, evidence, record, colouring, path)
    else:
        plot_network(drawn, colouring, path)
    return links.height


def browser_url(stores: Stores, selection: Selection) -> str:
    if not (connection := stores.connections.neo4j):
        raise OntolinkError(
            "Neo4j Browser needs Neo4j, and this workspace's graph is embedded. Move it there "
            "with `ontolink up --copy`, or use `ontolink view`, which needs no server"
        )
    vocabulary, selection = stores.vocabulary(), selection.resolved(stores)
    reading.links(stores, selection, limit=1)  # It warns if there are none, or stale ones.
    tops = [selection.context] if selection.context else None
    if selection.context and selection.context in vocabulary.extents:
        members = vocabulary.whole(selection.context).members
        tops = vocabulary.ids(members[vocabulary.hierarchy.parents.sizes()[members] == 0])
    return browser.browser_url(connection, selection.term, tops, below=True)


def _title(stores: Stores, selection: Selection) -> str:
    terms = stores.vocabulary().terms

    def name(label: str) -> str:
        return next(iter(terms.filter(pl.col("id") == label)["name"]), None) or label.upper()

    title = "Links"
    if selection.term:
        title += f" of {name(selection.term)}" + " and the terms below it" * selection.below
    if selection.context:
        title += f" in {name(selection.context)}"
    return title if selection.term or selection.context else "Links in the literature"


def _caption(links: pl.DataFrame, cut: bool, specific: bool) -> str:
    contexts = links.unique("context")["context_name"]
    where = f"{len(contexts):,} contexts" if len(contexts) > 1 else contexts[0]
    count = f"{links.height:,} {'specific ' * specific}link{'s' * (links.height > 1)}"
    return f"{'The best' if cut else 'All'} {count}, in {where or 'the whole corpus'}."
