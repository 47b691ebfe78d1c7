import csv
import io
import json
import subprocess
import sys

import pytest

from tests.world import PLANTED, documents, fill, write_documents, write_ontologies

LEADING = (
    "subject subject_name object object_name context context_name both subject_only object_only "
    "neither log_bayes_factor score direction relevance specificity"
)


def test_the_main_job(cli, tmp_path):
    cli("load", *write_ontologies(tmp_path))
    assert "904" in cli("index", write_documents(tmp_path / "d.jsonl", documents())).stdout
    assert "3 links" in cli("align", "pr", "ti", "--context", "di").stdout
    rows = list(csv.DictReader(io.StringIO(cli("links", "--format", "tsv").stdout), delimiter="\t"))
    assert list(rows[0])[:15] == LEADING.split()
    assert {(r["subject_name"], r["object_name"], r["context_name"]) for r in rows} == set(PLANTED)
    assert cli("count", "myelination", "--context", "ataxia").stdout == "25\n"
    assert "[myelination] in the [cerebellum]" in cli("explain", "PR:6", "TI:5").stdout
    [row] = json.loads(cli("explain", "PR:6", "TI:5", "--format", "json").stdout)
    assert (row["both"], len(row["sentences"])) == (25, 1)
    saved = cli("cypher", "term-links", "--param", "term=bronchus", "--param", "limit=1")
    assert len(saved.stdout.splitlines()) == 2
    assert "differs" in cli("compare", "pr", "ti", "asthma", "ataxia", "--plot", "c.svg").stdout
    assert "pyroptosis" in (tmp_path / "c.svg").read_text()
    assert "current" in cli("--workspace", tmp_path / ".ontolink", "status").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("load absent.obo", "absent.obo"),
        ("load empty.obo", "empty.obo"),
        ("load documents.jsonl", "documents.jsonl"),
        ("index empty.obo", "empty.obo"),
        ("index *.obo", "none of these files holds documents"),
        ("align pr tissues", '"tissues" is not a loaded ontology (di, pr, ti)'),
        ("align pr ti --output links.xlsx", "must end in"),
        ("links --workspace elsewhere", "no workspace"),
    ],
)
def test_bad_input_gets_a_message_and_loses_nothing(cli, embedded, tmp_path, words, message):
    fill(embedded, tmp_path)
    (tmp_path / "empty.obo").touch()
    done = cli(*words.split(), fails=True, env={"ONTOLINK_WORKSPACE": str(embedded.path)})
    assert message in done.stderr
    assert (done.stdout, embedded.count("asthma")) == ("", 300)


def test_a_formula_in_a_name_stays_text_in_a_spreadsheet(cli, tmp_path):
    cli("load", *write_ontologies(tmp_path, {"X": {1: ('=SUM(1,"2")', [])}}))
    query = "MATCH (t:Term) RETURN t.name AS name"
    table = cli("cypher", query, "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(table))) == [["name"], ['\'=SUM(1,"2")']]
    assert json.loads(cli("cypher", query, "--format", "json").stdout) == [{"name": '=SUM(1,"2")'}]


def test_a_workspace_opens_without_the_slowest_libraries():
    slow = "{'numba', 'scipy', 'matplotlib', 'httpx'}"
    code = f"import sys, ontolink.workspace; print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_help_loads_no_numerical_library():
    code = "import sys, ontolink.cli; print({'numpy', 'polars', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
