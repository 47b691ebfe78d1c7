import pytest

from ontolink.io.files import NOT_UTF8
from ontolink.io.tables import TableRow, read_columns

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
    undecoded, wide, open_, sound = rows(b'name,parent id\ncaf\xe9,P\na, b,P\n"c,P\nd,P\n')
    assert (undecoded.place, undecoded.fault) == ("line 2", NOT_UTF8)
    assert wide.fault.startswith("more cells")
    assert open_.fault == "an unmatched quotation mark"
    assert sound == TableRow(5, ["d", "P"])
