from datetime import date

import pytest

from ontolink import OntolinkError
from ontolink.forecast import read_series
from ontolink.forecast.target import horizon_years

TERMS = {1: ("root", [])} | {number: (f"term {number}", [1]) for number in range(2, 60)}
HEADER = "data-version: releases/2021-03-04\ndate: 05:06:2022 10:00"


@pytest.mark.parametrize(
    ("name", "header", "expected"),
    [
        ("t-2020-01-02", HEADER, date(2020, 1, 2)),
        ("t_20200102", HEADER, date(2020, 1, 2)),
        ("t_2020.01.02", HEADER, date(2020, 1, 2)),
        ("t-2020-05", HEADER, date(2020, 5, 1)),
        ("t", HEADER, date(2021, 3, 4)),
        ("t", "data-version: 7.21\ndate: 05:06:2022 10:00", date(2022, 6, 5)),
        ("2019-08-07/t", "date: 12:17:2018 08:44", date(2019, 8, 7)),
    ],
)
def test_dates(write, name, header, expected):
    series = read_series([write(name, TERMS, header), write("2001-01-01", TERMS)])
    assert [release.date for release in series] == [date(2001, 1, 1), expected]


def test_a_folder_may_mix_formats_and_hold_other_files(write):
    folder = write("2020-01-01", {1: ("root", []), 2: ("a", [1])}).parent
    (folder / "2021-01-01.ttl").write_text("""
        @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        @prefix T: <http://purl.obolibrary.org/obo/T_> .
        T:0001 a owl:Class ; rdfs:label "root" .
        T:0002 a owl:Class ; rdfs:label "a" ; rdfs:subClassOf T:0001 .
        T:0003 a owl:Class ; rdfs:label "b" ; rdfs:subClassOf T:0002 .
    """)
    for name in "README.md", ".DS_Store", "genes.gaf":
        (folder / name).write_text("other")
    assert [len(release) for release in read_series([folder, folder / "2020-01-01.obo"])] == [2, 3]


def test_bad_series_are_refused(write, tmp_path):
    first = write("2020-01-01", TERMS)
    other = write("2021-01-01", TERMS)
    other.write_text(other.read_text().replace("T:", "U:"))
    for files, message in [
        ([first], "at least 2; found 1"),
        ([tmp_path / "absent"], "no such file or folder"),
        ([first, other], r"not releases of one ontology \(t and u\)"),
        ([first, write("copy-2020-01-01", TERMS)], "both dated 2020-01-01"),
        ([first, write("undated", TERMS)], "undated.obo: its header has no valid date"),
        ([first, write("2022-01-01", {1: TERMS[1]})], "looks like a slim"),
    ]:
        with pytest.raises(OntolinkError, match=message):
            read_series(files)


def test_horizons():
    assert horizon_years("6m") == horizon_years("6 Months") == horizon_years("0.5y") == 0.5
    assert horizon_years("2w") == horizon_years("14d")
    for text in "6", "0m", "-1y", "500y", "soon", "":
        with pytest.raises(OntolinkError, match="not a horizon"):
            horizon_years(text)
