"""CSV and TSV, as spreadsheets, databases and reference managers save them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ontolink.corpus.columns import DocumentFile, Layout, entry, layout
from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item, kinds_in, numbered, standard_id
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD
from ontolink.io.sniffing import Fit
from ontolink.notes import log

NAME = "CSV, TSV"

_HEADER_WITHIN = 50
_ABSENT = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-", r"\N"}
_ABSENT |= {"[No abstract available]"}


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    fields: Layout


def fit(file: DocumentFile) -> Fit:
    if file.head.lstrip()[:1] in ("<", "{", "["):
        return Fit.NONE
    header = _header(file)
    if len(header.fields) > 1 and not file.lacks(header.names, header.fields):
        # A sentence with commas can pass for a header, but the next will not be as wide.
        rows = (cells for _, cells in _head_rows(file, header.delimiter, header.line) if any(cells))
        if len(next(rows, header.names)) == len(header.names) or _named(file):
            return Fit.GENERAL
    meant = file.columns and (header.fields.keys() & file.columns or file.name == "stdin")
    return Fit.FALLBACK.when(_named(file) or meant)


def read(file: DocumentFile) -> Iterator[Item]:
    header = _header(file)
    if error := file.lacks(header.names, header.fields):
        raise error
    width, warned = len(header.names), False
    for number, cells in _rows(file, header):
        place = f"line {number}"
        if cells is None:
            yield Skipped("an unmatched quotation mark", place)
            continue
        cells = [cell.strip() for cell in cells]
        if not any(cells) or cells == header.names:
            continue
        if any(cells[width:]):
            yield Skipped("more cells than the header has; quote those with separators", place)
            continue
        cells += [""] * (width - len(cells))
        # Reversed, so that the first of two columns with one name counts.
        pairs = zip(reversed(header.names), reversed(cells[:width]), strict=True)
        row = {name: "" if cell in _ABSENT else cell for name, cell in pairs}
        found = entry(row, header.fields, place)
        found.kinds = [*found.kinds, *kinds_in(found.title)]
        if found.pmid and not standard_id(numbered(found.pmid, "PMID:")) and not warned:
            log.warning(
                "%s, %s: %.30r is not a PMID, and is not used.", file.name, place, found.pmid
            )
            warned = True
        if found.id.isdigit():
            found.id, found.local_id = "", found.id
        yield found


def _named(file: DocumentFile) -> bool:
    return file.path.suffix.lower() in (".csv", ".tsv", ".tab")


def _header(file: DocumentFile) -> _Header:
    """The row that names most fields, under any separator. Titles may stand above it."""
    single = _named(file) or file.columns
    headers = [
        _Header(line, delimiter, cells, layout(cells, file.columns))
        for delimiter in "\t,;|"
        if delimiter in file.head or delimiter == ","
        for line, cells in _head_rows(file, delimiter)
        if len(cells) > 1 or single
    ]
    return max(
        headers,
        key=lambda header: (len(header.fields), -header.line, len(header.names)),
        default=_Header(0, ",", [], {}),
    )


def _head_rows(
    file: DocumentFile, delimiter: str, after: int = 0
) -> Iterator[tuple[int, list[str]]]:
    lines = islice(io.StringIO(file.head), after, None)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in islice(filter(any, rows), _HEADER_WITHIN):
            yield after + rows.line_num, [cell.strip() for cell in cells]


def _rows(file: DocumentFile, header: _Header) -> Iterator[tuple[int, list[str] | None]]:
    """The rows below the header, each with its first line's number."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD))
    taken: list[tuple[int, str]] = []
    size = 0

    def lines() -> Iterator[str]:
        nonlocal size
        for number, line in islice(file.lines(), header.line, None):
            taken.append((number, line))
            size += len(line) + 100  # A line costs more memory than its characters.
            if size > MAX_RECORD:
                raise file.oversized(f"line {taken[0][0]}")
            yield line

    rows = csv.reader(lines(), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(rows)
            yield taken[0][0], cells
        except StopIteration:
            return
        except csv.Error as error:
            if "end of data" in str(error) and len(taken) == 1 and header.delimiter != "\t":
                raise InputError(file.name, CUT_SHORT, f"line {taken[0][0]}") from error
            yield from ((number, _alone(line, header)) for number, line in taken)
        taken.clear()
        size = 0


def _alone(line: str, header: _Header) -> list[str] | None:
    """The cells of a line near a stray quotation mark, if they are beyond doubt. Scripts write TSV
    with no quoting at all."""
    try:
        cells = next(csv.reader([line], delimiter=header.delimiter, strict=True), [])
    except csv.Error:
        cells = line.split("\t")
    return cells if len(cells) == len(header.names) or line.isspace() else None
