import gzip
from datetime import date

import pytest

from ontolink import InputError
from ontolink.ontology.annotations import read_gaf

ROWS = ("a", 1, "IDA", "20200131", "enables"), ("b", 2, "IEA", "20190101", "NOT|enables")


def test_not_rows_are_left_out(gaf):
    assert read_gaf(gaf("a.gaf", *ROWS)).rows() == [
        ("DB", "a", "A", "enables", "T:0001", "IDA", "taxon:1", date(2020, 1, 31))
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("protein", "protéine").encode("latin-1"),
        lambda text: gzip.compress(f"\n{text}\t\t\n\n".encode()),
        lambda text: text.replace("20200131", "2020-01-31").encode(),
    ],
)
def test_files_as_people_save_them(gaf, save):
    path = gaf("a.gaf", *ROWS)
    expected = read_gaf(path)
    path.write_bytes(save(path.read_text()))
    assert read_gaf(path).equals(expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t", ",", "line 2: a GAF row has 15 or more columns"),
        ("20190101", "20191301", "line 3: column 14 holds '20191301'"),
        ("T:0001", "cell", "line 2: column 5 holds 'cell'"),
        ("\nDB", "\n!DB", "holds no annotations"),
    ],
)
def test_faults_name_their_place(gaf, old, new, message):
    path = gaf("a.gaf", *ROWS)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_gaf(path)


def test_real_files(shared):
    paths = list((shared / "data/formats").rglob("*.gaf"))
    assert paths
    for path in paths:
        rows = [line.split("\t") for line in path.read_text().splitlines() if line[:1] not in "!"]
        expected = [(row[1], row[4]) for row in rows if "NOT" not in row[3].split("|")]
        assert read_gaf(path).select("gene", "term").rows() == expected
