import random
import time
from itertools import product

import pytest

from ontolink.operations.shared.quoting import _closest, _Mention
from ontolink.recognize import NEGATED
from tests import world

WORDS = ["".join(word) + "ase" for word in product("bdfgklmnprt", "aiou", "bdfgklmnprt", "aiu")]
KNOWN = "Asthma. Myelination. Duodenum. Bronchus. Pyroptosis. "


@pytest.fixture
def wordy(workspace, tmp_path):
    many = {number: (word, [1]) for number, word in enumerate(WORDS, 100)}
    ontologies = {**world.ONTOLOGIES, "PR": world.PROCESSES | many}
    workspace.load(world.write_ontologies(tmp_path, ontologies))
    workspace.index(world.write_documents(tmp_path / "documents.jsonl", world.documents()))
    return workspace


def add(workspace, tmp_path, words):
    text = KNOWN + ". ".join(words)
    documents = [{"id": f"long{n}", "title": f"Long {n}", "text": text} for n in range(5)]
    workspace.index(world.write_documents(tmp_path / "long.jsonl", documents))


def answers(workspace):
    workspace.align("pr", "ti", "di", all=True)
    paper = workspace.align("pr", "ti", method="paper")
    return [
        workspace.links(limit=0).drop("run").rows(),
        paper.drop("run").rows(),
        workspace.related("bronchus", to="pr", context="asthma").rows(),
        workspace.compare("pr", "ti", "asthma", "ataxia", all=True).rows(),
        workspace.trend("pyroptosis", "bronchus").rows(),
    ]


@pytest.mark.parametrize("words", [WORDS[:200], WORDS * 2], ids=["once", "twice"])
def test_a_glossary_is_counted_and_changes_nothing_else(wordy, tmp_path, caplog, words):
    caplog.set_level("INFO")
    before, count = answers(wordy), wordy.count("asthma", "bronchus")
    add(wordy, tmp_path, words)
    assert answers(wordy) == before
    assert wordy.count("asthma", "bronchus") == count + 5
    assert "lists of terms: 5 of the documents" in caplog.text


def test_a_paper_with_many_terms_counts(wordy, tmp_path):
    add(wordy, tmp_path, WORDS[:400] + WORDS[:200] * 3)
    assert wordy.explain(WORDS[399], "duodenum").link["both"][0] == 5


def mentions(places):
    return [
        _Mention(0, start, start + 3, start // 20, field, flags)
        for field, start, flags in sorted(places)
    ]


def test_the_closest_sentences_are_those_of_trying_every_pair():
    def distance(one, two):
        negated = (one.flags | two.flags) & NEGATED
        return negated, one.field != two.field, abs(one.sentence - two.sentence)

    rng = random.Random(0)
    for _ in range(300):
        places = [(1, at, NEGATED * (rng.random() < 0.4)) for at in rng.sample(range(0, 400, 5), 9)]
        subjects, objects = mentions(places[:4]), mentions(places[4:])
        best = min(distance(a, b) for a in subjects for b in objects)
        assert min(distance(*pair) for pair in product(*_closest(subjects, objects))) == best


def test_the_closest_sentences_are_found_in_linear_time():
    subjects, objects = (mentions((1, at, 0) for at in range(n, 400_000, 20)) for n in (0, 10))
    start = time.process_time()
    assert _closest(subjects, objects) == (subjects[:1], objects[:1])
    assert time.process_time() - start < 10  # Every pair would take several minutes.
