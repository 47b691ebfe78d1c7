"""Nothing from after a release can reach the forecast that is made from it."""

from datetime import date

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from ontolink import OntolinkError
from ontolink.forecast import Paper, backtest, backtesting, forecast, read_series

METHODS = [Paper("naive-bayes"), Paper("svm", versions=2), Paper(ahead=2, shift=2)]


def made_in_backtest(monkeypatch, releases, **options):
    """The scores and choices of every method, before they are compared with what followed."""
    made, scores = [], backtesting.scores

    def record(ranking, predicted, grew):
        made.append((ranking.tolist(), predicted.tolist()))
        return scores(ranking, predicted, grew)

    with monkeypatch.context() as patch:
        patch.setattr(backtesting, "scores", record)
        rows = backtest(releases, by_step=True, **options)
    return rows.with_columns(
        ranking=pl.Series([m[0] for m in made]), predicted=pl.Series([m[1] for m in made])
    )


@pytest.mark.parametrize("mode", ["direct", "indirect"])
def test_another_future_changes_no_forecast(monkeypatch, growing, gaf, mode):
    options = {"mode": mode, "methods": METHODS}
    options["annotations"] = gaf("a.gaf", *((f"g{n}", n, "IDA", "20190101") for n in range(1, 60)))
    first = made_in_backtest(monkeypatch, growing, **options)
    # The last two releases get other dates, names and new terms.
    for path in growing[-2:]:
        extra = "".join(
            f"[Term]\nid: T:{n}\nname: x\nis_a: T:00{n % 80 + 12}\n\n" for n in range(9000, 9040)
        )
        changed = path.with_name(path.name.replace("-01.", "-28."))
        changed.write_text(path.read_text().replace("area", "zone") + "\n" + extra)
        path.unlink()
    second = made_in_backtest(monkeypatch, growing[0].parent, **options)
    first, second = (rows.filter(pl.col("since") <= date(2022, 1, 1)) for rows in (first, second))
    assert first.filter(since=date(2022, 1, 1))["method"].n_unique() >= 8
    assert first["base_rate"].to_list() != second["base_rate"].to_list()
    assert_frame_equal(first["ranking", "predicted"], second["ranking", "predicted"])


@pytest.mark.parametrize("method", [None, METHODS[1]])
def test_a_backtest_scores_the_forecast_of_the_earlier_releases_alone(monkeypatch, growing, method):
    rows = made_in_backtest(monkeypatch, growing, methods=[method] if method else [], last=1)
    tested = rows.filter(method=method.learner if method else "default").row(0, named=True)
    alone = forecast(growing[:-1], all=True, method=method).sort("term")
    assert alone["probability"].to_list() == pytest.approx(tested["ranking"], rel=1e-5)
    assert alone["predicted"].to_list() == tested["predicted"]


def test_later_annotations_and_citations_change_nothing(growing, gaf):
    series = read_series(growing)
    known = [(f"g{n}", n, "IDA", "20190101") for n in range(1, 60)]

    def run(day=None, year=None):
        added = [(f"h{n}", n % 9 + 2, "IDA", day) for n in range(50) if day]
        cited = [("T:0004", 2019, 3)] + [("T:0002", year, 500)] * bool(year)
        citations = pl.DataFrame(cited, ["term", "year", "documents"], orient="row")
        usage = {"annotations": gaf("a.gaf", *known, *added), "citations": citations}
        return forecast(series, all=True, method=Paper("svm"), **usage)

    assert series[-1].date == date(2023, 1, 1)
    assert_frame_equal(run(), run("20230102", 2023))
    assert not run().equals(run(day="20230101"))
    assert not run().equals(run(year=2021))


def test_training_labels_from_the_future_are_refused():
    with pytest.raises(OntolinkError, match="ΔTT 1 below ΔFC 2"):
        Paper(ahead=2, shift=1)
