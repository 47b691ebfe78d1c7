from typing import Annotated

from typer import Argument

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.printing import say


def attach(
    work: Work,
    id: Annotated[str | None, Argument(help="Default: the one that Neo4j holds.")] = None,
) -> None:
    """Share the servers' data with the workspace that made it."""
    say(f"This is now workspace {work.attach(id)}.")
