"""The docs say what the product does."""

import doctest
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from ontolink import servers
from ontolink.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_reference_is_current():
    for path, text in runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]():
        assert path.read_text("utf-8") == text, "run scripts/reference.py"


def test_every_command_and_option_has_help():
    for name, command in typer.main.get_command(app).commands.items():
        assert command.help, name
        assert all(parameter.help for parameter in command.params), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_five_documents_go_as_the_architecture_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = ROOT / "docs" / "architecture.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def run_in_shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_tutorial_runs_and_shows_what_it_says(java, tmp_path):
    tutorial = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    try:
        done = run_in_shell("".join(re.findall(r"```sh\n(.*?)```", tutorial, re.DOTALL)), tmp_path)
    finally:
        servers.down(tmp_path / ".ontolink")
    printed = " ".join(done.stdout.split())
    for line in re.search(r"```text\n(.*?)```", tutorial, re.DOTALL)[1].splitlines():
        assert " ".join(line.split()) in printed
    assert re.search(r"link \(characteristic\).*PMID:\d+.*/browser/\?dbms=.* HP:0100543", printed)
    assert all(
        (tmp_path / name).stat().st_size for name in ("compare.svg", "network.html", "links.tsv")
    )


def test_the_demo_shows_links_and_its_next_steps_run(tmp_path):
    done = run_in_shell("ontolink demo", tmp_path)
    assert re.search(
        r"\nAlzheimer's disease \(DOID.*PMID:.*Neurofibrillary tangles", done.stdout, re.S
    )
    assert (tmp_path / ".ontolink" / "demo.html").exists()
    assert run_in_shell("ontolink demo", tmp_path).stdout == done.stdout
    steps = done.stderr.partition("Try next:\n")[2].splitlines()
    assert len(steps) == 4
    assert all(run_in_shell(step, tmp_path).stdout for step in steps)
