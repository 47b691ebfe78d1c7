"""Concept recognition: from documents to mentions of ontology terms."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontolink.recognize.mentions import MENTION, NEGATED
from ontolink.recognize.phrases import Phrases, read_phrases

if TYPE_CHECKING:
    from ontolink.recognize.recognizer import Recognizer
    from ontolink.recognize.rows import annotate, annotate_batches
    from ontolink.recognize.tokens import sentence_spans

__all__ = [
    "MENTION",
    "NEGATED",
    "VERSION",
    "Phrases",
    "Recognizer",
    "annotate",
    "annotate_batches",
    "read_phrases",
    "sentence_spans",
]

VERSION = 2
"""Raise it with any change to the mentions. It outdates those that are stored."""

# Imported on first use, so that checking a fingerprint does not load the recognizer.
_HOMES = {
    "Recognizer": "recognizer",
    "annotate": "rows",
    "annotate_batches": "rows",
    "sentence_spans": "tokens",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
