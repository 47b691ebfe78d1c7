import json
import re
import shlex
import subprocess
import sys

import pytest

from ontolink.recognize import annotate

RECORD = {"id": "A1", "title": "Asthma", "text": "“No” fever. No lung.", "keywords": ["Eczema"]}


@pytest.fixture
def documents(tmp_path):
    path = tmp_path / "documents.jsonl"
    path.write_text(json.dumps(RECORD) + "\n")
    return path


def test_rows_from_python(documents, ontologies):
    rows = annotate([documents], ontologies, keywords=True)
    assert rows.drop("document", "term", "name").rows() == [
        ("title", 0, 6, "Asthma", 0, False),
        ("text", 5, 10, "fever", 0, True),
        ("text", 15, 19, "lung", 1, True),
        ("keywords", 0, 6, "Eczema", 0, False),
    ]


def test_the_command_prints_the_same_rows(cli, documents, obo_files, ontologies):
    first, second, third, *_ = obo_files.values()
    words = "annotate", documents, "--ontology", first, second, "--format", "json"
    rows = json.loads(cli(*words, f"--ontology={third}").stdout)
    assert rows == annotate([documents], ontologies[:3]).to_dicts()
    assert [row["name"] for row in rows] == ["asthma", "fever", "lung"]


def test_no_mentions_still_give_a_header(cli, documents, obo_files):
    done = cli("annotate", documents, "--ontology", obo_files["CHEM"], "--format", "tsv")
    assert done.stdout == "document\tfield\tstart\tend\tterm\tname\ttext\tsentence\tnegated\n"


def test_a_workspace_gives_names_and_phrases(cli, documents, obo_files, tmp_path):
    cli("load", obo_files["DIS"])
    (tmp_path / ".ontolink" / "phrases.tsv").write_text("block\tfever\n")
    done = cli("annotate", documents, "--ontology", "dis", "--format", "json")
    assert [row["name"] for row in json.loads(done.stdout)] == ["asthma"]


def test_documents_after_the_option_get_a_hint(cli, documents, obo_files):
    done = cli("annotate", "--ontology", obo_files["DIS"], documents, fails=True)
    assert "before --ontology" in done.stderr


def judged(shared, *sets):
    """Precision and F by set."""
    command = f"{shlex.quote(sys.executable)} -m ontolink annotate {{documents}} --format tsv"
    judge = [sys.executable, shared / "judge" / "concepts.py", *sets]
    report = subprocess.check_output(
        [*judge, "--run", command + " --ontology {ontology}"], text=True
    )
    return {
        name: (float(precision), float(f))
        for name, precision, f in re.findall(r"(\S+) +P (\S+) +R \S+ +F (\S+)", report)
    }


def test_the_judge(shared):
    scores = judged(shared)
    assert len(scores) == 7
    assert min(precision for precision, _ in scores.values()) >= 0.75
    assert sum(f for _, f in scores.values()) / 7 >= 0.78
    assert scores["gsc-hp"][1] >= 0.835
    assert scores["craft-go-bp"][1] >= 0.69


def test_the_judge_of_genes(shared):
    assert judged(shared, "human-genes")["human-genes"][1] >= 0.83
