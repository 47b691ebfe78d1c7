"""What the papers claim of a link, in every command that shows it."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from ontolink import Workspace
from ontolink.claims import VERSION
from ontolink.errors import OntolinkError
from ontolink.links.schema import CLAIMED, CLAIMS, ENDS
from ontolink.operations.shared import evidence, testimony
from ontolink.operations.shared.evidence import Evidence
from ontolink.options import Filters
from ontolink.stores.connections import Connections
from tests import claimed_world, world
from tests.golden import check_golden

SAME = [*ENDS, "relevance", "evidence", *CLAIMED]


@pytest.fixture(scope="module")
def claimed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("claimed")
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        claimed_world.fill(workspace, folder).align("chebi", "hp", "doid")
        yield workspace


def test_each_store_keeps_the_relation_and_answers_the_saved_query(workspace, tmp_path):
    claimed_world.fill(workspace, tmp_path).align("hp", "chebi", "doid")
    links = workspace.links().filter(object="CHEBI:2").sort("subject")
    assert links.select("subject", "relation", "actor").rows() == [
        ("HP:2", "treats", "object"),
        ("HP:3", "causes", "object"),
        ("HP:4", "no_effect", None),
    ]
    assert links.select(pl.sum_horizontal(CLAIMS)).to_series().equals(links["both"])
    effects = workspace.cypher("term-effects", {"term": "metformin"})
    assert set(effects.select("actor_name", "relation", "target_name").rows()) == {
        ("metformin", "treats", "hyperglycemia"),
        ("metformin", "causes", "lactic acidosis"),
    }


def test_every_command_gives_the_values_of_the_stored_link(claimed, tmp_path):
    links = claimed.links()
    claimed.align("chebi", "hp", "doid", output=tmp_path / "links.parquet")
    assert_frame_equal(pl.read_parquet(tmp_path / "links.parquet")[SAME], links[SAME])
    links[ENDS].write_csv(tmp_path / "pairs.tsv", separator="\t")
    listed = claimed.explain(from_file=tmp_path / "pairs.tsv").link
    shared = [name for name in listed.columns if name in links.columns]
    assert_frame_equal(listed[shared], links[shared])
    assert links.height == 4
    for link in links.iter_slices(1):
        subject, object, context = link[ENDS].row(0)
        related = claimed.related(subject, to="hp", context=context).filter(object=object)
        assert_frame_equal(related[SAME], link[SAME])
        assert_frame_equal(claimed.explain(subject, object, context).link[SAME], link[SAME])


def test_a_denied_pair_ranks_lower_and_gives_up_its_place(claimed, monkeypatch):
    def ranked(top):
        return dict(claimed.related("metformin", to="hp", top=top)["object", "relevance"].rows())

    lowered = ranked(0)
    monkeypatch.setattr(evidence, "CREDIT", pl.lit(1))
    plain = ranked(0)
    assert [lowered[id] / plain[id] for id in ("HP:2", "HP:4")] == pytest.approx([1, 2 / 31])
    first, second, *_ = plain
    monkeypatch.setattr(evidence, "CREDIT", (pl.col("object") != first).cast(float))
    assert list(ranked(1)) == [second]


def test_terms_that_are_only_listed_together_rank_lower(embedded, tmp_path):
    texts = {
        "pyroptosis": "We recorded pyroptosis scores and pleura weights.",
        "glycolysis": "We recorded glycolysis scores within pleura samples.",
    }
    rows = [{"pmid": 5000 + n, "text": text} for n, text in enumerate([*texts.values()] * 6)]
    world.fill(embedded, tmp_path).index(world.write_documents(tmp_path / "more.jsonl", rows))
    pairs = pl.DataFrame({"subject": ["PR:3", "PR:5"], "object": "TI:3", "context": ""})
    assert Evidence(embedded.reader(), Filters()).summed(pairs)["listed"].to_list() == [6 / 8, 0]


def test_evidence_is_grouped_by_claim_and_leads_with_a_finding(claimed):
    link, _, sentences = claimed.explain("metformin", "hyperglycemia", "diabetes")
    assert link["evidence_claims"][0].to_list() == [*["treats"] * 4, "no_effect"]
    assert sentences["document"].equals(link["evidence"][0])
    assert link["quote"][0].startswith("Metformin effectively reduced hyperglycemia")
    assert link["quote_url"][0].endswith(f"/{link['evidence'][0][0].removeprefix('PMID:')}/")
    assert claimed.explain("metformin", "hyperglycemia", evidence=0).sentences.height == 15


def test_relations_change_only_with_their_version(claimed):
    pairs = [("CHEBI:2", f"HP:{n}", "DOID:2") for n in range(1, 5)] + [("HP:5", "CHEBI:3", "")]
    links = pl.DataFrame(pairs, list(ENDS), orient="row")
    rows = Evidence(claimed.reader(), Filters()).summed(links)
    check_golden("relations", VERSION, rows["relation", "actor", *CLAIMS, "quote"].write_csv())


def test_explain_says_it_in_words(claimed, cli):
    said = cli("explain", "hyperglycemia", "metformin", "--workspace", claimed.path).stdout
    assert "The papers say that metformin treats hyperglycemia. Of 15 documents, " in said
    assert "1 reports no effect" in said
    assert said.index("Evidence that metformin treats") < said.index("Evidence that there is no")


def test_a_file_of_pairs_gives_a_row_for_each(claimed, cli, tmp_path):
    pairs = "Object,Subject\nlactic acidosis,metformin\nnonsense,statin\nmyopathy,insulin\n"
    (tmp_path / "pairs.csv").write_text(pairs)
    words = "--from-file", "pairs.csv", "--context", "diabetes", "--workspace", claimed.path
    done = cli("explain", *words, "--format", "tsv")
    rows = pl.read_csv(done.stdout.encode(), separator="\t")
    assert rows.select(*ENDS, "relation", "both").rows() == [
        ("CHEBI:2", "HP:3", "DOID:2", "causes", 12),
        ("CHEBI:5", "HP:5", "DOID:2", "associated", 0),
    ]
    assert "line 3" in done.stderr
    for wrong in {}, {"subject": "statin"}, {"subject": "statin", "from_file": "pairs.csv"}:
        with pytest.raises(OntolinkError, match="either a subject and an object, or"):
            claimed.explain(**wrong)


def test_a_sample_and_small_portions_change_no_claim(claimed, monkeypatch):
    reader, links = claimed.reader(), claimed.links()
    whole = Evidence(reader, Filters())
    each, summed = whole.by_document(links), whole.summed(links)
    sample = Evidence(reader, Filters(), most=5).by_document(links)
    assert sample.height == 5 * links.height and set(sample.rows()) < set(each.rows())
    monkeypatch.setattr(evidence, "_WITNESSES_IN_MEMORY", 20)
    monkeypatch.setattr(testimony, "_CHARACTERS_IN_MEMORY", 1000)
    monkeypatch.setattr(testimony, "_REMEMBERED", 25)
    assert_frame_equal(Evidence(reader, Filters()).by_document(links), each)
    assert_frame_equal(Evidence(reader, Filters()).summed(links), summed)


def test_claims_that_are_not_quite_about_the_term(embedded, tmp_path):
    findings = {
        "Metformin effectively reduced hyperglycemia in {} patients.": 2,
        "Lovastatin induced ocular myopathy in {} patients.": 3,
        "Insulin effectively reduced myopathy asthma in {} patients.": 3,
    }
    claimed_world.fill(embedded, tmp_path, findings)
    pairs = ("metformin", "hyperglycemia"), ("metformin", "abnormality"), ("insulin", "myopathy")
    assert embedded.explain("lovastatin", "myopathy").link["increases"][0] == 0
    assert [embedded.explain(*pair).link["relation", "decreases"].row(0) for pair in pairs] == [
        ("treats", 2),
        ("associated", 2),
        ("associated", 0),
    ]


def test_which_mentions_are_read_and_quoted(embedded, tmp_path):
    findings = {
        "Lovastatin induced myopathy in {} patients.": 3,
        "A statin induced myopathy in {} patients.": 1,
        "A statin, a statin and a statin were given to {}. Myopathy, myopathy was seen.": 3,
        "Metformin reduced insulin resistance in {} patients. Insulin was given.": 3,
    }
    claimed_world.fill(embedded, tmp_path, findings)
    link, _, sentences = embedded.explain("statin", "myopathy", evidence=0)
    assert link["quote"][0] == "A statin induced myopathy in 20 patients."
    assert [" … " in each for each in sentences["sentence"]] == [False] * 4 + [True] * 3
    nested = embedded.explain("insulin", "insulin resistance").link
    assert (nested["associated"][0], " … Insulin was" in nested["quote"][0]) == (3, True)
