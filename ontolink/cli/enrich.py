from pathlib import Path
from typing import Annotated

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, Format, Limit
from ontolink.cli.shared.printing import show_best
from ontolink.options import LIMIT, MAX_GENES


def enrich(
    work: Work,
    genes: Annotated[Path, "A file of ids or symbols; - for standard input."],
    *,
    gaf: Annotated[Path | None, "FILE", "The genes' annotations. Default: their own links."] = None,
    to: Annotated[str, "ONTOLOGY", "The ontology or branch to test."],
    context: Branch = None,
    background: Annotated[
        Path | None, "FILE", "The measured genes. Default: all with a term."
    ] = None,
    max_genes: Annotated[int, "Carry no term with more genes over a link; 0 for any."] = MAX_GENES,
    all: Annotated[bool, "Every tested term, enriched or not."] = False,
    limit: Limit = LIMIT,
    format: Format = "table",
) -> None:
    """Test genes for enrichment in an ontology, by their links or their annotations."""
    rows = work.enrich(
        genes, gaf=gaf, to=to, context=context, background=background, max_genes=max_genes, all=all
    )
    shown = ["term", "term_name", "study_count", "background_count", "fold", "q"]
    show_best(rows, format, [*shown, "via_names" if "via" in rows.columns else "genes"], limit)
