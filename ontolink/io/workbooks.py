"""Workbooks of Excel and LibreOffice. Each sheet becomes tab-separated text, so that whatever
reads a table reads a sheet by the same rules."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator

from ontolink.errors import InputError

OFFICE = re.compile(
    rb"\xd0\xcf\x11\xe0|PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|customXml/|xl/|mimetype)",
    re.S,
)
"""How the files of office programs start. Not all of them are workbooks."""
MAX_WORKBOOK = 1 << 30
"""Unpacked bytes. A workbook cannot be streamed."""

_OLD_EXCEL = "Workbook".encode("utf-16-le"), "EncryptedPackage".encode("utf-16-le")


def is_workbook(content: bytes) -> bool:
    signs = (b"xl/workbook.", b"opendocument.spreadsheet") if content[:2] == b"PK" else _OLD_EXCEL
    return any(sign in content for sign in signs)


def sheets(name: str, content: bytes, limit: int) -> dict[str, str]:
    """The text of each sheet that shows and has cells. A row is one line, so that a line's number
    is its row's: a line break within a cell is written as a carriage return."""
    limit = min(limit, MAX_WORKBOOK)
    too_large = InputError(
        name, f"it unpacks to over the limit of {limit >> 20} MB; save it as CSV"
    )
    if content[:2] == b"PK":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise too_large
    texts: dict[str, io.StringIO] = {}
    for sheet, row in _rows(name, content):
        if sheet not in texts:
            text = texts[sheet] = io.StringIO()
            writer = csv.writer(text, delimiter="\t")
        # A text that many cells share is packed only once.
        if (limit := limit - writer.writerow(row)) < 0:
            raise too_large
    found = {sheet: text.getvalue().replace("\r\n", "\n") for sheet, text in texts.items()}
    return {sheet: text for sheet, text in found.items() if text.strip()}


def _rows(name: str, content: bytes) -> Iterator[tuple[str, list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                yield from ((about.name, list(map(_text, row))) for row in sheet.iter_rows())
    except CalamineError as error:
        raise InputError(name, f"the workbook cannot be read ({error}); save it as CSV") from error


def _text(cell: object) -> str:
    if isinstance(cell, float):  # A workbook has no other kind of number.
        return str(cell).removesuffix(".0")
    return str(cell).replace("\r\n", "\r").replace("\n", "\r")
