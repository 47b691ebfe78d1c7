"""The command line: parse, call the library, print. Commands import the library when they run,
so that `--help` is quick."""

import logging
import os
import sys
from pathlib import Path

import typer

from ontolink.cli import (
    analysis,
    annotate,
    asking,
    contents,
    demo,
    forecast,
    linking,
    seeing,
    servers,
)
from ontolink.cli.options import WorkspaceOption
from ontolink.errors import OntolinkError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in demo, contents, linking, asking, seeing, analysis, annotate, forecast, servers:
    app.add_typer(module.app)


@app.callback()
def _common(workspace: WorkspaceOption = None) -> None:
    """Find which ontology terms the literature links within a context."""
    if workspace:
        os.environ["ONTOLINK_WORKSPACE"] = str(Path(workspace))


def main() -> None:
    log = logging.getLogger("ontolink")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    try:
        app()
    except (OntolinkError, OSError) as error:
        sys.exit(f"Error: {error}")
