"""How many documents mention some terms."""

from typing import Annotated, Any

import numpy as np

from ontolink.ontology.vocabulary import NO_CONTEXT
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters


def count(
    reader: Reader, /, *terms: str, context: str | None = None, **filters: Annotated[Any, Filters]
) -> int:
    """The number of documents that mention all of these terms, or terms below them."""
    numbers = [*map(reader.names.end, terms), *{reader.names.context(context)} - {NO_CONTEXT}]
    return int(reader.count(np.array([numbers], int), reader.counting(Filters(**filters)))[0])
