"""Stored links as a page or a figure."""

from pathlib import Path
from typing import Annotated, Any, get_args

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.io.atomic import check_path
from ontolink.io.figures import SUFFIXES
from ontolink.notes import log
from ontolink.operations.shared.evidence import sentences
from ontolink.operations.shared.outputs import check_outputs
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.selection import Selection
from ontolink.options import Colouring, LinkFilters

PAGE_LINKS, FIGURE_LINKS = 500, 30
"""How many links are shown unless the caller says."""
MOST_LINKS = 5000


def view(
    reader: Reader,
    /,
    term: str | None = None,
    context: str | None = None,
    *,
    output: str | Path,
    limit: int | None = None,
    colour: Colouring = "ontology",
    **filters: Annotated[Any, LinkFilters],
) -> int:
    """Draw the best of `links` as a page (.html) or a figure (.svg, .pdf, .png), and count
    them. The `limit` is 500 for a page and 30 for a figure, unless it is given."""
    from ontolink.output.network import PAPER, SCREEN, network
    from ontolink.output.page import write_page

    check_path(path := Path(output), (".html", *SUFFIXES))
    check_outputs(reader.stores, path)
    is_page = path.suffix.lower() == ".html"
    if limit is None:
        limit = PAGE_LINKS if is_page else FIGURE_LINKS
    if not 0 <= limit <= MOST_LINKS:
        raise OntolinkError(
            f"--limit can be up to {MOST_LINKS:,}. For more links, open the file of "
            "`ontolink export --format graphml` in Cytoscape or Gephi"
        )
    if colour not in get_args(Colouring):
        raise OntolinkError(f'terms are coloured by ontology or by cluster, not by "{colour}"')
    selection = Selection(reader, term, context, LinkFilters(**filters))
    found = selection.links((limit := limit or MOST_LINKS) + 1)
    if found.is_empty():
        raise OntolinkError(f"there are no links to show, so {path} was not written")
    links, cut = found.head(limit), found.height > limit
    if cut:
        more = "a higher --limit shows" if limit < MOST_LINKS else "`ontolink export` gives"
        log.info("These are the best %s links; %s more.", f"{limit:,}", more)
    terms = reader.vocabulary.terms
    title, caption = _title(terms, selection), _caption(links, cut, selection.filters.specific)
    drawn = network(links, terms, title, caption, SCREEN if is_page else PAPER)
    if is_page:
        record, runs = selection.provenance(), set(links["run"])
        record["runs"] = [run for run in record["runs"] if run["id"] in runs]
        write_page(drawn, sentences(reader, links), record, colour, path)
    else:
        from ontolink.output.network_figure import plot_network  # A page needs no Matplotlib.

        plot_network(drawn, colour, path)
    return links.height


def _title(terms: pl.DataFrame, selection: Selection) -> str:
    def name(label: str) -> str:
        return next(iter(terms.filter(pl.col("id") == label)["name"]), None) or label.upper()

    title = "Links"
    if selection.term:
        title += f" of {name(selection.term)}" + " and the terms below it" * selection.filters.below
    if selection.context:
        title += f" in {name(selection.context)}"
    return title if selection.term or selection.context else "Links in the literature"


def _caption(links: pl.DataFrame, cut: bool, specific: bool) -> str:
    contexts = links.unique("context")["context_name"]
    named = contexts.filter(contexts != "")
    where = f"{len(named):,} contexts" if len(named) > 1 else "".join(named)
    where += " and the whole corpus" * (0 < len(named) < len(contexts))
    count = f"{links.height:,} {'specific ' * specific}link{'s' * (links.height > 1)}"
    return f"{'The best' if cut else 'All'} {count}, in {where or 'the whole corpus'}."
