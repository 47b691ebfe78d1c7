"""From a function to a command, with the flags that it shares with others."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import Field, fields
from functools import wraps
from inspect import Parameter, signature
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
    """The first parameter gets the workspace: open if it is a `Work`, or else as its `Path`.
    `**options: Annotated[Any, SomeOptions]` stands for a flag for each field of that class."""
    first, *own = signature(function).parameters.values()
    shared = {}
    if own and own[-1].kind == Parameter.VAR_KEYWORD:
        shared = {each.name: each for each in fields(get_args(own.pop().annotation)[1])}

    @wraps(function)
    def run(workspace: Path | None, **given: Any) -> None:
        for name in (name for name in shared if shared[name].metadata.get("typed") is dict):
            given[name] = pairs(given[name], f"--{shared[name].metadata['flag']}")
        path = workspace_path(workspace)
        with ontolink.Workspace(path) if first.annotation is Work else nullcontext(path) as opened:
            function(opened, **given)

    last = Parameter("workspace", Parameter.KEYWORD_ONLY, default=None, annotation=WorkspaceOption)
    parameters = [*own, *map(_flag, shared.values()), last]
    run.__signature__ = signature(function).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _flag(field: Field[Any]) -> Parameter:
    facts = field.metadata
    name = "--" + facts.get("flag", field.name).replace("_", "-")
    flag = typer.Option(name, help=facts["help"], metavar=facts.get("metavar"))
    kind, default = field.type, field.default
    if typed := facts.get("typed"):
        kind, default = (list[str] if typed is dict else typed) | None, None
    annotation: Any = Annotated[kind, flag]
    return Parameter(field.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
