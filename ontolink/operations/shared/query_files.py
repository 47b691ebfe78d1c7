"""A file of subjects and contexts, as a script or a spreadsheet saves it."""

from pathlib import Path

from ontolink.errors import InputError, TermError
from ontolink.io.tables import read_columns
from ontolink.notes import log
from ontolink.operations.shared.names import Names

_HEADINGS = {
    "subject": ["subject", "subjects", "term", "terms", "id"],
    "context": ["context", "contexts"],
}


def read_queries(path: Path, names: Names, context: str | None) -> list[tuple[int, int]]:
    """Without headings, the subject is the first column and the context the second. A row that
    names no term is reported and left out."""
    queries, default = [], names.context(context)
    for row in read_columns(path, _HEADINGS):
        subject, within = row.cells
        try:
            if row.fault:
                raise TermError(row.fault)
            queries.append((names.end(subject), names.context(within) if within else default))
        except TermError as error:
            log.warning("Skipped %s", InputError(path, str(error), row.place))
    if not queries:
        raise InputError(path, "no row names a term; the columns are `subject` and `context`")
    return queries
