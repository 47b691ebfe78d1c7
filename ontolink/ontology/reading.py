"""From a file to an ontology."""

from collections.abc import Sequence
from pathlib import Path

from ontolink.errors import InputError
from ontolink.files import open_binary
from ontolink.ontology.formats import obo
from ontolink.ontology.model import DEFAULT_RELATIONS, Ontology
from ontolink.ontology.statements import assemble


def read_ontology(
    source: str | Path, *, name: str | None = None, relations: Sequence[str] = DEFAULT_RELATIONS
) -> Ontology:
    """Read one release, with `relations` as its hierarchy."""
    path = Path(source)
    with open_binary(path) as stream:
        statements = obo.read(stream.read().decode("utf-8-sig", errors="replace"))
    ontology = assemble(statements, path.name.partition(".")[0], relations, name)
    if not len(ontology):
        raise InputError(path, "it holds no live terms")
    return ontology
