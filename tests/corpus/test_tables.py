import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontolink.corpus import Skipped
from ontolink.errors import InputError

CELL = st.text(st.sampled_from('aβé ,;\t"\n|'), max_size=20).map(lambda text: f"x{text}x")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    case=st.sampled_from([str.upper, str.title, " {} ".format]),
    above=st.sampled_from([[], [["Summary"], []], [["Search of 1 May", "", ""], ["", "", ""]]]),
)
def test_a_spreadsheet_gives_what_was_typed(read, rows, delimiter, encoding, case, above):
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=delimiter)
    writer.writerows([*above, map(case, ["pubmed id", "title", "abstract"])])
    for number, row in enumerate(rows, 1):
        writer.writerows([[number, *row], ["", "", ""], []])
    found = read(saved.getvalue().encode(encoding), "saved.csv")
    expected = [(f"PMID:{number}", *row) for number, row in enumerate(rows, 1)]
    assert [(each.id, each.title, each.text) for each in found] == expected


def test_other_columns_are_named_by_option(read):
    content = "Nr;Befund;Text\nb1;Asthma;other\n"
    [found] = read(content, "a.csv", columns={"id": "nr", "text": "Befund"})
    assert (found.id, found.text) == ("b1", "Asthma")
    with pytest.raises(InputError, match=r"no column is named 'Notiz'.*'Befund'"):
        read(content, "a.csv", columns={"text": "Notiz"})


def test_ids_get_one_spelling(read, caplog):
    content = (
        'pmid,doi,pmcid,title\n12.0,https://doi.org/10.1000/A%2FB,7,a\n"1,234",NA,,b\n1E+07,,,c\n'
        "1.25E+02,,,d\n１５,,,e\n"
    )
    assert [(each.id, *each.aliases) for each in read(content)] == [
        ("PMID:12", "DOI:10.1000/a/b", "PMC:PMC7"),
        ("PMID:1234",),
        ("",),
        ("PMID:125",),
        ("PMID:15",),
    ]
    assert "line 4: '1E+07' is not a PMID" in caplog.text


def test_a_citation_is_not_a_collection(read):
    content = "Title,Authors,Source\na,Doe,J 2020;1:1\nb,Doe,J 2021;2:5\n"
    assert {each.source for each in read(content, "embase.csv")} == {"documents"}


def test_a_stray_quotation_mark_swallows_no_rows(read):
    first, skipped, last = read('title,text\na,b\nc,"d\ne,f\n', "a.csv")
    assert (first.text, last.text) == ("b", "f")
    assert skipped == Skipped("an unmatched quotation mark", "line 3")
    unquoted = read('title\ttext\n"Good" lungs\ta\nb\t"open\nc\td\n', "a.tsv")
    assert [each.title for each in unquoted] == ['"Good" lungs', "b", "c"]


def test_a_row_with_an_unquoted_separator_is_not_misread(read):
    _, skipped = read("title,text\na,b\nAsthma, in children,Wheeze\n", "a.csv")
    assert skipped.place == "line 3"


def test_prose_is_not_a_table(read):
    text = "Title, abstract, and keywords were searched.\nWe found asthma.\n"
    assert [each.text for each in read(text, "a.txt")] == [text]
