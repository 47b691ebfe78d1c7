"""Write the reference parts of docs/cli.md and docs/python.md from the code."""

import inspect
from pathlib import Path
from typing import get_args

import typer

from ontolink import Workspace
from ontolink.cli import app

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- scripts/reference.py writes the rest of this page. -->\n"


def commands():
    group = typer.main.get_command(app)
    root = typer.Context(group, info_name="ontolink", terminal_width=100, max_content_width=100)
    for name, command in group.commands.items():
        context = typer.Context(command, root, name)
        yield f"\n## {name}\n\n```\n{command.get_help(context)}\n```\n"


def spelt_out(parameter):
    """A parameter without its type, or the fields of the options that it stands for."""
    if parameter.kind != parameter.VAR_KEYWORD:
        return [parameter.replace(annotation=parameter.empty)]
    defaults = vars(get_args(parameter.annotation)[1]())
    return [
        inspect.Parameter(name, parameter.KEYWORD_ONLY, default=defaults[name]) for name in defaults
    ]


def signatures():
    for name, method in vars(Workspace).items():
        if inspect.isfunction(method) and not name.startswith("_"):
            _, *given = inspect.signature(method).parameters.values()
            bare = [each for parameter in given for each in spelt_out(parameter)]
            yield name, inspect.Signature(bare), inspect.getdoc(method)


def methods():
    for name, signature, text in signatures():
        yield f"\n### {name}\n\n`{name}{signature}`\n\n{text}\n"


def pages():
    """Each page's path, and the text that it should have."""
    for name, parts in ("cli.md", commands()), ("python.md", methods()):
        head = (DOCS / name).read_text("utf-8").partition(MARK)[0]
        yield DOCS / name, head + MARK + "".join(parts)


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, "utf-8")
