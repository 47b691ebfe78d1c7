"""Files of questions, as a script or a spreadsheet saves them. Without headings, the columns are
in the order given here. A row that names no term is reported and left out."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ontolink.errors import InputError, TermError
from ontolink.io.tables import read_columns
from ontolink.notes import log
from ontolink.operations.shared.names import Names

Query = TypeVar("Query")
_SUBJECT = ["subject", "subjects", "term", "terms", "id"]
_OBJECT = ["object", "objects"]
_CONTEXT = ["context", "contexts"]


def read_queries(path: Path, names: Names, context: str | None) -> list[tuple[int, int]]:
    default = names.context(context)

    def query(subject: str, within: str) -> tuple[int, int]:
        return names.end(subject), names.context(within) if within else default

    return _read(path, {"subject": _SUBJECT, "context": _CONTEXT}, query)


def read_pairs(path: Path, names: Names, context: str | None) -> list[tuple[int, int, int]]:
    default = names.context(context)

    def triple(subject: str, object: str, within: str) -> tuple[int, int, int]:
        ends = names.end(subject), names.end(object, "object")
        return *ends, names.context(within) if within else default

    return _read(path, {"subject": _SUBJECT, "object": _OBJECT, "context": _CONTEXT}, triple)


def read_contexts(path: Path, names: Names) -> list[int]:
    headings = {"context": [*_CONTEXT, "disease", "term", "id"]}
    return _read(path, headings, lambda text: names.term(text, "context", "subject", "object"))


def _read(path: Path, headings: dict[str, list[str]], query: Callable[..., Query]) -> list[Query]:
    queries = []
    for row in read_columns(path, headings):
        try:
            if row.fault:
                raise TermError(row.fault)
            queries.append(query(*row.cells))
        except TermError as error:
            log.warning("Skipped %s", InputError(path, str(error), row.place))
    if not queries:
        columns = " and ".join(f"`{name}`" for name in headings)
        raise InputError(path, f"no row names a term; the columns are {columns}")
    return queries
