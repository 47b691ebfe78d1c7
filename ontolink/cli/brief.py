from pathlib import Path
from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import AnyTerm, Format
from ontolink.cli.shared.printing import say, show
from ontolink.options import Filters


def brief(
    work: Work,
    context: AnyTerm = None,
    *,
    against: Annotated[str | None, "TERM", "Contrast it with this, not with its siblings."] = None,
    between: Annotated[
        tuple[str, str] | None, "SUBJECTS OBJECTS", "Only the pairs of two ontologies or terms."
    ] = None,
    top: Annotated[int | None, "Rows in each list; 0 for all. Default: 5 terms, 10 pairs."] = None,
    from_file: Annotated[Path | None, "FILE", "A table with the column context."] = None,
    output: Annotated[
        Path | None, "FILE", "Write a report (.md, .html) or rows (.tsv, .csv, .json, .parquet)."
    ] = None,
    format: Format = "table",
    **filters: Annotated[Any, Filters],
) -> None:
    """Show what is particular to a disease or any other term, with quotes."""
    from ontolink.output.briefs import print_brief

    rows = work.brief(
        context,
        against=against,
        between=between,
        top=top,
        from_file=from_file,
        output=output,
        **filters,
    )
    if output:
        say(f"Wrote {output}.")
    elif format == "table":
        print_brief(rows)
    else:
        show(rows, format)
