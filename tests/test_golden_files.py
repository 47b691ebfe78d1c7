import pytest

from tests import golden


def test_only_a_new_version_is_written_and_only_on_request(tmp_path, monkeypatch):
    monkeypatch.setattr(golden, "FOLDER", tmp_path)
    monkeypatch.delenv("WRITE_GOLDEN", raising=False)
    with pytest.raises(pytest.fail.Exception, match=r"no stage-1\.txt"):
        golden.check_golden("stage", 1, "a\n")
    monkeypatch.setenv("WRITE_GOLDEN", "1")
    golden.check_golden("stage", 1, "a\n")
    with pytest.raises(pytest.fail.Exception, match=r"(?s)raise the version.*-a\n\+b"):
        golden.check_golden("stage", 1, "b\n")
    golden.check_golden("stage", 2, "b\n")
    assert [path.name for path in tmp_path.iterdir()] == ["stage-2.txt"]
