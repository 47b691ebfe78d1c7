"""GEO series and data sets, as SOFT or MINiML. Each is one document. Samples and platforms are
not documents: a hundred samples repeat one description, and are no more evidence than one."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.markup import Element, read_elements, texts
from ontolink.errors import InputError
from ontolink.io.files import MAX_RECORD, NOT_UTF8, TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "GEO SOFT, MINiML"
CHECKS_ENCODING = True
"""GEO's own files have stray Latin-1 in their samples, which are not read."""

_STUDY = re.compile(r"\^(?:SERIES|DATASET) *= *(\S+)", re.I)
_ATTRIBUTE = re.compile(r"!(?:series|dataset)_(\w+) *=(.*)", re.I)


def fit(file: TextFile) -> Fit:
    as_soft = re.match(r"\s*\^(DATABASE|SERIES|DATASET|PLATFORM|SAMPLE) *=", file.head, re.I)
    return Fit.CERTAIN.when(as_soft or xml_root(file) == "MINiML")


def read(file: TextFile) -> Iterator[Item]:
    try:
        yield from read_elements(file, "Series", _from_xml) if xml_root(file) else _from_soft(file)
    except UnicodeEncodeError as error:
        raise InputError(
            file.name, NOT_UTF8, f"after {error.object[: error.start][-40:]!r}"
        ) from error


def _from_soft(file: TextFile) -> Iterator[Item]:
    id_, place, size = "", "", 0
    values: dict[str, list[str]] = {}
    for number, line in file.lines():
        # A data set is declared once more, before its table.
        if (study := _STUDY.match(line)) and study[1] != id_:
            if id_:
                yield _entry(id_, values, place)
            id_, place, size, values = study[1], f"line {number}", 0, {}
        elif found := _ATTRIBUTE.match(line):
            if (size := size + len(line)) > MAX_RECORD:
                raise file.oversized(place)
            values.setdefault(found[1].lower(), []).append(found[2].strip())
    if id_:
        yield _entry(id_, values, place)


def _from_xml(series: Element, place: str) -> Iterator[Item]:
    values = {
        "title": texts(series, "Title"),
        "summary": texts(series, "Summary"),
        "overall_design": texts(series, "Overall-Design"),
        "submission_date": texts(series, "Status/Submission-Date"),
    }
    yield _entry("".join(texts(series, "Accession")[:1]), values, place)


def _entry(id_: str, values: dict[str, list[str]], place: str) -> RawEntry:
    def joined(*keys: str) -> str:
        text = "\n".join(value for key in keys for value in values.get(key, ()))
        return text.encode().decode()  # Which fails on a byte that was not UTF-8.

    return RawEntry(
        place,
        id=id_,
        title=joined("title"),
        text=joined("summary", "description", "overall_design"),
        date=joined("submission_date", "update_date"),
        source="geo",
    )
