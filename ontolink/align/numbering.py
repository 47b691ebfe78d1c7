"""Terms and documents each have two numberings, and mypy refuses an array of one for the other.

A variable is named for its numbering too. A `term` has the vocabulary's number, and a `subject`,
`object` or `local` its profile's. A `document` has the snapshot's number, a `row` is its place
in the profiles, and a `position` is its place among the rows of one context.
"""

from typing import NewType

import numpy as np
from numpy.typing import NDArray

_Term = NewType("_Term", np.int64)
_LocalTerm = NewType("_LocalTerm", np.int64)
_Document = NewType("_Document", np.int64)
_Row = NewType("_Row", np.int64)

# A new array of plain integers can be any of them.
Terms = NDArray[np.int32 | _Term]
LocalTerms = NDArray[np.int32 | _LocalTerm]
Documents = NDArray[np.int32 | _Document]
Rows = NDArray[np.int32 | _Row]
