"""From a file, a URL or an id to an ontology."""

import io
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ontolink.errors import InputError, OntolinkError
from ontolink.io.files import NOT_UTF8, TextFile, label, text_files
from ontolink.io.sniffing import reader_for
from ontolink.ontology import formats
from ontolink.ontology.model import DEFAULT_RELATIONS, Ontology
from ontolink.ontology.statements import assemble

if TYPE_CHECKING:
    from rdflib import Graph

_REMOTE = re.compile(r"https?://.+|bioportal:[\w-]+|[a-z]\w*", re.I | re.A)
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,63}")


def read_ontology(
    source: "str | Path | Graph",
    *,
    name: str | None = None,
    relations: Sequence[str] = DEFAULT_RELATIONS,
) -> Ontology:
    """Read one release, with `relations` as its hierarchy. `source` is a file or an rdflib graph.
    A string that names no file may be a URL, an OBO Foundry id or "bioportal:ACRONYM"."""
    if name is not None and not _NAME.fullmatch(name.lower()):
        raise OntolinkError(
            f"{name!r} cannot name an ontology: use a letter, then letters, digits, - and _"
        )
    if isinstance(source, str | os.PathLike):
        ontology = _from_source(source, relations)
    else:
        text = source.serialize(format="nt")
        ontology = _read(TextFile("graph", text[:10_000], io.StringIO(text), False), relations)
    return replace(ontology, name=name.lower() if name else _safe(ontology.name))


def _from_source(source: str | Path, relations: Sequence[str]) -> Ontology:
    path, shown = Path(source), label(Path(source))
    if isinstance(source, str) and _REMOTE.fullmatch(source) and not os.path.isfile(source):  # noqa: PTH113
        from ontolink.ontology.fetching import fetch

        path, shown = fetch(source)
    try:
        found = [_read(file, relations) for file in text_files(path) if _wanted(file)]
    except InputError as error:
        raise InputError(error.source.replace(str(path), shown), error.cause, error.place) from None
    if len(found) != 1:
        problem = f"the archive holds {len(found)} ontologies; unpack it, and load the one you want"
        raise InputError(shown, problem if found else "the archive holds no ontology")
    return replace(found[0], name=found[0].name or _stem(shown))


def _wanted(file: TextFile) -> bool:
    with suppress(InputError):
        return bool(not file.archived or reader_for(file, formats, "ontology"))
    return False


def _read(file: TextFile, relations: Sequence[str]) -> Ontology:
    try:
        statements = reader_for(file, formats, "ontology").read(file)
    except UnicodeEncodeError as error:
        place = f"near {error.object[max(error.start - 30, 0) : error.start]!r}"
        raise InputError(file.name, NOT_UTF8, place) from error
    return assemble(statements, file.name, relations)


def _stem(name: str) -> str:
    """Without a release's number or date, so that the next release has the same name."""
    stem = Path(name.removeprefix("bioportal:")).name
    return re.sub(r"[-_]v?(\d+\.\d|\d{4}-\d\d).*", "", stem).partition(".")[0]


def _safe(name: str) -> str:
    name = re.sub(r"[^a-z0-9_-]+", "_", name.lower()).strip("_-")[:50]
    return name if _NAME.fullmatch(name) else f"ontology_{name}".rstrip("_")
