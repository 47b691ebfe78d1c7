from typing import Annotated

from typer import Option

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format, Scheduler
from ontolink.cli.shared.printing import show
from ontolink.options import RELATIONS


def load(
    work: Work,
    sources: Annotated[list[str], "Files, URLs, OBO Foundry ids, hgnc, ncbigene or mesh."],
    *,
    name: Annotated[
        str | None, Option("--as", metavar="NAME", help="Its name, if not its id prefix.")
    ] = None,
    relations: Annotated[str, "LIST", "The relations that make the hierarchy."] = ",".join(
        RELATIONS
    ),
    prefixes: Annotated[str, "LIST", "The id prefixes to keep. Default: the ontology's own."] = "",
    species: Annotated[
        int | None, "TAXON", "The genes to keep from gene_info. Default: human."
    ] = None,
    replace: Annotated[bool, "Allow a slim, a subset or an older release."] = False,
    scheduler: Scheduler = None,
    format: Format = "table",
) -> None:
    """Load ontologies, genes or mappings, and annotate the stored documents with them."""
    rows = work.load(
        sources,
        name=name,
        relations=relations.replace(",", " ").split(),
        prefixes=prefixes.replace(",", " ").split(),
        species=species,
        replace=replace,
        scheduler=scheduler,
    )
    show(rows, format)
