"""CSV and TSV, as spreadsheets, databases and reference managers save them."""

from collections.abc import Iterator

from ontolink.corpus.columns import DocumentFile, Layout, entry, layout
from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item, kinds_in, numbered, standard_id
from ontolink.io.sniffing import Fit
from ontolink.io.tables import Table, headed_table
from ontolink.notes import log

NAME = "CSV, TSV"

_ABSENT = {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-", r"\N"}
_ABSENT |= {"[No abstract available]"}


def fit(file: DocumentFile) -> Fit:
    if file.head.lstrip()[:1] in ("<", "{", "["):
        return Fit.NONE
    table, fields = _table(file)
    named = file.path.suffix.lower() in (".csv", ".tsv", ".tab")
    # A sentence with commas can pass for a header, but the next will not be as wide.
    even = len(next(table.preview(), table.header).cells) == len(table.header.cells)
    if len(fields) > 1 and (even or named) and not file.lacks(table.header.cells, fields):
        return Fit.GENERAL
    meant = file.columns and (fields.keys() & file.columns or file.name == "stdin")
    return Fit.FALLBACK.when(named or meant)


def read(file: DocumentFile) -> Iterator[Item]:
    table, fields = _table(file)
    if error := file.lacks(table.header.cells, fields):
        raise error
    columns = {name: table.header.cells.index(name) for names in fields.values() for name in names}
    warned = False
    for row in table.rows():
        if row.fault:
            yield Skipped(row.fault, row.place)
            continue
        cells = {name: row.cells[at] for name, at in columns.items()}
        present = {name: "" if cell in _ABSENT else cell for name, cell in cells.items()}
        found = entry(present, fields, row.place)
        found.kinds = [*found.kinds, *kinds_in(found.title)]
        if found.pmid and not standard_id(numbered(found.pmid, "PMID:")) and not warned:
            log.warning(
                "%s, %s: %.30r is not a PMID, and is not used.", file.name, row.place, found.pmid
            )
            warned = True
        if found.id.isdigit():
            found.id, found.local_id = "", found.id
        yield found


def _table(file: DocumentFile) -> tuple[Table, Layout]:
    table = headed_table(file, lambda cells: len(layout(cells, file.columns)))
    return table, layout(table.header.cells, file.columns)
