import json

import pytest

from ontolink import Workspace


def test_a_forecast_states_its_window_and_makes_no_workspace(cli, growing, tmp_path):
    done = cli("forecast", "releases", "--horizon", "6m", "--limit", 3, "--format", "tsv")
    header, *rows = (line.split("\t") for line in done.stdout.splitlines())
    assert header[:4] == ["term", "name", "probability", "predicted"]
    assert len(rows) == 3 and rows[0][3] == "true"
    assert "Window: 6m, 2023-01-01 to 2023-07-03" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["releases"]


def test_an_empty_folder_does_not_become_a_workspace(cli, growing, tmp_path):
    (tmp_path / "empty").mkdir()
    cli("forecast", "releases", "--workspace", "empty")
    assert not any((tmp_path / "empty").iterdir())


def test_a_workspace_gives_citations_and_keeps_the_probabilities(cli, growing, tmp_path):
    documents = tmp_path / "documents.jsonl"
    text = "We studied the kind 12 of area 2 in detail."
    documents.write_text(
        "".join(
            json.dumps({"id": f"d{n}", "year": 2019, "text": f"{text} {n}"}) + "\n"
            for n in range(3)
        )
    )
    with Workspace(tmp_path / ".ontolink") as workspace:
        workspace.load(growing[-1])
        workspace.index(documents)
    done = cli(
        "forecast",
        "releases",
        "--method",
        "paper",
        "--features",
        "PubMed",
        "--all",
        "--format",
        "json",
    )
    assert {row["term"]: row["reasons"] for row in json.loads(done.stdout)}["T:0002"] == "PubMed 3"
    listed = json.loads(cli("forecast", "releases", "--limit", 1, "--format", "json").stdout)[0]
    with Workspace(tmp_path / ".ontolink") as workspace:
        query = "MATCH (t:Term) RETURN t.id, t.growth_probability"
        stored = dict(workspace.cypher(query).rows())
    assert stored[listed["term"]] == pytest.approx(listed["probability"])
    assert None not in stored.values()
    assert listed["term"] in cli("cypher", "growth").stdout


def test_backtest_compares_and_plots(cli, growing, tmp_path):
    choices = "--learner", "svm", "--learner", "naive-bayes", "--time", "1,2,2", "--plot", "pr.png"
    done = cli("backtest", "releases", "--method", "paper", *choices, "--format", "json")
    methods = [row["method"] for row in json.loads(done.stdout)]
    assert methods == ["default", "svm", "naive-bayes", "branch size", "last growth", "every term"]
    assert (tmp_path / "pr.png").read_bytes().startswith(b"\x89PNG")


def test_clear_errors(cli, growing):
    assert "at least 3 releases" in cli("backtest", *growing[:2], fails=True).stderr
    assert (
        "need --method paper" in cli("forecast", "releases", "--learner", "svm", fails=True).stderr
    )
