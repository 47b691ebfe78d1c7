import os
import stat

import pytest

from ontolink.errors import InputError
from ontolink.io.atomic import drafted


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "rows.tsv").write_text("old")
    path.chmod(0o640)
    return path


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_file_is_replaced_through_a_link_and_keeps_its_mode(file):
    (link := file.with_name("latest.csv")).symlink_to(file.name)
    with drafted(link) as draft:
        assert draft.name == link.name and not draft.exists()
        draft.write_text("new")
        assert file.read_text() == "old"
    assert (link.is_symlink(), file.read_text(), mode(file)) == (True, "new", 0o640)


def test_a_failure_or_no_writing_changes_nothing(file):
    with pytest.raises(KeyboardInterrupt), drafted(file) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    with drafted(file):
        pass
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "old")


def test_a_draft_can_be_a_folder(tmp_path):
    with drafted(tmp_path / "folder") as draft:
        draft.mkdir()
        (draft / "part").write_text("new")
    assert (tmp_path / "folder/part").read_text() == "new"


def test_a_secret_is_private_throughout(file):
    with drafted(file, secret=True) as draft:
        assert mode(draft.parent) == 0o700
        draft.write_text("password")
    assert (file.read_text(), mode(file)) == ("password", 0o600)


def test_a_link_to_a_pipe_or_to_nowhere_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for target, cause in ("pipe", "device or a pipe"), ("absent/file", "folder does not exist"):
        (link := tmp_path / f"{target[0]}.tsv").symlink_to(target)
        with pytest.raises(InputError, match=cause), drafted(link) as draft:
            draft.write_text("new")
    assert (tmp_path / "pipe").is_fifo()
