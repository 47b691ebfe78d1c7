"""Ovid's numbered records, from MEDLINE, Embase or PsycINFO, with tags or with labels in full."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.identifiers import accession
from ontolink.corpus.tagged import tagged_records
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit

NAME = "Ovid"

_NUMBER = r"\ufeff?(<)\d+\.? ?> *$"
_TAGGED = re.compile(rf"{_NUMBER}|([A-Z][A-Z0-9]) {{1,2}}-(?!\S)")
_LABELLED = re.compile(rf"{_NUMBER}|([A-Z][\w /&()-]{{1,50}}?) *$")
_START = re.compile(r"<\d+\.? ?> *\n+(?:(?!TY)([A-Z]\w) {1,2}- |[A-Z][\w ]+\n  +\S)")
_KEYWORDS = "MH", "KW", "ID", "MeSH Subject Headings", "Subject Headings", "Keyword Heading"


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(_START.search(file.head))


def read(file: TextFile) -> Iterator[Item]:
    start = _START.search(file.head)
    assert start
    searched = re.findall(r"(?m)^Database: .*", file.head[: start.start()])
    for record in tagged_records(file, _TAGGED if start[1] else _LABELLED, "<"):
        number = record.first("UI", "AN", "Unique Identifier", "Accession Number")
        entry = RawEntry(
            record.place,
            title=record.first("TI", "Title"),
            text="\n".join(record.lines("AB", "Abstract")),
            date=record.first("YR", "Year of Publication", "DP", "Publication Date"),
            keywords=[word.partition("/")[0].lstrip("*") for word in record.lines(*_KEYWORDS)],
            kinds=[kind.rstrip(".") for kind in record.lines("PT", "Publication Type")],
        )
        entry.take(accession(number, record.all("DB", "Database") or searched))
        entry.take("PMID:" + record.first("PM", "PMID").partition(" ")[0])  # A link may follow.
        yield entry.taking(*record.lines("DO", "DI", "DOI", "Digital Object Identifier"))
