"""Claims: what a document says that one term does to another."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontolink.claims.claim import CLAIM, NEITHER, OBJECT, SUBJECT, shown
from ontolink.claims.summing import relations
from ontolink.links.versions import CLAIMS as VERSION

if TYPE_CHECKING:
    from ontolink.claims.reading import read_claims
    from ontolink.claims.rows import claims

__all__ = [
    "CLAIM",
    "NEITHER",
    "OBJECT",
    "SUBJECT",
    "VERSION",
    "claims",
    "read_claims",
    "relations",
    "shown",
]

# Imported on first use, so that checking the version does not load the reader.
_HOMES = {"claims": "rows", "read_claims": "reading"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
