"""What databases, reference managers and scripts export."""

import datetime
import json

import pandas as pd
import pytest

from ontolink.corpus import Deletion, Document, Skipped
from ontolink.errors import InputError
from tests.corpus.samples import FILES, article, article_set, study
from tests.io.samples import workbook

ROWS = [
    {"pmid": 11, "title": "Asthma", "abstract": "Wheeze.", "year": 2019},
    {"pmid": 12, "title": "Gout", "abstract": "Urate.", "year": 2020},
]
EXPECTED = [("PMID:11", "Asthma", "Wheeze.", 2019), ("PMID:12", "Gout", "Urate.", 2020)]


def gist(documents):
    return [(each.id, each.title, each.text, each.year) for each in documents]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records"])
def test_each_layout_of_pandas_is_read(read, orient, indent):
    frame = pd.DataFrame(ROWS).rename(columns={"year": "date"})
    frame["date"] = [1552608000000, 1584230400000]  # As pandas writes dates.
    assert gist(read(frame.to_json(orient=orient, indent=indent))) == EXPECTED


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        {"total": 2, "found": ROWS},
        {"title": "My search", "records": ROWS},
        {"meta": {"title": "My search"}, "results": ROWS},
        {"status": "ok", "message": {"items": ROWS}},
        {"hits": {"hits": [{"_score": 1, "_source": row} for row in ROWS]}},
        {key: [row[key] for row in ROWS] for key in ROWS[0]},
        [{"data": ROWS[:1]}, {"data": ROWS[1:]}],
    ],
)
def test_records_are_found_in_an_envelope(read, value, indent):
    assert gist(read(json.dumps(value, indent=indent))) == EXPECTED


def test_a_papers_references_are_not_its_records(read):
    assert gist(read(json.dumps(ROWS[0] | {"references": ROWS[1:]}))) == EXPECTED[:1]


def test_an_abstract_is_made_from_its_inverted_index(read):
    row = {"title": "T", "abstract_inverted_index": {"gout": [0, 2], "is": [1]}}
    assert read(json.dumps(row))[0].text == "gout is gout"


def test_csl_has_its_year_and_its_catalogue_is_no_source(read):
    item = {"title": "T", "source": "PubMed", "issued": {"date-parts": [["2019", 3]]}}
    item["note"] = "PMID: 11\nComment in PMID: 99\nPMCID: PMC5"
    assert read(json.dumps([item])) == [
        Document("PMID:11", "T", "", "", 2019, "documents", ("PMC:PMC5",))
    ]


def test_each_sheet_of_papers_is_read(read):
    header = ["Pubmed Id", "Article Title", "Abstract", "Date"]
    one = [["Search"], [], header, [11, "Asthma", "Wheeze.", datetime.date(2019, 3, 1)]]
    book = workbook(a=one, totals=[["Found", 2]], b=[header, [12, "Gout", "Urate.", 43900]])
    first, totals, second = read(book)
    assert gist([first, second]) == EXPECTED
    assert totals.place.startswith("totals, no column")


def test_web_of_science_has_keywords_in_its_id_column(read):
    content = 'PT\tTI\tID\tDI\tUT\tDT\nJ\t"Good" lungs\tMICE; RATS\t10.1000/a\tWOS:01\tArticle\t\n'
    [found] = read(content, "savedrecs.txt")
    assert (found.title, found.keywords) == ('"Good" lungs', "MICE\nRATS")
    assert {found.id, *found.aliases} == {"WOS:01", "DOI:10.1000/a"}


def test_embases_numbers_are_not_pmids(read):
    content = "<1>\nDB  - Embase\nUI  - 62138\nTI  - A\n\n<2>\nDB  - Embase\nPM  - 7 [x]\nTI  - B\n"
    first, second = read(content)
    assert not first.id.startswith("PMID") and second.id == "PMID:7"


def test_bibtex_is_decoded_and_an_entry_costs_only_itself(read):
    abstract = r"Sj{\"o}gren in 5% of TNF-$\alpha$ \& B$_{12}$, p {\textless} 1, \textit{E. coli}"
    content = (
        "Scopus\nEXPORT DATE: 1 May 2020\n\n@string{j = {J}}\n"
        f"@ARTICLE{{Doe2020,\n abstract = {{{abstract}}},\n doi = {{10.1000/a\\_b}}}}\n"
        "@article{bad,\n title = {Open\n"
        '@article{Doe2020,\n title = "Gout",\n keywords = {a},\n keywords = {b}, year = 2020}\n'
        "@article{\n title = {No key}}\n"
    )
    first, bad, second, third = read(content)
    assert first.text == "Sjögren in 5% of TNF-α & B12, p < 1, E. coli"
    assert first.id == "DOI:10.1000/a_b"
    assert bad == Skipped("malformed BibTeX", "line 8")
    assert (second.keywords, second.year, third.title) == ("a\nb", 2020, "No key")


@pytest.mark.parametrize("name", ["wos.txt", "library.bib"])
def test_an_export_with_a_closing_mark_shows_a_cut(read, name):
    with pytest.raises(InputError, match="cut short"):
        read(FILES[name][:-12])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("<h4>Aim</h4>B<sub>12</sub> in <i>E. coli</i><br/>Gout", "Aim\nB12 in E. coli\nGout"),
        ('<jats:p xml:lang="en">Crohn&#39;s &beta;</jats:p>', "Crohn's β"),
        ("&lt;i&gt;Mus&lt;/i&gt; &amp;lt; 5", "Mus < 5"),
        *((same, same) for same in ("p < 0.05", "P<0.01 (n>5)", "a<b and c>d", "Wnt&notch; R&D")),
    ],
)
def test_markup_goes_and_comparisons_stay(read, written, meant):
    assert read(json.dumps({"abstract": written}))[0].text == meant
    assert read(f"TY  - JOUR\nTI  - {written}\nER  - \n")[0].title == meant


@pytest.mark.parametrize(
    ("year", "dates"),
    [
        (2019, ["3/15/19", "15.03.19", "15-Mar-19", "Mar-19", "Mar 15, 19", "3/15/19 0:00", "19"]),
        (2019, ["43539", "43539.5", "2,019", "2019.0", "201903", "1552608000", "15/03/2019"]),
        (1998, ["'98", "1/2/98", "15-03-98", "Winter 1998"]),
        (None, ["15-Mar", "19-03-15", "7"]),
    ],
)
def test_years_are_read_as_spreadsheets_write_them(read, caplog, year, dates):
    found = read("title;date\n" + "".join(f"T;{date}\n" for date in dates), "a.csv")
    assert [each.year for each in found] == [year] * len(dates)
    assert caplog.text.count("has no clear year") == (year is None)


MARKS = {
    Deletion: [
        *("RETRACTED: miR-1 in gout", "Retracted: Gout", "RETRACTED ARTICLE: Gout"),
        *("WITHDRAWN: Gout", "[Retracted] Gout", "Gout (Retracted article. See vol. 1, 2020)"),
    ],
    Skipped: [
        *("Correction to: gout", "Correction: p53 in gout", "Retraction Note: Gout", "Erratum."),
        *("Corrigendum to “Gout” [J 1]", "Correction for Doe et al., Gout", "Retraction: Gout"),
        "Correction to “Gout in the kidneys of older men”",
    ],
    Document: [
        *("RETRACTED EARDRUMS", "Retraction: a sign of otitis", "Withdrawn children"),
        *("Correction for 'batch effects' in arrays", "Correction of scoliosis", "Errata in maps"),
    ],
}


@pytest.mark.parametrize("name", [name for name in FILES if name != "endnote.xml"])
def test_marks_on_titles_count_alike_in_every_format(read, name):
    for kind, titles in MARKS.items():
        for title in titles:
            cell = f'"{title}"' if name.endswith(".csv") else title
            [found] = read(FILES[name].replace("Asthma", cell).replace("{A}sthma", cell), name)
            assert type(found) is kind, title


def test_back_matter_is_read_but_not_thanks(read):
    back = (
        "<back><ack><p>Cancer fund</p></ack><sec><title>Funding</title><p>Lupus fund</p></sec>"
        "<sec><p>Gout</p></sec><app-group><app><p>Acne</p></app></app-group>"
    )
    assert read(FILES["jats.nxml"].replace("<back>", back))[0].text == "Wheeze.\nGout\nAcne"


def test_of_other_abstracts_the_english_are_read(read):
    content = "PMID- 1\nOAB - Gicht.\nOABL- ger\nOAB - Gout.\nOABL- eng\nOAB - Acne.\nOABL- eng\n"
    assert read(content)[0].text == "Gout.\nAcne."


def test_full_text_is_told_from_an_abstract(read):
    assert [name for name in FILES if read(FILES[name])[0].full_text] == ["jats.nxml"]
    assert not read(FILES["jats.nxml"].replace("<p>Wheeze.</p>", ""))[0].full_text
    assert read(FILES["bioc.json"].replace('"abstract"', '"paragraph"'))[0].full_text
    both, short = read("abstract,full text\nWheeze.,Cough.\nUrate.,\n", "a.csv")
    assert (both.text, both.full_text, short.full_text) == ("Wheeze.\nCough.", True, False)


def test_revisions_sort_by_age_across_formats(read):
    def xml(year, version=1):
        day = f"<DateRevised><Year>{year}</Year><Month>2</Month><Day>01</Day></DateRevised>"
        return article_set(article(more=day).replace('"1"', f'"{version}"'))

    trial = study(1)
    trial["protocolSection"]["statusModule"]["lastUpdateSubmitDate"] = "2020-02-01"
    update = "<last_update_submitted>May 5, 2019</last_update_submitted><id_info>"
    event = '{{"safetyreportid": "1", "safetyreportversion": "{}", "patient": {}}}'
    patient = '{"drug": [{"medicinalproduct": "A"}]}'
    for files in (
        [article_set(article()), xml(2019), "PMID- 1\nLR  - 20191101\nTI  - A\n", xml(2021)],
        [xml(2021), xml(2020, version=2)],
        [FILES["trial.xml"].replace("<id_info>", update), json.dumps(trial)],
        [event.format(9, patient), event.format(10, patient)],
    ):
        revisions = [read(file)[0].revised for file in files]
        assert revisions == sorted(set(revisions))
