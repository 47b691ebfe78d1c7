"""What a reader cannot be sure of, it says or refuses."""

import gzip
import json
import logging
import zipfile

import pytest

from ontolink.corpus import read_documents
from ontolink.errors import InputError
from tests.corpus.samples import FILES

PROSE = "We found that the lungs of these children were inflamed. " * 5


def test_each_layout_is_reported_once(tmp_path, caplog):
    for name, header in ("a", "Title,Abstract,Pages"), ("b", "Title,Abstract,Pages"), ("c", "text"):
        (tmp_path / f"{name}.csv").write_text(f"{header}\nx\n")
    with caplog.at_level(logging.INFO):
        list(read_documents([tmp_path]))
    assert [message.rpartition("/")[2] for message in caplog.messages] == [
        "a.csv: title from 'Title'; text from 'Abstract'. Not read: 'Pages'.",
        "c.csv: text from 'text'.",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "title,Befund\nT,Gout in the knee.\n",
        f"title,abstract,Befund\nT,Short.,{PROSE}\n",
        json.dumps({"title": "T", "Befund": [{"heading": "Lung", "p": PROSE}]}),
        "title,Befund\n" + "T,\n" * 500 + f"T,{PROSE}\n",
    ],
)
def test_text_that_would_go_unread_is_refused_until_the_user_decides(read, content):
    with pytest.raises(InputError, match=r"'Befund' would go unread.*--column"):
        read(content, "a.csv")
    assert read(content, "a.csv", columns={"text": "Befund"})[-1].text
    assert not read(content, "a.csv", columns={"text": ""})[-1].text


@pytest.mark.parametrize("name", ["note", "Notes", "Authors' conclusions", "Fundus"])
def test_a_name_like_that_of_apparatus_hides_no_text(read, name):
    with pytest.raises(InputError, match="would go unread"):
        read(f"title,summary,{name}\nT,Short.,{PROSE}\n", "a.csv")


def test_several_columns_make_one_text(read):
    [found] = read("Aim,Result\nLung,Gout\n", "a.csv", columns={"text": "aim+result"})
    assert found.text == "Lung\nGout"
    with pytest.raises(InputError, match="no column is named 'end'"):
        read("Aim,Result\nLung,Gout\n", "a.csv", columns={"text": "aim+end"})


def test_an_exports_long_apparatus_is_no_cause_for_refusal(read):
    content = f"Title,Funding Texts,Team\nT,{PROSE},{'Jane Doe; ' * 40}\n"
    assert read(content, "a.csv")[0].title == "T"


@pytest.mark.parametrize(
    "content",
    [
        "1\tAsthma\tWheeze.\n2\tGout\tUrate.\n",
        "1,Asthma,Wheeze.\n2,Gout,Urate.\n",
        '"On asthma","Wheeze, again."\n"On gout","Urate."\n',
        "1234561 Wheeze in asthma.\n1234562 Urate in gout.\n",
        "Title: Asthma\nWheeze.\n\nTitle: Gout\nUrate.\n",
        "TI  - Asthma\nAB  - Wheeze.\n\nTI  - Gout\nAB  - Urate.\n",
        "RECORD 1\nAsthma\n\nRECORD 2\nGout\n",
        "<1>\nAsthma.\n\n<2>\nGout.\n",
        '[["Asthma", "Wheeze."], ["Gout", "Urate."]]',
        pytest.param(f"{PROSE * 3}\n{PROSE * 4}\n", id="abstracts"),
        pytest.param(f"abstract\n{PROSE * 3}\n\n{PROSE * 4}\n\nNone.", id="spaced abstracts"),
        pytest.param("Wheeze in asthma.\n" * 30, id="titles"),
    ],
)
def test_many_records_never_become_one_document(read, content):
    with pytest.raises(InputError, match="If it is one document"):
        read(content, "a.txt")


@pytest.mark.parametrize(
    "content",
    [
        "Title: Asthma\nAbstract: Wheeze.\n",
        "\tFirst, wheeze.\n\tThen, cough.\n",
        "1,200 children wheezed.\n2,4-D was the cause.\n2,4-D went.\n",
        f"{PROSE}\n@article{{me,\n title = {{Mine}}}}\n",
        pytest.param(f"On asthma\n{PROSE * 3}\n{PROSE * 4}\n", id="paper"),
        pytest.param(f"{PROSE}\n" * 4, id="sections"),
    ],
)
def test_one_document_is_not_taken_for_many(read, content):
    assert [each.text for each in read(content, "a.txt")] == [content]


def test_bare_abstracts_are_read_once_they_have_a_header(read):
    lines = ['Wheeze, cough; and "more".', '"Gout", they said, hurts.', "Urate."]
    assert [each.text for each in read("\n".join(["text", *lines]), "a.tsv")] == lines


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_encoding_fault_is_found_before_the_first_record(tmp_path, pack):
    rows = "".join(f"{number},Asthma\n" for number in range(20_000))
    (path := tmp_path / "a.csv").write_bytes(pack(f"id,text\n{rows}x,Sjögren\n".encode("cp1252")))
    with pytest.raises(InputError, match=r"line 20002: not UTF-8.*iconv"):
        next(read_documents([path]))


def test_a_bad_byte_in_geos_samples_is_let_pass(read):
    assert read(FILES["series.soft"].replace("Lung", "µ").encode("cp1252"))[0].id == "GSE1"
    for name in "series.soft", "series.xml":
        with pytest.raises(InputError, match="not UTF-8"):
            read(FILES[name].replace("Asthma", "µ").encode("cp1252"))


def test_a_refused_file_costs_its_archive_no_other(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("a.csv", b"title\ncaf\xe9\n")
        archive.writestr("b.csv", "title\nGout\n")
    records = read_documents([tmp_path / "x.zip"])
    assert next(records).title == "Gout"
    with pytest.raises(InputError, match=r"a\.csv, line 2"):
        next(records)


def test_no_source_comes_from_a_name(tmp_path):
    for name, content in (
        ("a/1.txt", "Gout"),
        ("2019.csv", "title\nA\nB\n"),
        ("b/c.csv", "title\nC"),
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    assert [each.source for each in read_documents([tmp_path])] == ["documents"] * 4


@pytest.mark.parametrize("given", [".", "work", "**/*"])
def test_a_workspaces_own_files_are_not_documents(tmp_path, given):
    own = "workspace.json", "phrases.tsv", "graph.sqlite-wal", "cache/a/b.txt", "servers/log.txt"
    for name in *own, "papers/cache/a.txt":
        (path := tmp_path / "work" / name).parent.mkdir(exist_ok=True, parents=True)
        path.write_text(name)
    assert [each.text for each in read_documents([tmp_path / given])] == ["papers/cache/a.txt"]
