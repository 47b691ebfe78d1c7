import json
import random

import polars as pl
import pytest

from ontolink import Workspace
from ontolink.stores.connections import Connections
from tests import world

YEARS = range(2000, 2020)
RISING = "pyroptosis", "bronchus"
STEADY = "glycolysis", "duodenum"
FALLING = "myelination", "cerebellum"


def document(rng, year, pair=None, source="journal", extra=0):
    finding = "We saw {} in the {}.".format(*pair) if pair else "We saw nothing."
    padding = " It was porphyria." * (extra + rng.randrange(3)) + " So it went." * rng.randrange(40)
    return {"text": f"They had asthma. {finding}{padding}", "year": year, "source": source}


def aligned(workspace, folder, documents, context="asthma"):
    workspace.load(world.write_ontologies(folder))
    numbered = [each | {"id": f"PMID:{n}"} for n, each in enumerate(documents, 1)]
    workspace.index(world.write_documents(folder / "documents.jsonl", numbered))
    workspace.align("pr", "ti", context)
    return workspace


def growing_corpus():
    """It grows tenfold, and the steady pair with it."""
    rng, documents = random.Random(0), []
    for year in YEARS:
        size = 40 + 20 * (year - 2000)
        pairs = [RISING] * (size * max(year - 2009, 0) // 100) + [STEADY] * (size // 10)
        pairs += [FALLING] * 4
        documents += [document(rng, year, pair) for pair in pairs + [None] * (size - len(pairs))]
    return documents + [document(rng, None, pair) for pair in [RISING] * 2 + [None] * 5]


@pytest.fixture(scope="module")
def growing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("growing")
    with Workspace(folder / "workspace", connections=Connections()) as workspace:
        yield aligned(workspace, folder, growing_corpus())


def pairs(rows):
    return rows.select("subject_name", "object_name").rows()


def test_each_year_has_the_table_that_explain_gives_up_to_then(growing):
    rows = growing.trend(*RISING, "asthma")
    assert rows["year"].to_list() == [*YEARS, None]
    columns = "both", "subject_only", "object_only", "neither", "score"
    for year in 2010, 2015:
        known = growing.related(RISING[0], to="bronchus", context="asthma", years=(2000, year))
        assert rows.filter(year=year).select(columns).equals(known.select(columns))
        own = growing.count(*RISING, context="asthma", years=year)
        assert rows.filter(year=year)["year_both"].item() == own
    assert rows.tail(1).select(columns).equals(growing.links(RISING[0]).select(columns))


def test_first_significant_year_follows_the_thresholds(growing, caplog):
    caplog.set_level("INFO")
    rows = growing.trend(*RISING, "asthma")
    assert rows.filter(year=2010).select("both", "significant").row(0) == (2, False)
    assert rows["first_significant"].unique().to_list() == [2011]
    assert "First significant in 2011." in caplog.text
    assert growing.trend(*RISING, min_documents=10)["first_significant"][0] == 2012


def test_terms_that_avoid_each_other_are_never_significant(growing, caplog):
    rows = growing.trend("glycolysis", "bronchus")
    assert rows["score"].max() > 20
    assert not rows["significant"].any()
    assert "No document has both" in caplog.text


def test_undated_documents_are_reported(growing, caplog):
    last = growing.trend(*RISING).row(-1, named=True)
    assert (last["year"], last["year_documents"], last["year_both"]) == (None, 7, 2)
    assert growing.trend(*RISING, years="2018-")["year"].to_list() == [2018, 2019]
    growing.emerging()
    assert "7 documents have no year (2 with both). They are in the last row" in caplog.text
    assert "7 documents have no year (2 with both). --years leaves them out" in caplog.text
    assert "7 of 4,607 documents have no year" in caplog.text


@pytest.mark.parametrize("context", [None, "asthma", "pneumopathy", "di"])
def test_planted_trend_is_found_and_growth_of_the_corpus_is_not(growing, context):
    assert pairs(growing.emerging(context)) == [RISING]
    rows = growing.emerging(context, all=True)
    assert sorted(pairs(rows)) == sorted([RISING, STEADY, FALLING])
    assert rows["first_year"][0] == 2010
    assert rows["growth"][0] > 1.2
    assert rows["q"].tail(2).min() > 0.9
    for pair, both in zip(pairs(rows), rows["both"], strict=True):
        assert both == growing.count(*pair, context="asthma", years="2000-")


def test_a_newer_source_is_no_trend(embedded, tmp_path):
    rng, documents = random.Random(1), []
    for source, years, share in ("old", YEARS[:10], 2), ("new", YEARS[10:], 20):
        kinds = [STEADY] * share + [None] * (60 - share)
        documents += [document(rng, year, pair, source) for year in years for pair in kinds]
    rows = aligned(embedded, tmp_path, documents).emerging(all=True)
    assert pairs(rows) == [STEADY]
    assert rows["p"].item() > 0.9


def test_longer_texts_are_no_trend(embedded, tmp_path):
    rng, documents = random.Random(2), []
    for year in YEARS:
        length = 1 + year - 2000
        kinds = [STEADY] * length + [None] * (80 - length)
        documents += [document(rng, year, pair, extra=length) for pair in kinds]
    rows = aligned(embedded, tmp_path, documents).emerging(all=True)
    assert rows["growth"].item() > 1.05
    assert rows["p"].item() > 0.5


def test_empty_results_say_why(embedded, growing, tmp_path, caplog):
    assert growing.trend(*RISING, "ataxia").is_empty()
    assert "There are 0 documents in ataxia" in caplog.text
    assert growing.emerging(years=2019).is_empty()
    assert "two years or more" in caplog.text
    assert growing.emerging("ataxia").columns == growing.emerging().columns
    assert "No alignment has had ataxia" in caplog.text
    rng = random.Random(3)
    kinds = [STEADY] * 10 + [None] * 50
    by_year = [document(rng, year, pair, str(year)) for year in (2001, 2002) for pair in kinds]
    assert aligned(embedded, tmp_path, by_year).emerging().is_empty()
    assert "no source has more than one" in caplog.text


def test_command(growing, cli, tmp_path):
    where = "--workspace", growing.path
    done = cli("trend", *RISING, "--plot", "trend.svg", "--format", "json", *where)
    assert pl.DataFrame(json.loads(done.stdout))["both"].equals(growing.trend(*RISING)["both"])
    drawing = (tmp_path / "trend.svg").read_text(encoding="utf-8")
    assert "first significant in 2011" in drawing
    assert "7 undated" in drawing
    assert "pyroptosis" in cli("trend", "--emerging", "--context", "asthma", *where).stdout
    assert "give two terms" in cli("trend", "pyroptosis", *where, fails=True).stderr
    assert ".png" in cli("trend", *RISING, "--plot", "trend.doc", *where, fails=True).stderr
