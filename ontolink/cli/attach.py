from typing import Annotated

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.printing import say


def attach(
    work: Work, id: Annotated[str | None, "Default: the one that Neo4j holds."] = None
) -> None:
    """Share the servers' data with the workspace that made it."""
    say(f"This is now workspace {work.attach(id)}.")
