"""The command line: parse, call the library, print. Commands import the library when they run,
so that `--help` is quick."""

import atexit
import gc
import logging
import os
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from ontolink.cli.annotate import SeveralOntologies
from ontolink.cli.shared.command import command
from ontolink.cli.shared.parameters import WorkspaceOption
from ontolink.errors import OntolinkError

COMMANDS = (
    *("demo", "load", "index", "brief", "remove", "status", "attach", "align", "refresh", "links"),
    *("cypher", "related", "explain", "compare", "count", "view", "export", "browse"),
    *("trend", "bridge", "enrich", "annotate", "claims", "forecast", "backtest", "up", "down"),
)
"""In the order of `--help`. Each is a module here and in `operations`."""

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in COMMANDS:
    function = getattr(import_module(f"{__name__}.{name}"), name)
    several = name in ("annotate", "claims")
    app.command(cls=SeveralOntologies if several else None)(command(function))


@app.callback()
def _common(workspace: WorkspaceOption = None) -> None:
    """Find which ontology terms the literature links within a context."""
    if workspace:
        os.environ["ONTOLINK_WORKSPACE"] = str(workspace)


def main() -> None:
    log = logging.getLogger("ontolink")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a Greek letter.
    # Imports and records make many objects and few cycles, so the collector mostly wastes time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        app()
    except (OntolinkError, OSError) as error:
        sys.exit(f"Error: {error}")
