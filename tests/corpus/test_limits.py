"""Hostile and damaged files, for the readers of documents and of ontologies alike."""

import bz2
import gzip
import os
import random
import subprocess
import sys
import zipfile

import msgspec
import pytest

from ontolink.corpus import Document, read_documents
from ontolink.errors import InputError
from ontolink.ontology import read_ontology
from tests.corpus.samples import EVENTS, FILES, article, article_set
from tests.ontology.samples import GRAPHS, OBO, TURTLE, rdf_xml

MB = 1 << 20
# A cap on data, not on address space, of which thread pools reserve a great deal.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (700 << 20, 700 << 20))
from ontolink.errors import InputError
try:
    if sys.argv[1] == "ontology":
        from ontolink.ontology import read_ontology
        read_ontology(sys.argv[2])
    else:
        from ontolink.corpus import read_documents
        for record in read_documents(sys.argv[2:]): pass
except InputError as error:
    print(error.cause)
"""
LAUGHS = '<!ENTITY a0 "ha">' + "".join(
    f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 12)
)


def refusal(kind, path):
    command = [sys.executable, "-c", CAPPED, kind, path]
    environment = os.environ | {"POLARS_MAX_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    cause = subprocess.check_output(command, text=True, env=environment, timeout=60)
    path.unlink()
    return cause


@pytest.mark.parametrize("kind", ["documents", "ontology"])
@pytest.mark.parametrize("attack", ["nested", "repeated", "external", "parameter"])
def test_entities_are_refused(tmp_path, kind, attack):
    (tmp_path / "private").write_text("private")
    address = (tmp_path / "private").as_uri()
    entities, use = {
        "nested": (LAUGHS, "&a11;"),
        "repeated": (f'<!ENTITY a "{"x" * 250}">', "&a;" * MB),
        "external": (f'<!ENTITY a SYSTEM "{address}">', "&a;"),
        "parameter": (f'<!ENTITY % a SYSTEM "{address}"> %a;', "x"),
    }[attack]
    as_pubmed = article_set(article(title=use), prolog=f"<!DOCTYPE PubmedArticleSet [{entities}]>")
    (tmp_path / "file").write_text(rdf_xml(use, entities) if kind == "ontology" else as_pubmed)
    assert "XML entit" in refusal(kind, tmp_path / "file")


def test_entities_cannot_be_declared_later(tmp_path):
    late = rdf_xml("&a11;").replace("<owl:Class", f"<!DOCTYPE a [{LAUGHS}]><owl:Class")
    (tmp_path / "file").write_text(late)
    assert "XML entity" in refusal("ontology", tmp_path / "file")


@pytest.mark.parametrize(
    ("kind", "start"),
    [("documents", '{"text": "'), ("ontology", OBO), ("ontology", '{"graphs": [')],
)
@pytest.mark.parametrize("packing", ["gzip", "bzip2", "gzip in zip"])
def test_a_bomb_is_refused(tmp_path, kind, start, packing):
    pack = bz2.compress if packing == "bzip2" else gzip.compress
    bomb = pack(start.encode()) + pack(b" " * MB) * 4096
    (tmp_path / "file").write_bytes(bomb)
    if packing == "gzip in zip":
        with zipfile.ZipFile(tmp_path / "file", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("inner.gz", bomb)
    assert "unpacks to over 200 times" in refusal(kind, tmp_path / "file")


@pytest.mark.parametrize(
    ("kind", "content", "word", "filler"),
    [
        *(("documents", FILES[name], "Wheeze", "word ") for name in FILES if "bioc" not in name),
        ("documents", "Wheeze", "Wheeze", "word\n"),
        ("documents", FILES["export.ris"], "Wheeze", "word\n"),
        ("documents", FILES["rows.csv"], "Wheeze", "word\n"),
        ("ontology", OBO, "pump", "word "),
        ("ontology", TURTLE, "pump", "word "),
        ("ontology", rdf_xml(), "heart", "word "),
    ],
    ids=lambda value: value[:12],
)
def test_an_oversized_record_is_refused(tmp_path, kind, content, word, filler):
    (tmp_path / "file.txt").write_text(content.replace(word, filler * 8 * MB))
    assert "over the limit" in refusal(kind, tmp_path / "file.txt")


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("documents", '[{"text": ' + "[" * MB),
        ("documents", '{"text": ' + "[" * MB + "\n"),
        ("documents", article_set(article(title="<i>" * 10**5 + "</i>" * 10**5))),
        ("ontology", '{"graphs": [], "a": ' + "[" * MB),
        ("ontology", rdf_xml().replace("</owl:Class>", "<owl:a><owl:B>" * 10**5)),
        ("ontology", TURTLE + ":a :b " + "[ :b " * 10**5),
        ("ontology", TURTLE + ":a :b " + "<<( :a :b " * 10**5 + ":c" + " )>>" * 10**5 + " ."),
    ],
    ids=lambda value: value[:12],
)
def test_deep_nesting_is_refused(tmp_path, kind, content):
    (tmp_path / "file").write_text(content)
    assert refusal(kind, tmp_path / "file")


def damaged(content, generator):
    pieces = b'"', b"<", b">", b"&", b"\n", b"{", b"]", b"\\", b":", b",", b"\xff", b"\0", b"null"
    for _ in range(generator.randint(1, 4)):
        start = generator.randrange(len(content) + 1)
        end = start + generator.choice([0, 1, 1, 5, 40, len(content)])
        other = generator.randrange(len(content) + 1)
        put = generator.choice([b"", content[other : other + 30], generator.choice(pieces)])
        content = content[:start] + put + content[end:]
    return content


ROUNDS = int(os.environ.get("ONTOLINK_FUZZ_ROUNDS", 150))


@pytest.mark.parametrize("name", [*FILES, "events.json", "packed.gz"])
def test_damaged_documents_give_results_or_clear_errors(tmp_path, name):
    text = FILES.get(name, EVENTS).encode()
    content = gzip.compress(text, mtime=0) if name == "packed.gz" else text
    generator, path = random.Random(name), tmp_path / name
    for _ in range(ROUNDS):
        path.write_bytes(damaged(content, generator))
        try:
            for record in read_documents([path]):
                assert msgspec.json.encode(record)  # Which fails on what is not Unicode.
                assert (
                    not isinstance(record, Document)
                    or record.title
                    or record.text
                    or record.keywords
                )
        except InputError as error:
            assert name in str(error) and error.cause


@pytest.mark.parametrize("text", [OBO, TURTLE, GRAPHS, rdf_xml()], ids=lambda text: text[:8])
def test_damaged_ontologies_give_results_or_clear_errors(tmp_path, text):
    generator, path = random.Random(text), tmp_path / "damaged"
    for _ in range(ROUNDS):
        path.write_bytes(damaged(text.encode(), generator))
        try:
            ontology = read_ontology(path)
        except InputError as error:
            assert "damaged" in str(error) and error.cause
        else:
            ids = ontology.terms["id"].to_list()
            assert ids == sorted(set(ids))
            assert {*ontology.edges["child"], *ontology.edges["parent"]} <= {*ids}
            assert not any(ontology.terms.null_count().row(0))
