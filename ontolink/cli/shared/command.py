"""From a function to a command.

The function's first parameter gets the workspace: open if it is a `Work`, or else as its `Path`.
Its other positional ones are arguments, and its keyword-only ones are flags. Each is `Annotated`
with its help, perhaps after a name for its value, or with Typer's own description.
`**options: Annotated[Any, SomeOptions]` stands for a flag for each field of that class.
"""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import Field, fields
from functools import wraps
from inspect import Parameter, Signature, signature
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

import ontolink
from ontolink.cli.shared.parameters import WorkspaceOption, pairs
from ontolink.options import workspace_path

if TYPE_CHECKING:
    from ontolink.workspace import Workspace as Work
else:
    Work = object  # so that commands can name it without importing the library

__all__ = ["Work", "command"]


def command(function: Callable[..., None]) -> Callable[..., None]:
    first, *own = signature(function).parameters.values()
    shared = {}
    if own and own[-1].kind == Parameter.VAR_KEYWORD:
        shared = {each.name: each for each in fields(get_args(own.pop().annotation)[1])}

    @wraps(function)
    def run(workspace: Path | None, **given: Any) -> None:
        for name in (name for name in shared if shared[name].metadata.get("typed") is dict):
            given[name] = pairs(given[name], f"--{shared[name].metadata['flag']}")
        if given.get("format", "table") != "table" and isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Programs need every name whole.
        path = workspace_path(workspace)
        with ontolink.Workspace(path) if first.annotation is Work else nullcontext(path) as opened:
            function(opened, **given)

    last = Parameter("workspace", Parameter.KEYWORD_ONLY, default=None, annotation=WorkspaceOption)
    parameters = [*map(_described, own), *map(_flag, shared.values()), last]
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _flag(field: Field[Any]) -> Parameter:
    facts, kind, default = field.metadata, field.type, field.default
    if typed := facts.get("typed"):
        kind, default = (list[str] if typed is dict else typed) | None, None
    annotation: Any = Annotated[kind, facts.get("metavar"), facts["help"]]
    parameter = Parameter(
        field.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )
    return _described(parameter, facts.get("flag"), facts.get("least", 0))


def _described(parameter: Parameter, flag: str | None = None, least: int = 0) -> Parameter:
    """No count is negative, and a choice may be in any case."""
    kind, *metavar, help = get_args(parameter.annotation)
    if not isinstance(help, str):
        return parameter
    facts: dict[str, Any] = {
        "help": help,
        "metavar": next(iter(metavar), None),
        "case_sensitive": False,
    }
    if kind in (int, int | None):
        facts["min"] = least
    name = "--" + (flag or parameter.name).replace("_", "-")
    is_flag = parameter.kind == Parameter.KEYWORD_ONLY
    described = typer.Option(name, **facts) if is_flag else typer.Argument(**facts)
    return parameter.replace(annotation=Annotated[kind, described])
