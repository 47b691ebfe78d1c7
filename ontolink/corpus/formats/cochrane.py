"""The Cochrane Library's plain text."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.tagged import tagged_records
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit

NAME = "Cochrane"

_LINE = re.compile(r"\ufeff?(Record) #\d+ of \d+|([A-Z]{2}|DOI):(?!\S)")


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.search(r"Record #\d+ of \d+\s+[A-Z]{2}: ", file.head[:2000]))


def read(file: TextFile) -> Iterator[Item]:
    for record in tagged_records(file, _LINE, "Record"):
        yield RawEntry(
            record.place,
            title=record.first("TI"),
            text="\n".join(record.lines("AB")),
            date=record.first("YR"),
            keywords=record.split("KY"),
            kinds=record.split("PT"),
        ).taking(*record.all("ID", "DOI", "PM"), *record.first("XR").split(","))
