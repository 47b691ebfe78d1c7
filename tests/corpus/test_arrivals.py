"""Reading in other processes gives what reading here does, and leaves no process behind."""

import logging
import signal
import subprocess
import sys

import psutil
import pytest

from ontolink.corpus import arrivals, file_origins
from ontolink.errors import InputError, OntolinkError
from ontolink.options import IndexOptions
from tests.corpus.samples import FILES, article, article_set

SCRIPT = """
import time
from ontolink.corpus import arrivals, file_origins
from ontolink.options import IndexOptions

print("started", flush=True)
arrivals.SHARE_BYTES, arrivals.cores = 1, lambda: 2
with arrivals.arriving(file_origins(["papers"]), IndexOptions()) as (origins, _):
    print(sum(len(list(records)) for _, records in origins), flush=True)
    time.sleep(60)
"""


@pytest.fixture
def papers(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def apart(monkeypatch):
    def start():
        monkeypatch.setattr(arrivals, "SHARE_BYTES", 1)
        monkeypatch.setattr(arrivals, "cores", lambda: 3)

    return start


def test_records_notes_and_errors_are_the_same_and_in_order(papers, apart, caplog):
    (papers / "cut.xml").write_text(article_set(article(1), article(2, "R & D"), article(3))[:-20])
    (papers / "dates.csv").write_text("title,year\nAsthma,19-03-15\n")
    for copy in range(4):
        (papers / f"layout{copy}.csv").write_text("id,summary\na,Wheeze.\n")
    caplog.set_level(logging.INFO, "ontolink")

    def read():
        caplog.clear()
        with arrivals.arriving(file_origins([papers]), IndexOptions(source="mine")) as started:
            found = [
                (name, str(each) if isinstance(each, InputError) else each)
                for name, records in started[0]
                for each in records
            ]
        return found, caplog.messages, len(started[1])

    here = read()
    apart()
    there = read()
    assert (here[:2], here[2], there[2]) == (there[:2], 0, len(FILES) + 6)
    assert "cut.xml: the file is cut short" in str(there[0])
    assert sum("dates.csv, line 2" in note or "'summary'" in note for note in there[1]) == 2


def test_a_reader_that_dies_is_an_error(papers, apart):
    apart()
    before = set(psutil.Process().children())
    with arrivals.arriving(file_origins([papers]), IndexOptions()) as (origins, _):
        for reader in set(psutil.Process().children()) - before:
            reader.kill()
        with pytest.raises(OntolinkError, match="a worker process ended"):
            [list(records) for _, records in origins]


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL])
def test_a_script_needs_no_guard_and_its_readers_end_with_it(papers, end):
    (script := papers.with_name("script.py")).write_text(SCRIPT)
    with subprocess.Popen([sys.executable, script], cwd=papers.parent, stdout=-1) as process:
        assert process.stdout.readline() == b"started\n"
        assert int(process.stdout.readline()) >= len(FILES)
        readers = psutil.Process(process.pid).children()
        process.send_signal(end)
    assert len(readers) == 2
    left = psutil.wait_procs(readers, 5)[1]
    assert all(reader.status() == psutil.STATUS_ZOMBIE for reader in left)
