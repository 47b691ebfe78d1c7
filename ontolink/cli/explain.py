from pathlib import Path
from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import AnyTerm, Context, Format
from ontolink.cli.shared.printing import show, show_best
from ontolink.options import Significance

_PAIR = [
    *("subject_name", "object_name", "context_name", "relation", "actor", "both"),
    *("increases", "decreases", "no_effect"),
]


def explain(
    work: Work,
    subject: AnyTerm = None,
    object: AnyTerm = None,
    *,
    context: Context = None,
    evidence: Annotated[int, "How many sentences; 0 for all."] = 5,
    from_file: Annotated[
        Path | None, "FILE", "A table with the columns subject, object and context."
    ] = None,
    format: Format = "table",
    **options: Annotated[Any, Significance],
) -> None:
    """Say what the papers claim of a pair, and why it is a link or is not."""
    from ontolink.output.explanation import as_one_row, print_explanation

    explanation = work.explain(
        subject, object, context, evidence=evidence, from_file=from_file, **options
    )
    if from_file:
        show_best(explanation.link, format, _PAIR)
    elif format == "table":
        print_explanation(*explanation)
    else:
        show(as_one_row(*explanation), format)
