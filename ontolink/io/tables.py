"""Tables, as spreadsheets, databases and scripts save them. Only this module knows of separators
and quotation marks: its callers see a header and rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD, NOT_UTF8, TextFile, text_files

Headings = Mapping[str, Sequence[str]]
"""For each field, the names of the columns that can fill it, best first."""

_HEADER_WITHIN = 50
_UNDECODED = re.compile("[\udc80-\udcff]")


class TableRow(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""
    """Why the cells cannot be trusted, if they cannot."""

    @property
    def place(self) -> str:
        return f"line {self.line}"


class Table(NamedTuple):
    file: TextFile
    separator: str
    header: TableRow = TableRow(0, [])

    def preview(self) -> Iterator[TableRow]:
        """The first rows below the header, which cost nothing of the file's stream."""
        lines = islice(io.StringIO(self.file.head), self.header.line, None)
        rows = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        with suppress(csv.Error):
            for cells in islice(filter(any, rows), _HEADER_WITHIN):
                yield TableRow(self.header.line + rows.line_num, [cell.strip() for cell in cells])

    def rows(self) -> Iterator[TableRow]:
        """The rows below the header, each as wide as it, but none that is empty or repeats it."""
        width = len(self.header.cells)
        for line, cells, fault in self._parse():
            cells = [cell.strip() for cell in cells]
            if width and not fault and any(cells[width:]):
                fault = "more cells than the header has; quote those with separators"
            if any(cells) and cells != self.header.cells:
                yield TableRow(line, (cells + [""] * width)[:width] if width else cells, fault)

    def _parse(self) -> Iterator[tuple[int, list[str], str]]:
        csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD))
        taken: list[tuple[int, str]] = []
        size = 0

        def lines() -> Iterator[str]:
            nonlocal size
            for number, line in islice(self.file.lines(), self.header.line, None):
                taken.append((number, line))
                size += len(line) + 100  # A line costs more memory than its characters.
                if size > MAX_RECORD:
                    raise self.file.oversized(f"line {taken[0][0]}")
                yield line

        rows = csv.reader(lines(), delimiter=self.separator, skipinitialspace=True, strict=True)
        while True:
            try:
                cells = next(rows)
                yield taken[0][0], cells, ""
            except StopIteration:
                return
            except csv.Error as error:
                if "end of data" in str(error) and len(taken) == 1 and self.separator != "\t":
                    raise InputError(self.file.name, CUT_SHORT, f"line {taken[0][0]}") from error
                yield from (self._alone(number, line) for number, line in taken)
            taken.clear()
            size = 0

    def _alone(self, number: int, line: str) -> TableRow:
        """A line near a stray quotation mark. Scripts write TSV with no quoting at all."""
        try:
            cells = next(csv.reader([line], delimiter=self.separator, strict=True), [])
        except csv.Error:
            cells = line.split("\t")
        fits = len(self.header.cells) in (0, len(cells))
        return TableRow(number, cells, "" if fits else "an unmatched quotation mark")


def headed_table(file: TextFile, known: Callable[[list[str]], int], usual: str = ",") -> Table:
    """The header is the row in which most is `known`, under any separator. Titles may stand
    above it."""
    tables = (
        Table(file, separator, row)
        for separator in "\t,;|"
        if separator in file.head or separator == usual
        for row in Table(file, separator).preview()
    )
    return max(
        tables,
        key=lambda table: (known(table.header.cells), -table.header.line, len(table.header.cells)),
        default=Table(file, usual),
    )


def loose_rows(path: Path) -> Iterator[tuple[str, list[str]]]:
    """The rows of what may be a table or a mere list, each whole and in cells. The separator is
    the one in most lines, or else a space. `#` starts a comment."""
    for file in text_files(path):
        lines = [line for line in file.head.split("\n") if line.strip()[:1] not in "#"]
        uses = {mark: sum(mark in line for line in lines) for mark in "\t;,"}
        separator = max(uses, key=uses.__getitem__) if 2 * max(uses.values()) >= len(lines) else " "
        for row in Table(file, separator).rows():
            if not row.cells[0].startswith("#"):
                yield separator.join(row.cells), row.cells


def read_columns(path: Path, headings: Headings) -> Iterator[TableRow]:
    """Rows with one cell for each field, in order. A header names at least the first field.
    Without one, the fields are the first columns, and only tabs part them, as names have commas."""

    def known(cells: list[str]) -> int:
        found = match_columns(cells, headings)
        return len(found) if next(iter(headings)) in found else 0

    for file in text_files(path):
        table = headed_table(file, known, "\t")
        if known(header := table.header.cells):
            found = match_columns(header, headings)
            columns = [
                header.index(found[field][0]) if field in found else -1 for field in headings
            ]
        else:
            table, columns = Table(file, "\t"), list(range(len(headings)))
        for line, cells, fault in table.rows():
            cells = [cells[at] if 0 <= at < len(cells) else "" for at in columns]
            if any(cells) or fault:
                yield TableRow(
                    line, cells, NOT_UTF8 if _UNDECODED.search("".join(cells)) else fault
                )


def match_columns(header: Iterable[str], headings: Headings) -> dict[str, list[str]]:
    """The columns that can fill each field. Case, spaces and punctuation do not matter."""
    present = {_plain(name): name for name in reversed(list(header))}
    found = {
        field: [present[name] for name in map(_plain, names) if name in present]
        for field, names in headings.items()
    }
    return {field: names for field, names in found.items() if names}


@lru_cache(1024)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
