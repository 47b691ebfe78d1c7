from contextlib import suppress
from datetime import date

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontolink import OntolinkError, TermError
from ontolink.forecast import Paper, Release, backtest, forecast, read_series
from ontolink.forecast.paper.method import LEARNERS, NothingToLearn
from ontolink.forecast.target import MODES
from ontolink.ontology.model import EDGES, RETIRED, TERMS, Ontology


def test_the_busy_branches_come_first_with_reasons(growing):
    rows = forecast(growing, under="root", limit=0)
    series = read_series(growing)
    terms = series[-1].rows(rows["term"])
    assert (series[-1].branches[terms][:, terms].toarray() == np.eye(len(terms))).all()
    assert "T:0001" not in rows["term"]
    assert rows["name"][:2].to_list() == ["area 2", "area 3"]
    every = forecast(series, all=True)
    assert every.height == len(series[-1])
    assert every["term"][:3].to_list() == ["T:0001", "T:0002", "T:0003"]
    root, busy = every.head(2).iter_rows(named=True)
    assert root["expected_terms"] == pytest.approx(6, rel=0.15)
    assert "9 new terms since 2021-07-01" in busy["reasons"]
    assert busy["pubmed_query"].startswith('("area 2"[tiab] OR "kind ')
    assert busy["pubmed_query"].endswith(") AND 2023/01/01:3000[dp]")
    assert (busy["since"], busy["until"]) == (date(2023, 1, 1), date(2023, 7, 4))


def test_probabilities_are_coherent(growing):
    series = read_series(growing)

    def chance(**options):
        return forecast(series, all=True, **options).sort("term")["probability"].to_numpy()

    indirect, last = chance(), series[-1]
    assert (indirect[last.parent] >= indirect[last.child]).all()
    assert (indirect >= chance(mode="direct")).all()
    assert (chance(horizon="1m") < chance(horizon="2y")).all()


def test_under_narrows_the_list(growing):
    rows = forecast(growing, under="Area 3", all=True)
    assert rows.height == 25 and rows["name"].str.ends_with("area 3").all()
    assert "T:0003" not in forecast(growing, under="T:0003")["term"]
    with pytest.raises(TermError, match="Did you mean"):
        forecast(growing, under="arae 3")


def test_a_series_without_growth_falls_back_on_the_prior(write, caplog):
    terms = {1: ("root", []), 2: ('a "b" [c]*', [1]), 3: ("c", [1]), 4: ("d", [2])}
    releases = [write(f"{year}-01-01", terms) for year in (2020, 2021, 2022)]
    rows = forecast(releases, mode="direct", all=True)
    assert rows["term"][:2].to_list() == ["T:0001", "T:0002"]
    assert rows["probability"].sum() < 0.3 and not rows["predicted"].any()
    assert rows["pubmed_query"][1].startswith('("a b c"[tiab] OR "d"[tiab])')
    assert "No release shows any refinement" in caplog.text
    with pytest.raises(OntolinkError, match=r"no term of the set .* nothing to learn"):
        forecast(releases, method=Paper())
    with pytest.raises(OntolinkError, match="nothing to score"):
        backtest(releases)


def test_a_backtest_compares_configurations_on_the_same_steps(growing, tmp_path):
    methods = [Paper(name, "structure", versions) for name in LEARNERS for versions in (1, 3)]
    rows = backtest(growing, terms=["all", "slim:slim"], methods=methods, plot=tmp_path / "pr.svg")
    assert rows.height == 2 * (1 + 10 + 3) and set(rows["steps"]) == {3}
    trivial = rows.filter(method="every term")
    assert trivial["precision"].equals(trivial["base_rate"]) and set(trivial["recall"]) == {1}
    assert rows.filter(terms="all", method="default")["average_precision"].item() > 0.5
    assert "branch size" in (tmp_path / "pr.svg").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "up"}, "no mode 'up'"),
        ({"terms": "depth"}, "not a term set"),
        ({"terms": "depth:30"}, "no terms in the set"),
        ({"terms": "slim:thin"}, "the releases have: slim"),
        ({"namespace": "x"}, "no namespace 'x'"),
        ({"method": Paper(features="uniformity")}, "needs GAF files"),
        ({"method": Paper(features="PubMed")}, "needs a workspace"),
        ({"method": Paper(versions=7)}, "need 8 releases; found 7"),
        ({"method": Paper(), "horizon": "6m"}, "takes no horizon"),
    ],
)
def test_bad_choices(growing, options, message):
    with pytest.raises(OntolinkError, match=message):
        forecast(growing, **options)


def test_on_real_releases_the_default_beats_size_and_expects_the_right_amount(shared):
    series = read_series(shared / "data/releases/hp")
    means = backtest(series, terms="depth:4", last=3)
    default, size = (
        means.row(by_predicate=pl.col("method") == m, named=True)
        for m in ("default", "branch size")
    )
    assert default["average_precision"] > size["average_precision"] + 0.03
    assert default["f_measure"] > 0.55
    root = forecast(series[:-1], all=True).row(0, named=True)
    assert 524 / 2 < root["expected_terms"] < 524 * 2


def test_a_correction_a_day_later_does_not_inflate_the_pace(growing):
    before = forecast(growing, all=True)["expected_terms"][0]
    text = growing[-1].read_text() + "\n[Term]\nid: T:9000\nname: late\nis_a: T:0002\n"
    growing[-1].with_name("2023-01-02.obo").write_text(text)
    assert forecast(growing[0].parent, all=True)["expected_terms"][0] < 1.3 * before


@given(
    st.lists(st.lists(st.integers(0, 11), max_size=2), min_size=12, max_size=12),
    st.lists(st.integers(1, 12), min_size=2, max_size=4),
    st.sampled_from(MODES),
    st.sampled_from([None, *LEARNERS]),
)
def test_any_small_series_gives_probabilities_or_a_message(parents, sizes, mode, learner):
    """Flat, cyclic, shrinking and nameless ones among them."""

    def release(year, size):
        ids = [f"T:{number:02}" for number in range(size)]
        terms = [(id_, "a " * (at % 3), "", "", [], [], [], []) for at, id_ in enumerate(ids)]
        edges = [(ids[c], "is_a", ids[p]) for c in range(size) for p in parents[c] if c != p < size]
        tables = zip((terms, edges, []), (TERMS, EDGES, RETIRED), strict=True)
        frames = (pl.DataFrame(rows, schema, orient="row") for rows, schema in tables)
        return Release(date(year, 1, 1), Ontology("t", "", *frames))

    series = [release(*pair) for pair in enumerate(sizes, 2020)]
    with suppress(NothingToLearn):
        rows = forecast(series, mode=mode, method=learner and Paper(learner))
        assert rows.height and rows["probability"].is_between(0, 1).all()
        assert not rows["expected_terms"].is_nan().any()
