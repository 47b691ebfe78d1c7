"""CSV, TSV and workbooks, as spreadsheets, databases and reference managers save them."""

from collections.abc import Iterator

from ontolink.corpus.columns import DocumentFile, read_rows
from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item
from ontolink.corpus.headings import NAMES, Layout, layout
from ontolink.io.sniffing import Fit
from ontolink.io.tables import Table, headed_table

NAME = "CSV, TSV, Excel"

_LONGEST_HEADING = 60


def fit(file: DocumentFile) -> Fit:
    if file.head.lstrip()[:1] in ("<", "{", "[") and not file.sheet:
        return Fit.NONE
    table, fields = _table(file)
    header, usable = table.header.cells, not file.lacks(table.header.cells, fields)
    if file.sheet:  # Of several sheets, some hold notes or totals.
        return Fit.GENERAL.when(usable or not file.archived)
    named = file.path.suffix.lower() in (".csv", ".tsv", ".tab")
    # A sentence with commas can pass for a header, but the next will not be as wide.
    below = next(table.preview(), table.header).cells
    even = len(below) >= len(header) and not any(below[len(header) :])
    tabbed = table.separator == "\t" and len(header) > 1
    if usable and (_known(fields) > 1 or tabbed) and (even or named):
        return Fit.GENERAL
    meant = file.columns and (fields.keys() & file.columns or file.name == "stdin")
    return Fit.FALLBACK.when(named or meant)


def read(file: DocumentFile) -> Iterator[Item]:
    table, fields = _table(file)
    if error := file.lacks(table.header.cells, fields):
        raise error
    names: dict[str, None] = {}
    for number, name in enumerate(table.header.cells, 1):
        names[name if name and name not in names else f"column {number}"] = None
    rows = (
        Skipped(row.fault, row.place)
        if row.fault
        else (row.place, dict(zip(names, row.cells, strict=False)))
        for row in table.rows()
    )
    return read_rows(file, rows)


def _table(file: DocumentFile) -> tuple[Table, Layout]:
    def fields(cells: list[str]) -> Layout:
        # Every text file is tried as a table, and no known heading is as long as a sentence.
        names = [cell for cell in cells if file.columns or len(cell) < _LONGEST_HEADING]
        return layout(names, file.columns) if names else {}

    table = headed_table(file, lambda cells: _known(fields(cells)))
    if len(table.header.cells) == 1 and file.path.suffix.lower() != ".csv":
        table = table._replace(separator="\t")  # In a lone column, a comma is text.
    return table, fields(table.header.cells)


def _known(fields: Layout) -> int:
    return len(fields.keys() & NAMES)
