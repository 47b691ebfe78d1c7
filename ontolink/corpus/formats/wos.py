"""Web of Science's plain text. Its tab-delimited and Excel files are tables."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.tagged import tagged_records
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import Fit

NAME = "Web of Science"

_LINE = re.compile(r"\ufeff?([A-Z][A-Z0-9])(?!\S)")


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.match(r"\s*(FN .*\n+VR .*\n+)?PT [A-Z] *\n+[A-Z]\w ", file.head))


def read(file: TextFile) -> Iterator[Item]:
    record = None
    for record in tagged_records(file, _LINE, "PT"):
        yield RawEntry(
            record.place,
            pmid=record.first("PM"),
            doi=record.first("DI"),
            title=record.first("TI"),
            text="\n".join(record.lines("AB")),
            date=record.first("PY", "EA"),
            keywords=record.split("DE", "ID"),
            kinds=record.split("DT"),
        ).taking(record.first("UT"))
    if record and "ER" not in record:
        raise InputError(file.name, CUT_SHORT, record.place)
