import polars as pl
import pytest
from polars.testing import assert_frame_equal

from ontolink import InputError, OntolinkError
from ontolink.align import alignment
from tests.world import PLANTED, fill, triples, write_documents


@pytest.fixture
def filled(embedded, tmp_path):
    return fill(embedded, tmp_path)


def test_links_related_and_explain_give_the_same_numbers(world):
    world.align("pr", "ti", "di")
    for link in world.links().drop("q", "run", "stale", "kind", "context_q").iter_slices(1):
        subject, object, context = link.select("subject", "object", "context").row(0)
        assert_frame_equal(
            world.related(subject, to="ti", context=context).filter(object=object), link
        )
        assert_frame_equal(world.explain(subject, object, context).link.select(link.columns), link)
        assert world.count(subject, object, context=context) == link["both"][0]


def test_the_unpruned_walk_gives_the_dependent_links(world, tmp_path):
    world.align("pr", "ti", "di", kind="dependent", output=tmp_path / "default.parquet")
    world.align("pr", "ti", "di", method="paper", prune=-1e9)
    assert_frame_equal(
        world.links().drop("run", "stale"), pl.read_parquet(tmp_path / "default.parquet")
    )


def test_small_batches_and_groups_of_ontologies_change_nothing(filled, monkeypatch):
    filled.align("pr", "all", "di", all=True)
    whole = filled.links()
    assert {id[:2] for id in whole["object"]} == {"TI", "DI"}
    for limit in "_LINKS_IN_MEMORY", "_LINKS_IN_A_BATCH", "_OBJECT_ENTRIES":
        monkeypatch.setattr(alignment, limit, 1)
    filled.align("pr", "all", "di", all=True)
    assert_frame_equal(filled.links(), whole)


@pytest.mark.parametrize(
    ("triple", "verdict", "reason"),
    [
        (("pyroptosis", "bronchus", "asthma"), "link", "more than chance"),
        (("cytolysis", "thorax", "asthma"), "echo", "pyroptosis (PR:3) with bronchus (TI:4)"),
        (("pleura morphogenesis", "pleura", "emphysema"), "tautology", "same words"),
        (("bioprocess", "bodypart", "porphyria"), "too few documents", "pathosis (DI:1), with 904"),
        (("cytolysis", "bodypart", "pathosis"), "too broad", "says nothing"),
        (("ferroptosis", "duodenum", "asthma"), "too few documents", "needs 3"),
    ],
)
def test_explain_names_the_rule(filled, triple, verdict, reason):
    [row] = filled.explain(*triple).link.rows(named=True)
    assert row["verdict"] == verdict
    assert reason in row["reason"]


def test_explain_shows_contributors_and_sentences(filled):
    _, contributors, sentences = filled.explain("cytolysis", "thorax", "asthma")
    assert contributors.filter(role="subject")["term_name"][0] == "pyroptosis"
    assert sentences.height == 1, "30 documents have the same sentence"
    for row in sentences.rows(named=True):
        assert row["sentence"] == "We saw pyroptosis in the bronchus."
        assert row["subject_spans"] == [{"start": 7, "end": 17}]
        assert row["object_spans"] == [{"start": 25, "end": 33}]


def test_better_evidence_ranks_higher(embedded, tmp_path):
    fill(embedded, tmp_path).remove_documents(tmp_path / "documents.jsonl")
    texts = [
        "We saw myelination in the cerebellum.",
        "We saw myelination. We also saw the duodenum.",
        "We saw myelination. There was no evidence of pleura.",
    ]
    rows = [{"id": f"d{n}", "text": texts[n % 3] if n < 30 else "Nothing."} for n in range(200)]
    embedded.index(write_documents(tmp_path / "d.jsonl", rows))
    ranked = embedded.related("myelination", to="ti", top=0)["object_name"].to_list()
    assert ranked[:2] == ["cerebellum", "duodenum"]
    assert ranked.index("pleura") < ranked.index("thorax")


@pytest.mark.parametrize(
    "text",
    [
        "subject\tcontext\nmyelination\t\nPR:3\tDI:3\n",
        "\ufeffMy queries\r\n\r\nContext;Subject\r\n;myelination\r\n;\r\nasthma;pyroptosis\r\n",
        "myelination\nno such term\npyroptosis\tasthma\n",
    ],
)
def test_related_reads_a_file_as_people_save_it(filled, tmp_path, text):
    (path := tmp_path / "queries.txt").write_bytes(text.encode())
    rows = filled.related(from_file=path, to="ti", top=1)
    assert rows.select("subject_name", "object_name", "context_name").rows() == [
        ("myelination", "cerebellum", ""),
        ("pyroptosis", "bronchus", "asthma"),
    ]
    path.write_text("subject\n")
    with pytest.raises(InputError, match="no row names a term"):
        filled.related(from_file=path, to="ti")


def test_compare_recounts_in_both_contexts(filled):
    rows = filled.compare("pr", "ti", "asthma", "ataxia")
    [row] = rows.filter(subject_name="pyroptosis", object_name="bronchus").rows(named=True)
    assert row["both_2"] == filled.count("pyroptosis", "bronchus", context="ataxia")
    assert (row["verdict"], row["context_1_name"]) == ("differs", "asthma")
    assert row["difference_low"] > 0
    other = rows.filter(subject_name="myelination").select("higher_in_name", "odds_ratio_1")
    assert other.rows() == [("ataxia", None)]


def test_years_and_sources_restrict_the_documents(filled):
    filled.align("pr", "ti", "di", years="2000-2009", sources=["odd"], min_score=5)
    [row] = filled.links("myelination").rows(named=True)
    restricted = {"years": "2000-2009", "sources": "odd"}
    assert row["both"] == filled.count("myelination", **restricted) < 10
    assert filled.explain("PR:6", "TI:5", "ataxia", **restricted).link["score"][0] == row["score"]
    assert filled.runs()["command"][0].endswith("--years 2000-2009 --source odd --min-score 5.0")
    with pytest.raises(OntolinkError, match="not a range of years"):
        filled.count(years="2020-2010")


def test_an_empty_result_says_why(filled, caplog):
    assert filled.links().is_empty()
    assert "Nothing has been aligned" in caplog.text
    filled.align("pr", "ti", "di")
    assert triples(filled.links()) == set(PLANTED)
    assert filled.links(context="porphyria").is_empty()
    assert "There are 4 documents in porphyria (DI:6)" in caplog.text
    assert "nearest broader context with enough is pathosis (DI:1), with 904" in caplog.text
    assert filled.links("asthma").is_empty()
    assert "give it with --context" in caplog.text


def test_a_context_that_is_most_of_the_corpus_is_flagged(filled, caplog):
    filled.align("pr", "ti", "pneumopathy", all=True)
    assert "pneumopathy (DI:2) is in 66% of the documents" in caplog.text
    links = filled.links()
    assert links.filter(context_name="pneumopathy")["specificity"].is_null().all()
    assert links.filter(context_name="asthma")["specificity"].is_not_null().all()
    assert triples(filled.links(specific=True)) >= {("pyroptosis", "bronchus", "asthma")}


def test_citations_count_documents_by_year(filled):
    rows = filled.citations("di").filter(term="DI:2")
    assert rows.select("year", "documents").rows() == [(year, 30) for year in range(2000, 2020)]
