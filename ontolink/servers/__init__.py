"""Real Neo4j and Elasticsearch for a workspace, without Docker."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontolink.servers.control import down, running, up

__all__ = ["down", "running", "up"]


def __getattr__(name: str) -> Any:
    # `browser` only makes addresses, and its users should not wait for the rest to load.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("ontolink.servers.control"), name)
