import pytest

from ontolink import InputError
from ontolink.recognize import Phrases, read_phrases

FILE = "# Notes\nblock\tlung\n\nBlock\tcancer\tDIS:000\nadd\theart attack\tdis:005\n"


def test_blocking_is_of_whole_matches(find):
    phrases = Phrases(blocked=(("lung", ""), ("cancer", "DIS:000"), ("fever", "DIS:000")))
    found = find("Lungs, cancers, fever and lung cancer", phrases)
    assert found == [("fever", "fever"), ("lung cancer", "lung cancer")]


def test_blocking_one_wording_leaves_the_others(find):
    found = find("Brain tumours; neoplasm of the brain", Phrases(blocked=(("brain tumor", ""),)))
    assert found == [("neoplasm of the brain", "brain tumor")]


def test_added_phrases_beat_the_defaults(find):
    phrases = Phrases(added=(("heart attack", "dis:005"), ("lead", "CHEM:001"), ("MS", "DIS:007")))
    found = [name for _, name in find("Heart attacks, lead and MS", phrases)]
    assert found == ["myocardial infarction", "lead atom", "mitral stenosis"]


def test_an_unknown_term_is_reported(ontologies, find, caplog, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOLINK_CACHE", str(tmp_path))
    assert find("wheeze", Phrases(added=(("wheeze", "DIS:999"),))) == []
    assert "DIS:999" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_users_save_them(tmp_path, encoding, newline):
    path = tmp_path / "phrases.tsv"
    path.write_text(FILE, encoding, newline=newline)
    wanted = Phrases((("lung", ""), ("cancer", "DIS:000")), (("heart attack", "dis:005"),))
    assert read_phrases(path) == wanted


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"block lung", "then a tab"),
        (b"add\tlung", "term's id"),
        (b'block\t"a\nblock\tb"', "quotation mark"),
        (b"block\t-", "no phrase"),
        (b"block\tSj\xf6gren", "UTF-8"),
    ],
)
def test_faults_name_their_line(tmp_path, line, cause):
    path = tmp_path / "phrases.tsv"
    path.write_bytes(b"block\tlung\n" + line)
    with pytest.raises(InputError, match=f"line 2.*{cause}"):
        read_phrases(path)


def test_the_digest_ignores_order_only():
    pairs = ("a", ""), ("b", "")
    assert Phrases(pairs).digest == Phrases(pairs[::-1]).digest != Phrases(added=pairs).digest
