"""JSON objects in an array, or each over several lines."""

import re
from collections.abc import Iterator

from ontolink.corpus.columns import DocumentFile, read_objects
from ontolink.corpus.entry import Item
from ontolink.corpus.objects import has_key, json_values
from ontolink.io.sniffing import Fit

NAME = "JSON"


def fit(file: DocumentFile) -> Fit:
    starts = re.match(r'\s*(\[\s*\{|\{ *\n)\s*"', file.head)
    return Fit.GENERAL.when(starts and not has_key(file, "graphs"))


def read(file: DocumentFile) -> Iterator[Item]:
    return read_objects(file, json_values(file))
