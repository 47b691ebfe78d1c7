import datetime
import io
import zipfile

import pytest

from ontolink.errors import InputError
from ontolink.io.tables import TableRow, read_columns
from tests.io.samples import workbook

HEADINGS = {"name": ["name", "label"], "parent": ["parent id"]}


@pytest.fixture
def rows(tmp_path):
    def read(content):
        (path := tmp_path / "table").write_bytes(content)
        return list(read_columns(path, HEADINGS))

    return read


@pytest.mark.parametrize(
    "content",
    [
        b"a, b\tP\nc\n",
        b"label\tparent_id\na, b\tP\nc\n",
        b'My terms\r\n\r\nNote,Parent ID,# Name\r\ncaf\xe9,P,"a, b"\r\n,,\r\n,,c\r\n',
        b"name;label;parent id\na, b;x;P\nname;label;parent id\nc;y\n",
    ],
)
def test_fields_come_in_order_however_the_table_is_saved(rows, content):
    assert [(row.cells, row.fault) for row in rows(content)] == [
        (["a, b", "P"], ""),
        (["c", ""], ""),
    ]


def test_one_column_needs_no_quoting(rows):
    assert rows(b"name\na, b\n") == [TableRow(2, ["a, b", ""])]


def test_a_faulty_row_has_its_place_and_cause_and_costs_no_other(rows):
    _, wide, open_, sound = rows(b'name,parent id\ncafe,P\na, b,P\n"c,P\nd,P\n')
    assert wide.fault.startswith("more cells")
    assert open_.fault == "an unmatched quotation mark"
    assert sound == TableRow(5, ["d", "P"])


def test_an_encoding_fault_is_the_whole_files(rows):
    with pytest.raises(InputError, match=r"line 3: not UTF-8.*iconv"):
        rows(b"name\nlung\ncaf\xe9\n")


def test_an_unused_column_is_named(rows, caplog):
    rows(b"name,empty,disease\na,,gout\n")
    assert "not used: column 'disease'." in caplog.text


def test_a_sheet_is_a_table_whose_lines_are_its_rows(rows):
    cells = [["Mine"], [], [None, "Name", "Parent ID"], [None, 'a, "b"\tc\nd', 7]]
    assert rows(workbook(one=[*cells, [None, datetime.date(2019, 3, 1), 1.5]])) == [
        TableRow(4, ['a, "b"\tc\nd', "7"]),
        TableRow(5, ["2019-03-01", "1.5"]),
    ]


def test_sheets_without_the_header_are_named_and_hidden_ones_ignored(rows, caplog):
    book = workbook(notes=[["By me"]], a=[["name"], ["x"]], hidden=[["name"], ["y"]], empty=[])
    assert [row.cells[0] for row in rows(book)] == ["x"]
    assert "table/notes is not read" in caplog.text


def test_a_workbook_in_an_archive_is_read(rows):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.xlsx", workbook(one=[["name"], ["x"]]))
    assert rows(packed.getvalue()) == [TableRow(2, ["x", ""])]


def test_a_damaged_or_oversized_workbook_is_refused(rows, monkeypatch):
    book = workbook(one=[["name"], *[["long " * 1000]] * 100])
    with pytest.raises(InputError, match="damaged or cut short"):
        rows(book[:-30])
    monkeypatch.setattr("ontolink.io.workbooks.MAX_WORKBOOK", 100_000)
    with pytest.raises(InputError, match="over the limit"):
        rows(book)
