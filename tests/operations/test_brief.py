import csv
import io

import polars as pl
import pytest

from ontolink import OntolinkError
from tests.output import odd_world
from tests.world import fill, triples, write_documents


@pytest.fixture
def filled(embedded, tmp_path):
    return fill(embedded, tmp_path)


def names(rows, section):
    return rows.filter(section=section)["subject_name"].to_list()


def pairs(rows):
    return rows.filter(section="pair").select("subject_name", "object_name").rows()


def test_it_has_the_terms_the_pairs_and_the_contrast_with_no_alignment(world):
    rows = world.brief("asthma")
    assert set(names(rows, "term")) == {"pyroptosis", "glycolysis", "bronchus"}
    assert pairs(rows) == [("pyroptosis", "bronchus"), ("glycolysis", "bronchus")]
    best = rows.filter(section="pair").row(0, named=True)
    assert best["both"] == world.count("pyroptosis", "bronchus", context="asthma")
    assert best["quote"] == "We saw pyroptosis in the bronchus."
    assert best["quote_url"] == f"https://pubmed.ncbi.nlm.nih.gov/{best['document'][5:]}/"
    contrast = rows.filter(section="contrast", subject_name="glycolysis")
    assert contrast.select("against_name", "both", "against_both", "against_documents").rows() == [
        ("pneumopathy", 20, 0, 300)
    ]
    assert not rows["thin"].any()


def test_against_another_context_it_shows_both_sides(filled):
    rows = filled.brief("asthma", against="ataxia")
    assert "glycolysis" in names(rows, "contrast")
    assert set(names(rows, "reverse")) == {"myelination", "cerebellum"}


def test_any_term_is_a_context(filled):
    rows = filled.brief("cerebellum")
    assert set(names(rows, "term")) == {"myelination", "ataxia"}


def test_between_two_scopes_each_context_of_a_file_has_its_pairs_in_order(filled, tmp_path, cli):
    (tmp_path / "contexts.csv").write_text("Context\nataxia\nnonsense\n\nDI:3\n")
    words = "--from-file", "contexts.csv", "--between", "ti", "pr", "--top", 1, "--format", "tsv"
    done = cli("brief", *words, "--workspace", filled.path)
    rows = csv.DictReader(io.StringIO(done.stdout), delimiter="\t")
    assert [(row["context"], row["subject"], row["object"]) for row in rows] == [
        ("DI:5", "TI:5", "PR:6"),
        ("DI:3", "TI:4", "PR:3"),
    ]
    assert "line 3" in done.stderr


def test_terms_that_only_share_their_context_are_no_pair(filled, tmp_path):
    texts = [
        f"In porphyria we saw {'ferroptosis' if n % 2 else 'little'}. So it went. We looked at "
        f"{'the duodenum' if n % 3 else 'little else'}."
        for n in range(120)
    ]
    filled.index(
        write_documents(
            tmp_path / "more.jsonl", [{"pmid": 5000 + n, "text": t} for n, t in enumerate(texts)]
        )
    )
    rows = filled.brief("porphyria")
    assert set(names(rows, "term")) == {"ferroptosis", "duodenum"}
    assert not pairs(rows)
    assert filled.brief("porphyria", between=("pr", "ti")).is_empty()


def test_a_small_context_is_briefed_and_what_rests_on_little_is_marked(filled, tmp_path, cli):
    text = "In porphyria we saw myelination in the pleura."
    filled.index(write_documents(tmp_path / "one.jsonl", [{"pmid": 5000, "text": text}]))
    rows = filled.brief("porphyria")
    assert pairs(rows) == [("myelination", "pleura")]
    assert rows["thin"].all()
    printed = cli("brief", "porphyria", "--workspace", filled.path).stdout
    assert "myelination and pleura  only 1 paper" in printed
    assert "we saw [myelination] in the [pleura]. PMID:5000" in printed


def test_a_corpus_of_one_query_still_has_a_brief(filled, caplog):
    caplog.set_level("INFO")
    assert ("pyroptosis", "bronchus") in pairs(filled.brief("pathosis", top=0))
    assert "most of the corpus" in caplog.text


def test_twins_are_listed_once_and_are_not_each_other_s_terms(filled, tmp_path):
    twins = "[Term]\nid: TW:1\nname: bronchus\n\n[Term]\nid: TW:2\nname: asthma\n"
    (tmp_path / "tw.obo").write_text(twins)
    filled.load(tmp_path / "tw.obo")
    assert sorted(names(filled.brief("DI:3"), "term")) == ["bronchus", "glycolysis", "pyroptosis"]
    found = filled.related("pyroptosis", to="all", context="DI:3")["object_name"].to_list()
    assert (found.count("bronchus"), found.count("asthma")) == (1, 0)
    filled.align("ti", "tw", "di")
    assert triples(filled.links()) == {("bronchus", "asthma", "")}


def test_filters_narrow_it_and_an_empty_one_says_why(filled, caplog):
    assert set(filled.brief("asthma", sources="odd")["context_documents"]) == {150}
    assert filled.brief("asthma", years=1990).is_empty()
    assert "0 documents in asthma" in caplog.text


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"context": "asthma", "against": "asthma"},
        {"context": "asthma", "top": -1},
        {"context": "asthma", "between": ["pr"]},
        {"context": "asthma", "output": "brief.doc"},
    ],
)
def test_a_question_that_makes_no_sense_is_refused(filled, options):
    with pytest.raises(OntolinkError):
        filled.brief(**options)


def test_names_stay_text_in_reports(embedded, tmp_path, chromium):
    from markdown_it import MarkdownIt

    odd = odd_world.fill(embedded, tmp_path)
    rows = odd.brief("asthma", output=tmp_path / "brief.html")
    odd.brief("asthma", output=tmp_path / "brief.md")
    odd.brief("asthma", output=tmp_path / "brief.parquet")
    assert pl.read_parquet(tmp_path / "brief.parquet").equals(rows)
    page = chromium.new_page()
    markdown = MarkdownIt().render((tmp_path / "brief.md").read_text("utf-8"))
    for html in (tmp_path / "brief.html").read_text("utf-8"), markdown:
        page.set_content(html)
        assert odd_world.CONTEXT in page.inner_text("h1")
        assert odd_world.SCRIPT in page.inner_text("body")
        assert page.locator("script, img, old-mice").count() == 0
        assert page.locator("blockquote a").first.get_attribute("href").startswith("https://pubmed")
        assert "pyroptosis" in page.locator("blockquote :is(mark, strong)").all_inner_texts()
