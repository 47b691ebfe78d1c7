"""Find which ontology terms the literature links within a context."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontolink.errors import InputError, OntolinkError, StoreError, TermError

if TYPE_CHECKING:
    from ontolink.workspace import Workspace

__all__ = ["InputError", "OntolinkError", "StoreError", "TermError", "Workspace"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `ontolink --help` loads no numerical library.
    if name != "Workspace":
        raise AttributeError(f"module 'ontolink' has no attribute {name!r}")
    return import_module("ontolink.workspace").Workspace
