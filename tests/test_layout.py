"""The shape that docs/architecture.md describes. import-linter checks the layers."""

import ast
import pkgutil
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pytest
import typer
from typer.testing import CliRunner

import ontolink
from ontolink import cli, operations
from ontolink.cli.shared.command import command
from ontolink.compute import compiled
from ontolink.options import AlignOptions, option
from tests.world import fill


@pytest.mark.parametrize("package", [cli, operations])
def test_each_command_is_one_module_under_its_name(package):
    modules = {module.name for module in pkgutil.iter_modules(package.__path__)}
    assert modules - {"shared"} == set(typer.main.get_command(cli.app).commands)


def test_no_two_public_classes_share_a_name():
    trees = (ast.parse(p.read_text("utf-8")) for p in Path(ontolink.__file__).parent.rglob("*.py"))
    classes = (node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, n in Counter(classes).items() if n > 1 and name[0] != "_"] == []


@dataclass(kw_only=True)
class WithOneMore(AlignOptions):
    lengths: tuple[int, int] | None = option(
        None,
        "Only these lengths.",
        lambda x: x and tuple(x),
        typed=tuple[int, int],
        column="length",
    )


def test_one_new_field_is_a_flag_a_keyword_and_a_filter_and_spares_old_runs(
    embedded, tmp_path, monkeypatch
):
    fill(embedded, tmp_path).align("pr", "ti", "di")
    for module in "operations.align", "links.run":
        monkeypatch.setattr(f"ontolink.{module}.AlignOptions", WithOneMore)

    def align(workspace: Path, **options: Annotated[Any, WithOneMore]):
        embedded.align("pr", "ti", "di", **options)

    (app := typer.Typer()).command()(command(align))
    assert CliRunner().invoke(app, []).exit_code == 0
    refusal = CliRunner().invoke(app, ["--lengths", "0", "200"]).exception
    assert "lengths was None, now (0, 200)" in str(refusal)
    embedded.align("pr", "ti", "di", lengths=(0, 200), replace=True)
    assert 0 < embedded.runs()["documents"].item() < 904


def test_a_compiled_kernel_follows_a_change_to_one_that_it_calls(tmp_path):
    (package := tmp_path / "package" / "compute").mkdir(parents=True)
    shutil.copy(compiled.__file__, package)
    head = "from package.compute.compiled import kernel\n"
    outer = "from package.inner import inner\n@kernel\ndef outer(): return inner()\nprint(outer())"
    (package.parent / "outer.py").write_text(head + outer)
    for value in "1", "22":
        (package.parent / "inner.py").write_text(f"{head}@kernel\ndef inner(): return {value}")
        printed = subprocess.check_output([sys.executable, "-m", "package.outer"], cwd=tmp_path)
        assert printed.decode().strip() == value
