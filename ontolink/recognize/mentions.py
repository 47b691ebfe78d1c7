"""The layout of a mention. Stores keep these bytes, so it is part of the stored format."""

import numpy as np

MENTION = np.dtype(
    [
        ("term", "<i4"),  # a row of the recognizer's ontologies, laid end to end
        ("start", "<u4"),  # code points of the field, end exclusive
        ("end", "<u4"),
        ("sentence", "<u2"),  # within the field, from 0
        ("field", "u1"),  # a position in corpus.document.FIELDS
        ("flags", "u1"),
    ]
)
NEGATED = 1
