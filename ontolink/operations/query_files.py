"""A file of subjects and contexts, as a script or a spreadsheet saves it."""

import csv
from pathlib import Path

from ontolink.errors import InputError, TermError
from ontolink.io.files import text_files
from ontolink.notes import log
from ontolink.operations.arguments import Names

_SUBJECT_HEADINGS = "subject", "term", "id"


def read_queries(path: Path, names: Names, context: str | None) -> list[tuple[int, int]]:
    """Without headings, the subject is the first column and the context the second. A row that
    names no term is reported and left out."""
    lines = [line for file in text_files(path) for _, line in file.lines()]
    try:
        rows, first, columns = _table(lines)
    except csv.Error as error:
        raise InputError(path, f"it is not a table of terms ({error})") from error
    queries, default = [], names.context(context)
    for number, cells in enumerate(rows[first:], first + 1):
        subject, within = (
            cells[at] if at is not None and at < len(cells) else "" for at in columns
        )
        if not (subject or within) or (first and cells == rows[first - 1]):
            continue
        try:
            queries.append((names.end(subject), names.context(within) if within else default))
        except TermError as error:
            log.warning("Skipped %s", InputError(path, str(error), f"line {number}"))
    if not queries:
        raise InputError(path, "no row names a term; the columns are `subject` and `context`")
    return queries


def _table(lines: list[str]) -> tuple[list[list[str]], int, tuple[int, int | None]]:
    """The rows, the first that is a query, and the columns of the subject and the context."""
    readings = [
        [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter)]
        for delimiter in "\t;,"
    ]
    for number in range(min(len(lines), *map(len, readings))):
        # Of the readings with a heading, the widest has the file's own separator.
        for rows in sorted(readings, key=lambda rows: -len(rows[number])):
            headings = [cell.lower().lstrip("# ") for cell in rows[number]]
            if subject := next((name for name in _SUBJECT_HEADINGS if name in headings), None):
                context = headings.index("context") if "context" in headings else None
                return rows, number + 1, (headings.index(subject), context)
    return readings[0], 0, (0, 1)
