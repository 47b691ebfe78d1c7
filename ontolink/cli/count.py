from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Context
from ontolink.options import Filters


def count(
    work: Work,
    terms: Annotated[list[str] | None, "Ids, names or synonyms."] = None,
    *,
    context: Context = None,
    **filters: Annotated[Any, Filters],
) -> None:
    """Count the documents that have all of these terms."""
    print(work.count(*terms or (), context=context, **filters))
