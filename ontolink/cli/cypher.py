import json
from contextlib import suppress
from typing import Annotated, Any

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Format, pairs
from ontolink.cli.shared.printing import show


def cypher(
    work: Work,
    query: Annotated[str | None, "Cypher, or a saved query's name. Without it, list those."] = None,
    *,
    param: Annotated[
        list[str] | None, "NAME=VALUE", "A parameter: JSON, or else plain text."
    ] = None,
    write: Annotated[bool, "Let it change a Neo4j graph."] = False,
    format: Format = "table",
) -> None:
    """Query the graph."""
    from ontolink.stores.saved_queries import list_saved_queries

    given = {name: _value(text) for name, text in pairs(param, "--param").items()}
    show(list_saved_queries() if query is None else work.cypher(query, given, write=write), format)


def _value(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return text
