"""How many documents mention some terms."""

from typing import Annotated, Any

import numpy as np

from ontolink.operations.shared.advice import note_uncounted
from ontolink.operations.shared.reader import Reader
from ontolink.options import Filters


def count(
    reader: Reader, /, *terms: str, context: str | None = None, **filters: Annotated[Any, Filters]
) -> int:
    """The number of documents that mention all of these terms, or terms below them."""
    named = [(text, reader.names.end(text)) for text in terms]
    if context:
        named.append((context, reader.names.context(context)))
    numbers = np.array([[term for _, term in named]], int)
    total = int(reader.count(numbers, reader.counting(Filters(**filters)))[0])
    for text, term in named:
        note_uncounted(reader, text, term)
    return total
