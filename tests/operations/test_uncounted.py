"""A phrase that is in the documents is counted, or the answer says why not."""

import json

import pytest

from ontolink import Workspace
from ontolink.operations.count import count
from tests.recognize.conftest import obo

TERMS = """
    lead atom; EXACT lead
    tuberculosis; BROAD white plague
    glutathione
    xenon
"""
TEXTS = [
    "Lead pipes.",
    "A white plague.",
    "White plagues.",
    "Tuberculosis.",
    "Glutathione reductase.",
]


@pytest.fixture
def workspace(tmp_path):
    (terms := tmp_path / "chebi.obo").write_text(obo("CHEBI", TERMS))
    lines = [json.dumps({"pmid": pmid, "text": text}) for pmid, text in enumerate(TEXTS, 1)]
    (documents := tmp_path / "five.jsonl").write_text("\n".join(lines))
    workspace = Workspace(tmp_path / "work")
    workspace.load(terms)
    workspace.index(documents)
    return workspace


def asked(workspace, text):
    total, notes = workspace.reader().ask(count, text)
    return total, " ".join(note.text for note in notes)


def test_only_a_phrase_that_is_passed_over_gets_a_note(workspace):
    for text, total, start in [
        ("chebi:lead", 0, '"lead" is in 1 of the documents, such as PMID:1'),
        ("white plague", 1, '"white plague" is in 2 more of the documents'),
        ("glutathione", 0, '"glutathione" is in 1 of the documents, such as PMID:5'),
    ]:
        found, note = asked(workspace, text)
        assert (found, note[: len(start)]) == (total, start)
    quiet = [asked(workspace, text) for text in ("xenon", "tuberculosis", "CHEBI:000")]
    assert quiet == [(0, ""), (1, ""), (0, "")]


@pytest.mark.parametrize("text", ["lead", "glutathione"])
def test_the_advice_works(workspace, tmp_path, text):
    _, line, place = asked(workspace, text)[1].split("`")
    path = tmp_path / "work" / "phrases.tsv"
    assert str(path) in place
    path.write_text(line.replace("<TAB>", "\t"))
    assert workspace.count(text) == 1
