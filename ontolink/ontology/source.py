"""From a file, a URL or an id to an ontology."""

import io
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ontolink.errors import InputError, OntolinkError
from ontolink.io.files import NOT_UTF8, TextFile, label, text_files
from ontolink.io.sniffing import reader_for
from ontolink.ontology import formats
from ontolink.ontology.formats import gene_info
from ontolink.ontology.model import DEFAULT_RELATIONS, Ontology
from ontolink.ontology.statements import Statements, assemble, file_stem

if TYPE_CHECKING:
    from rdflib import Graph

_REMOTE = re.compile(r"https?://.+|bioportal:[\w-]+|[a-z]\w*", re.I | re.A)
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,63}")


def read_ontology(
    source: "str | Path | Graph",
    *,
    name: str | None = None,
    relations: Sequence[str] = DEFAULT_RELATIONS,
    prefixes: Sequence[str] = (),
    species: int | None = None,
) -> Ontology:
    """Read one release, with `relations` as its hierarchy. `source` is a file or an rdflib graph.
    A string that names no file may be a URL, an OBO Foundry id or "bioportal:ACRONYM".
    `prefixes` are those of the terms to keep, if not the ontology's own, and `species` is the
    NCBI Taxonomy id of the genes to keep from a `gene_info` file."""
    if name is not None and not _NAME.fullmatch(name.lower()):
        raise OntolinkError(
            f"{name!r} cannot name an ontology: use a letter, then letters, digits, - and _"
        )

    def read(file: TextFile, requested: str = "") -> Ontology:
        stated = _statements(file, species)
        claims = [requested, *stated.claims, name or ""]
        stated = stated._replace(claims=claims, prefixes=prefixes or stated.prefixes)
        return assemble(stated, file.name, relations)

    if isinstance(source, str | os.PathLike):
        ontology = _from_source(source, read)
    else:
        text = source.serialize(format="nt")
        ontology = read(TextFile("graph", text[:10_000], io.StringIO(text), False))
    return replace(ontology, name=name.lower() if name else _safe(ontology.name))


def _from_source(source: str | Path, read: Callable[[TextFile, str], Ontology]) -> Ontology:
    path, shown, requested = Path(source), label(Path(source)), ""
    if isinstance(source, str) and _REMOTE.fullmatch(source) and not os.path.isfile(source):  # noqa: PTH113
        from ontolink.ontology.fetching import fetch

        path, shown = fetch(source)
        requested = "" if "://" in source else source.rpartition(":")[2]
    try:
        found = [
            read(replace(file, name=file.name.replace(str(path), shown)), requested)
            for file in text_files(path)
            if _wanted(file)
        ]
    except InputError as error:
        raise InputError(error.source.replace(str(path), shown), error.cause, error.place) from None
    if len(found) != 1:
        problem = f"the archive holds {len(found)} ontologies; unpack it, and load the one you want"
        raise InputError(shown, problem if found else "the archive holds no ontology")
    return replace(found[0], name=found[0].name or file_stem(shown))


def _wanted(file: TextFile) -> bool:
    with suppress(InputError):
        return bool(not file.archived or reader_for(file, formats, "ontology"))
    return False


def _statements(file: TextFile, species: int | None) -> Statements:
    reader = reader_for(file, formats, "ontology")
    if species and reader is not gene_info:
        raise InputError(file.name, "--species is for gene_info files, and this is not one")
    try:
        statements: Statements = reader.read(file, species) if species else reader.read(file)
    except UnicodeEncodeError as error:
        place = f"near {error.object[max(error.start - 30, 0) : error.start]!r}"
        raise InputError(file.name, NOT_UTF8, place) from error
    return statements


def _safe(name: str) -> str:
    name = re.sub(r"[^a-z0-9_-]+", "_", name.lower()).strip("_-")[:50]
    return name if _NAME.fullmatch(name) else f"ontology_{name}".rstrip("_")
