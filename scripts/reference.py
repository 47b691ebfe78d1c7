"""Write the reference parts of docs/cli.md and docs/python.md from the code."""

import inspect
from pathlib import Path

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


def methods():
    for name, method in vars(Workspace).items():
        if inspect.isfunction(method) and not name.startswith("_"):
            signature = inspect.signature(method)
            bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()][1:]
            yield f"\n### {name}\n\n`{name}{inspect.Signature(bare)}`\n\n{inspect.getdoc(method)}\n"


def pages():
    """Each page's path, and the text that it should have."""
    for name, parts in ("cli.md", commands()), ("python.md", methods()):
        head = (DOCS / name).read_text("utf-8").partition(MARK)[0]
        yield DOCS / name, head + MARK + "".join(parts)


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, "utf-8")
