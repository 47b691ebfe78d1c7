"""Named tuples of equally long arrays, which is how kernels take and give tables."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from ontolink.compute.compiled import Array

Columns = TypeVar("Columns", bound=tuple[Any, ...])


def take(table: Columns, chosen: Array) -> Columns:
    """Some rows, by position or by mask."""
    return type(table)(*(take(c, chosen) if isinstance(c, tuple) else c[chosen] for c in table))


def joined(tables: Sequence[Columns]) -> Columns:
    """The rows of one or more tables, one after another."""
    columns = zip(*tables, strict=True)
    return type(tables[0])(
        *(joined(c) if isinstance(c[0], tuple) else np.concatenate(c) for c in columns)
    )
