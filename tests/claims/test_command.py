import json
import re
import shlex
import subprocess
import sys

import pytest

from ontolink import OntolinkError
from ontolink.claims import claims
from ontolink.ontology import read_ontology

TEXT = "We saw ten adults. Their cough was caused by enalapril. Enalapril and zinc were measured."
PUBTATOR = f"""12345678|t|A series.
12345678|a|{TEXT}
12345678\t35\t40\tcough\tDiseaseOrPhenotypicFeature\tD003371
12345678\t55\t64\tenalapril\tChemical\tMESH:D004656
12345678\t66\t75\tEnalapril\tChemical\tMESH:D004656
12345678\t80\t84\tzinc\tChemical\tD015032
12345678\t17\t27\tten adults\tSpecies\t-
12345678\tdecreases\tD015032\tD003371
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "a.pubtator").write_text(PUBTATOR)
    (tmp_path / "a.jsonl").write_text(json.dumps({"pmid": 12345678, "text": TEXT}))
    (tmp_path / "hp.obo").write_text("[Term]\nid: HP:1\nname: cough\n")
    (tmp_path / "chebi.obo").write_text("[Term]\nid: CHEBI:1\nname: enalapril\n")
    return tmp_path


def test_given_mentions_keep_their_identifiers(cli, files):
    [row] = json.loads(cli("claims", "a.pubtator", "--given", "--format", "json").stdout)
    assert 0.5 < row.pop("confidence") <= 1
    assert row == {
        "document": "PMID:12345678",
        "subject": "MESH:D004656",
        "subject_name": "enalapril",
        "relation": "causes",
        "object": "D003371",
        "object_name": "cough",
        "field": "text",
        "start": 19,
        "end": 55,
        "sentence": "Their cough was caused by enalapril.",
    }
    found = claims([files / "a.pubtator"], given=True, associated=True)
    assert found["relation"].to_list() == ["causes", "associated"]


def test_the_recognizers_own_mentions(cli, files):
    printed = cli("claims", "a.jsonl", "--ontology", "hp.obo", "chebi.obo").stdout
    assert re.search(r"PMID:12345678 +enalapril +causes +cough +[\d.]+ +Their cough", printed)
    ontologies = [read_ontology(str(files / name)) for name in ("hp.obo", "chebi.obo")]
    found = claims([files / "a.jsonl"], ontologies)
    assert found.select("subject", "relation", "object").rows() == [("CHEBI:1", "causes", "HP:1")]
    assert claims([files / "a.jsonl"], ontologies[:1]).schema == found.schema


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("a.jsonl", "either --ontology or --given"),
        ("a.pubtator --given --ontology hp.obo", "either --ontology or --given"),
        ("--ontology hp.obo a.jsonl", "before --ontology"),
        ("absent.pubtator --given", "absent.pubtator"),
        ("a.jsonl --given", "only PubTator and BioC"),
    ],
)
def test_bad_input_gets_a_message(cli, files, words, message):
    assert message in cli("claims", *words.split(), fails=True).stderr


def test_documents_without_mentions_are_counted(cli, files):
    (files / "b.jsonl").write_text(json.dumps({"pmid": 23456789, "text": TEXT}))
    done = cli("claims", "a.pubtator", "b.jsonl", "--given")
    assert ("causes" in done.stdout, "1 documents come with no" in done.stderr) == (True, True)


def test_python_needs_a_source_of_mentions(files):
    with pytest.raises(OntolinkError, match="either ontologies or the given"):
        claims([files / "a.jsonl"])


def test_accuracy_on_five_public_sets(shared, tmp_path):
    command = f"{shlex.quote(sys.executable)} -m ontolink claims {{documents}} --given --format tsv"
    judge = [sys.executable, shared / "judge" / "claims.py", "--run", command]
    report = subprocess.check_output(judge, cwd=tmp_path, text=True)
    score, precision = map(float, re.search(r"mean F (\S+) P (\S+)", report).groups())
    assert (score >= 0.62, precision >= 0.65) == (True, True), report
