"""What can be forecast."""

from collections.abc import Collection

from ontolink.errors import OntolinkError

EXTENSIONS = "refinement", "enrichment", "extension"
MODES = "direct", "indirect"


def check_choice(kind: str, given: str, choices: Collection[str]) -> None:
    if given not in choices:
        raise OntolinkError(f"there is no {kind} {given!r}; use one of {', '.join(choices)}")


def check_target(extension: str, mode: str) -> None:
    check_choice("extension type", extension, EXTENSIONS)
    check_choice("mode", mode, MODES)
