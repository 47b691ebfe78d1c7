"""JSON objects in an array or each over several lines, as in CSL JSON; or one object that holds
them all, as a service's envelope or a data frame does."""

import re
from collections.abc import Iterator

from ontolink.corpus.columns import DocumentFile
from ontolink.corpus.entry import Item
from ontolink.corpus.frames import holds_many, read_objects
from ontolink.corpus.objects import has_key, json_values
from ontolink.io.files import MAX_RECORD
from ontolink.io.sniffing import Fit

NAME = "JSON"

_MAX_WHOLE = 512 << 20
"""Characters in one object that holds all the records, which cannot be streamed."""


def fit(file: DocumentFile) -> Fit:
    starts = re.match(r'\s*(\[\s*\{|\{ *\n)\s*"', file.head) or holds_many(file)
    return Fit.GENERAL.when(starts and not has_key(file, "graphs"))


def read(file: DocumentFile) -> Iterator[Item]:
    limit = _MAX_WHOLE if holds_many(file) else MAX_RECORD
    return read_objects(file, json_values(file, limit=limit))
