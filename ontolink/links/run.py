"""The record of one alignment."""

import shlex
from dataclasses import fields
from importlib.metadata import version
from typing import Any

from msgspec import Struct

from ontolink.links.versions import CLAIMS, RANKING, SELECTION
from ontolink.options import AlignOptions
from ontolink.recognize import VERSION as RECOGNITION

VERSIONS = {
    "recognition": RECOGNITION,
    "selection": SELECTION,
    "ranking": RANKING,
    "claims": CLAIMS,
}


def software() -> str:
    return f"ontolink {version('ontolink')}"


class Run(Struct):
    id: str
    scope: dict[str, str]
    """The `subject`, `object` and `context` scopes, each an ontology's name or a term's id."""
    roles: dict[str, list[str]]
    """The ontologies of each of those."""
    options: dict[str, Any]
    state: str
    """The key of the documents and mentions that it read."""
    ontologies: dict[str, str]
    """The version of each ontology in its scope."""
    documents: int
    software: str
    started: str
    finished: bool = False
    versions: dict[str, int] = {}
    """Of the stages that made its links."""

    def is_current(self, state: str) -> bool:
        return (self.state, self.versions) == (state, VERSIONS)

    def changes(self, options: AlignOptions) -> dict[str, tuple[Any, Any]]:
        """Each option in which this run differs from those, with its value and theirs."""
        own, theirs = vars(AlignOptions(**self.options)), vars(options)
        return {name: (own[name], theirs[name]) for name in own if own[name] != theirs[name]}

    def command(self) -> str:
        """The command that repeats it."""
        words = ["align", self.scope["subject"], self.scope["object"]]
        words += ["--context", self.scope["context"]] if self.scope["context"] else []
        flags = {each.name: each.metadata.get("flag", each.name) for each in fields(AlignOptions)}
        for name, (value, _) in self.changes(AlignOptions()).items():
            flag = "--" + flags[name].replace("_", "-")
            if isinstance(value, tuple) and isinstance(value[0], int):
                value = "{:04}-{:04}".format(*value)
            for each in value if isinstance(value, tuple) else [value]:
                words += [flag] if each is True else [flag, str(each)]
        return shlex.join(words)
