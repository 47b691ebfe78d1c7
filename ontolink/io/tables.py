"""Tables, as spreadsheets, databases and scripts save them. Only this module knows of separators
and quotation marks: its callers see a header and rows of cells, from text and workbooks alike."""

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
from ontolink.notes import log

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
                yield TableRow(self.header.line + rows.line_num, _cleaned(cells))

    def rows(self) -> Iterator[TableRow]:
        """The rows below the header, each as wide as it, but none that is empty or repeats it."""
        width = len(self.header.cells)
        for line, cells, fault in self._parse():
            cells = _cleaned(cells)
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
        width = len(self.header.cells)
        fits = not width or (len(cells) >= width and not "".join(cells[width:]).strip())
        return TableRow(number, cells, "" if fits else "an unmatched quotation mark")


def headed_table(file: TextFile, known: Callable[[list[str]], int], usual: str = ",") -> Table:
    """The header is the row in which most is `known`, under any separator. Titles may stand
    above it."""
    usual = "\t" if file.sheet else usual
    tables = (
        Table(file, separator, row)
        for separator in "\t,;|"
        if separator == usual or (separator in file.head and not file.sheet)
        for row in Table(file, separator).preview()
    )
    return max(
        tables,
        key=lambda table: (known(table.header.cells), -table.header.line, len(table.header.cells)),
        default=Table(file, usual),
    )


def loose_rows(file: TextFile) -> Iterator[tuple[str, list[str]]]:
    """The rows of what may be a table or a mere list, each whole and in cells. The separator is
    the one in most lines, or else a space. `#` starts a comment."""
    lines = [line for line in file.head.split("\n") if line.strip()[:1] not in "#"]
    uses = {mark: sum(mark in line for line in lines) for mark in "\t;,|"}
    separator = max(uses, key=uses.__getitem__) if 2 * max(uses.values()) >= len(lines) else " "
    for row in Table(file, separator).rows():
        if not row.cells[0].startswith("#"):
            yield separator.join(row.cells), row.cells


def read_columns(path: Path, headings: Headings) -> Iterator[TableRow]:
    """Rows with one cell for each field, in order. A header names at least the first field.
    Without one, the fields are the first columns, and only tabs part them, as names have commas.
    Of several sheets, those with a header are read, or else the first. What is left is named."""
    parts = [_Part(file, headings) for file in text_files(path)]
    chosen = [part for part in parts if part.headed or not part.file.sheet] or parts[:1]
    for part in parts:
        if part not in chosen:
            log.warning(
                "%s is not read, as it has no header of %s.", part.file.name, listing(headings)
            )
            continue
        if part.unused and any(headings.values()):
            log.warning(
                "%s: not used: %s %s. The columns that are read are %s.",
                *(part.file.name, "column" + "s" * (len(part.unused) > 1)),
                *(listing(part.unused), listing(headings)),
            )
        for row in part.rows:
            if _UNDECODED.search("".join(row.cells)):
                raise InputError(part.file.name, NOT_UTF8, row.place)
        yield from part.rows


class _Part:
    """The wanted columns of one file or sheet."""

    def __init__(self, file: TextFile, headings: Headings) -> None:
        def known(cells: list[str]) -> int:
            found = match_columns(cells, headings)
            return len(found) if next(iter(headings)) in found else 0

        table = headed_table(file, known, "\t")
        self.file, self.headed = file, bool(known(header := table.header.cells))
        if self.headed:
            found = match_columns(header, headings)
            columns = [header.index(found[key][0]) if key in found else -1 for key in headings]
        else:
            table, header, columns = Table(file, "\t"), [], list(range(len(headings)))
        self.rows: list[TableRow] = []
        filled: set[int] = set()
        for line, cells, fault in table.rows():
            if not cells[0].startswith("#"):
                filled.update(at for at, cell in enumerate(cells) if cell)
            cells = [cells[at] if 0 <= at < len(cells) else "" for at in columns]
            if any(cells) or fault:
                self.rows.append(TableRow(line, cells, fault))
        names = dict(enumerate(header))
        self.unused = [names.get(at) or str(at + 1) for at in sorted(filled - {*columns})]


def match_columns(header: Iterable[str], headings: Headings) -> dict[str, list[str]]:
    """The columns that can fill each field. Case, spaces and punctuation do not matter."""
    present = {_plain(name): name for name in reversed(list(header))}
    found = {
        field: [present[name] for name in map(_plain, names) if name in present]
        for field, names in headings.items()
    }
    return {field: names for field, names in found.items() if names}


def listing(names: Iterable[str], most: int = 12) -> str:
    """Columns, for a message."""
    shown = [repr(name[:40]) for name in names]
    return ", ".join(shown[:most]) + f" and {len(shown) - most} more" * (len(shown) > most)


def _cleaned(cells: list[str]) -> list[str]:
    return [cell.strip().replace("\r", "\n") for cell in cells]


@lru_cache(1024)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
