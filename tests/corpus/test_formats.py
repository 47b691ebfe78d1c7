import bz2
import gzip
import io
import json
import lzma
import subprocess
import sys
import tarfile
import zipfile

import pytest

from ontolink.corpus import Document, Skipped, file_origins, read_documents
from ontolink.errors import InputError, OntolinkError
from tests.corpus.samples import EVENTS, FILES, study

SAVED_AS = {
    "plain": str.encode,
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", FILES)
def test_each_format_is_told_by_content_however_it_is_saved(read, name, saved):
    [found] = read(SAVED_AS[saved](FILES[name]), "misleading.txt")
    assert (found.title, found.text) == ("Asthma", "Wheeze.")
    assert {found.id, *found.aliases} & {"PMID:12345", "NCT00000001", "GSE1"}


def test_an_adverse_event_lists_drugs_and_reactions_once(read):
    assert read(EVENTS) == [Document("FAERS:7", "", "ASPIRIN\n\nPAIN\n\nAsthma", "", 2020, "faers")]


def test_full_text_keeps_words_apart(read):
    body = (
        "<sec><title>Lung</title><p>Asthma<xref>12</xref> in IL-1<italic>b</italic></p></sec>"
        "<table><tr><td>heart</td><td>valve</td></tr></table>"
    )
    [found] = read(FILES["jats.nxml"].replace("<p>Wheeze.</p>", body))
    assert found.text == "Lung\nAsthma 12 in IL-1b\nheart valve"


def test_medline_and_ris_join_wrapped_lines(read):
    medline = "PMID- 1\nTI  - Heart\n      failure\nMH  - *Lung/pathology\nAID - 10.1000/X [doi]\n"
    assert read(medline) == [
        Document("PMID:1", "Heart failure", "", "Lung", None, "pubmed", ("DOI:10.1000/x",))
    ]
    [found] = read("TY  - JOUR\nTI  - Heart\nfailure\nKW  - a\nb\nER  -\n")
    assert (found.id, found.title, found.keywords) == ("", "Heart failure", "a\nb")


@pytest.mark.parametrize("shape", ["envelope", "array", "lines"])
def test_long_json_is_streamed(read, monkeypatch, shape):
    monkeypatch.setattr("ontolink.corpus.objects._CHUNK", 64)
    studies = [study(number, 'a "]}" b é' * number) for number in range(1, 40)]
    content = {
        "envelope": json.dumps({"totalCount": 39, "studies": studies, "next": {"a": [1]}}),
        "array": json.dumps(studies, indent=2),
        "lines": "\n".join(map(json.dumps, studies)),
    }[shape]
    assert [each.text.count("é") for each in read(content)] == list(range(1, 40))
    with pytest.raises(InputError, match="cut short"):
        read(content[:-1])


def test_a_json_array_may_hold_what_strict_parsers_refuse(read):
    content = b'[{"text": "a", "title": NaN}, {"text": "b\nc"}]'
    assert [each.text for each in read(content)] == ["a", "b\nc"]


def test_malformed_json_after_the_records_is_named(read):
    with pytest.raises(InputError, match="malformed JSON"):
        read(FILES["trials.json"][:-1] + ",}")


def test_json_lines_count_their_faults(read):
    lines = [
        b'{"id": "PMC5", "text": " a ", "source": "mine", "mesh": ["A", "B"], "keywords": "B; C"}',
        b'{"id": 7, "text": "b", "title": NaN},',
        b'{"id": "x", "text": "c',
        b'{"id": "z", "text": "\\ud800"}',
        b'{"id": "%s", "text": "d"}' % (b"i" * 501),
        b'{"id": "empty"}',
    ]
    first, second, *skipped = read(b"\n".join(lines) + b"\n", "notes.jsonl")
    assert first == Document("PMC:PMC5", "", " a ", "A\nB\nC", None, "mine")
    assert (second.id, second.title, second.text) == ("7", "", "b")
    assert [each.place for each in skipped] == [f"line {n}" for n in range(3, 7)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('// Mine\n[{"text": "a"}]', "before its JSON"),
        ("%PDF-1.4\n", "PDF"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ("[Term]\nid: A:1\n", "ontolink load"),
        ("<catalogue></catalogue>", "<catalogue> is not a known"),
        ("1. A title.\nPMID: 1\n\n2. A title.\nPMID: 2\n", "PubMed format"),
        ('{"body_html": "a"}\n', "body_html"),
        ('{"text": "a"}\n{"text": "b', "cut short"),
        ('title,text\na,b\nc,"d', "cut short"),
        ("TY  - JOUR\nTI  - Asth", "cut short"),
        (gzip.compress(FILES["rows.jsonl"].encode())[:-6], "cut short"),
        ("title,text\nSjögren,b\n".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_wrong_file_is_named_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=f"wrong.txt.*{cause}"):
        read(content, "wrong.txt")


def test_a_missing_path_or_unknown_field_fails_at_once(tmp_path):
    for path in tmp_path / "absent.xml", tmp_path / "*.xml", tmp_path:
        with pytest.raises(InputError, match="no "):
            file_origins([path])
    with pytest.raises(OntolinkError, match="not a field"):
        file_origins([], columns={"abstract": "x"})


def test_folders_are_sorted_and_other_files_are_counted(tmp_path):
    for name in "b/1.txt", "a/1.txt", "a/PMC7.txt", "a/.hidden.txt", "a/README.txt", "a/x.png":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Asthma")
    origins = file_origins([tmp_path, tmp_path / "*" / "1.txt"])
    names = "a/1.txt", "a/PMC7.txt", "a/README.txt", "a/x.png", "b/1.txt"
    assert [origin.name for origin in origins] == [str(tmp_path.resolve() / n) for n in names]
    one, pmc, readme, picture, other = (next(iter(origin.records)) for origin in origins)
    assert (one.source, other.source, pmc.id) == ("documents", "documents", "PMC:PMC7")
    assert (one.id, other.id) == ("1", "1")
    assert isinstance(readme, Skipped) and "not a known" in picture.place
    (tmp_path / "a/1.txt").write_text("Edited")
    assert next(read_documents([tmp_path / "a/1.txt"])).id == one.id


def test_archives_are_read_as_folders(tmp_path):
    members = {"a.nxml": FILES["jats.nxml"].encode(), "b.jpg": b"\xff\xd8\0"}
    members["c.json.gz"] = gzip.compress(EVENTS.encode())
    with zipfile.ZipFile(tmp_path / "x.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    with tarfile.open(tmp_path / "x.tgz", "w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    for path in tmp_path / "x.zip", tmp_path / "x.tgz":
        first, picture, last = read_documents([path])
        assert (first.id, type(picture), last.id) == ("PMID:12345", Skipped, "FAERS:7")
        path.write_bytes(path.read_bytes()[:-30])
        with pytest.raises(InputError, match="cut short"):
            list(read_documents([path]))


@pytest.mark.parametrize("content", [b"Wheeze.", gzip.compress(FILES["rows.jsonl"].encode())])
def test_standard_input_is_read_without_heavy_imports(content):
    script = (
        "import sys; from ontolink.corpus import read_documents;"
        "print(next(read_documents('-')).text, *{'lxml', 'polars', 'httpx'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], input=content) == b"Wheeze.\n"
