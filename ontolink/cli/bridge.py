from typing import Annotated

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, Format, Limit
from ontolink.cli.shared.printing import show_best
from ontolink.options import LIMIT


def bridge(
    work: Work,
    term: Annotated[str | None, "Only pairs with this term."] = None,
    *,
    context: Branch = None,
    to: Annotated[str | None, "ONTOLOGY", "Only objects in this ontology or branch."] = None,
    limit: Limit = LIMIT,
    format: Format = "table",
) -> None:
    """Rank the pairs that are not linked but share linked terms."""
    shown = ["subject_name", "object_name", "context_name", "bridge_score", "both", "via_names"]
    show_best(work.bridge(term, context, to=to, limit=limit and limit + 1), format, shown, limit)
