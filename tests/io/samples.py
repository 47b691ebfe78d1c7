import io

from openpyxl import Workbook


def workbook(**sheets):
    """An .xlsx file with these rows in each sheet. The one named "hidden" is so."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
