"""`index --given`: a file's own mentions, in place of the recognizer's."""

import logging
from itertools import permutations

import pytest

from ontolink.corpus.document import FIELDS
from ontolink.ontology.written_ids import full_ids
from ontolink.recognize import NEGATED

DISEASES = """
[Term]\nid: DI:1\nname: asthma\nxref: MSH:D001249
[Term]\nid: DI:2\nname: allergic asthma\nis_a: DI:1\nxref: MESH:D001249
[Term]\nid: DI:3\nname: gout\nxref: MESH:D006073
[Term]\nid: DI:4\nname: colic\nxref: MESH:D000001
[Term]\nid: DI:5\nname: cramp\nxref: MESH:D000001
"""
GENES = "[Term]\nid: NCBIGene:672\nname: one\n\n[Term]\nid: NCBIGene:675\nname: two\n"
TITLE, TEXT = "Wheeze and BRCA1/2", "It was allergic asthma, with colic or pain. No podagra."
MARKS = [
    ("Wheeze", "Disease", "D001249"),
    ("BRCA1/2", "Gene", "672;675"),
    ("allergic asthma", "Disease", "MESH:D001249"),
    ("pain", "Disease", "D000001"),
    ("podagra", "Disease", "D006073|-1"),
]
FOUND = [("DI:1", "Wheeze", 0, 0), ("DI:2", "allergic asthma", 0, 0), ("DI:3", "podagra", 1, 1)]


def pubtator(path, marks=MARKS, parts=(TEXT,)):
    lines = []
    for part in parts:
        lines += [f"12345|t|{TITLE}", f"12345|a|{part}"]
        for words, kind, id in marks:
            if (start := f"{TITLE} {part}".find(words)) >= 0:
                lines.append(f"12345\t{start}\t{start + len(words)}\t{words}\t{kind}\t{id}")
    path.write_text("\n".join(lines) + "\n")
    return path


def mentions(workspace):
    reader = workspace.reader()
    document, found = reader.mentions(["PMID:12345"])["PMID:12345"]
    return [
        (reader.vocabulary.id(term), getattr(document, FIELDS[at])[a:b], sentence, flags & NEGATED)
        for term, a, b, sentence, at, flags in found.tolist()
    ]


@pytest.fixture
def loaded(workspace, tmp_path):
    (tmp_path / "di.obo").write_text(DISEASES)
    workspace.load(tmp_path / "di.obo")
    return workspace


def test_they_replace_our_own_and_follow_the_loaded_terms(loaded, tmp_path, caplog):
    caplog.set_level(logging.INFO, "ontolink")
    (other := tmp_path / "other.csv").write_text("pmid,text\n7,Colic.\n")
    (bare := tmp_path / "bare.txt").write_text("23456|t|Colic\n23456|a|Gout.\n")
    loaded.index(marked := pubtator(tmp_path / "marked.txt"), other, bare, given=True)
    assert mentions(loaded) == FOUND
    assert loaded.count("colic") == 1
    assert "3 of 5 given mentions" in caplog.text and "NCBIGene:672,NCBIGene:675 (1)" in caplog.text
    assert "1 records are not from PubTator" in caplog.text
    (tmp_path / "genes.obo").write_text(GENES)
    loaded.load(tmp_path / "genes.obo")
    genes = [(f"NCBIGene:{number}", "BRCA1/2", 0, 0) for number in (672, 675)]
    assert mentions(loaded) == [FOUND[0], *genes, *FOUND[1:]]
    loaded.index(marked)
    assert [mention[0] for mention in mentions(loaded)] == ["DI:2", "DI:4"]


def test_they_outlast_other_records_of_the_paper_in_any_order(loaded, tmp_path):
    (full := tmp_path / "full.csv").write_text("pmid,full_text\n12345,A long account of cramp.\n")
    files = full, pubtator(tmp_path / "a.txt", MARKS[:3]), pubtator(tmp_path / "b.txt", MARKS[2:])
    for order in list(permutations(files))[::2]:
        for file in order:
            loaded.index(file, given=file != full)
        assert mentions(loaded) == FOUND
        for file in files[1:]:
            loaded.remove_documents(file)
        assert mentions(loaded) == [("DI:5", "cramp", 0, 0)]
        loaded.remove_documents(full)


def test_they_move_with_the_parts_of_a_paper(loaded, tmp_path):
    loaded.index(pubtator(tmp_path / "parts.txt", parts=[TEXT[:43], TEXT[44:]]), given=True)
    assert mentions(loaded) == FOUND


@pytest.mark.parametrize(
    ("id", "kind", "ids"),
    [
        ("672(Tax:9606)", "GeneOrGeneProduct", ["NCBIGene:672"]),
        ("9606", "Species", ["NCBITaxon:9606"]),
        ("C564766,OMIM:1|104300", "Disease", ["MESH:C564766", "OMIM:1", "OMIM:104300"]),
        ("672", "Chemical", ["672"]),
        ("-", "Chemical", []),
    ],
)
def test_a_bare_id_gets_its_prefix(id, kind, ids):
    assert full_ids(id, kind) == ids
