from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Context, Format, Term
from ontolink.cli.shared.printing import show
from ontolink.options import Significance


def explain(
    work: Work,
    subject: Term,
    object: Term,
    *,
    context: Context = None,
    evidence: Annotated[int, "How many sentences; 0 for all."] = 5,
    format: Format = "table",
    **options: Annotated[Any, Significance],
) -> None:
    """Show a pair's counts and evidence, and why it is a link or is not."""
    from ontolink.output.explanation import as_one_row, print_explanation

    explanation = work.explain(subject, object, context, evidence=evidence, **options)
    if format == "table":
        print_explanation(*explanation)
    else:
        show(as_one_row(*explanation), format)
