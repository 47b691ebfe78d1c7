"""Finding the records in a JSON value: within a service's envelope, or in a data frame's layout."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from ontolink.corpus.columns import DocumentFile, Row, has_text, read_rows
from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item
from ontolink.corpus.headings import layout
from ontolink.io.files import TextFile

_KEYS = "records|results|items|data|rows|hits|docs|documents|articles|papers|publications|entries"
_ENVELOPES = frozenset(_KEYS.split("|"))
"""A key that holds the records even beside a title, which is then that of the whole."""

_DEPTH = 4
_HOLDER = re.compile(rf'\A\{{\s*"[^"]*"\s*:\s*[\[{{]|"({_KEYS})"\s*:\s*\[\s*\{{')


def holds_many(file: TextFile) -> bool:
    """Whether the file may be one object with all the records in it, and not JSON Lines."""
    head = file.head.strip()
    return head.startswith("{") and "}\n{" not in head and bool(_HOLDER.search(head))


def read_objects(file: DocumentFile, values: Iterable[tuple[str, Any]]) -> Iterator[Item]:
    """Entries from JSON values, each given with its place."""
    known = lru_cache(lambda keys: has_text(layout(keys, file.columns)))

    def is_record(row: Row) -> bool:
        return known(tuple(row))

    def rows() -> Iterator[tuple[str, Row] | Skipped]:
        for place, value in values:
            found = records_in(value, is_record) or [value]
            for number, row in enumerate(found, 1):
                at = f"{place}, item {number}" if len(found) > 1 else place
                yield (at, row) if isinstance(row, dict) else Skipped("not a JSON object", at)

    return read_rows(file, rows())


def records_in(value: Any, is_record: Callable[[Any], bool], depth: int = _DEPTH) -> list[Any]:
    """The records, or none if the value has none. `is_record` tells them by their keys."""
    if not depth or not isinstance(value, (dict, list)):
        return []
    if isinstance(value, list):
        found = [records_in(part, is_record, depth - 1) for part in value]
        # One that has no text stays, to be counted.
        kept = (row for rows, part in zip(found, value, strict=True) for row in rows or [part])
        return list(kept) if any(found) else []
    if is_record(value):
        if _ENVELOPES.isdisjoint(value) and isinstance(next(iter(value.values())), (str, int)):
            return [value]  # As most are.
        lists = (value[key] for key in value if key in _ENVELOPES and isinstance(value[key], list))
        inside = (records_in(each, is_record, depth - 1) for each in lists)
        return next(filter(None, inside), None) or _by_columns(value) or [value]
    if rows := _split(value):
        return rows
    for key in value:
        if key.lower() in _ENVELOPES and (rows := records_in(value[key], is_record, depth - 1)):
            return rows
    inner = [key for key, part in value.items() if isinstance(part, dict) and is_record(part)]
    if inner and all(isinstance(part, dict) for part in value.values()):
        return _labelled(value)
    if len(inner) == 1:  # Such as a search engine's hit, with its fields in "_source".
        return [{key: part for key, part in value.items() if key != inner[0]} | value[inner[0]]]
    return [row for part in value.values() for row in records_in(part, is_record, depth - 1)]


def _by_columns(frame: dict[str, Any]) -> list[Any]:
    """pandas' default, in which each column maps labels to cells; or each column as a list."""
    columns = list(frame.values())
    if all(isinstance(column, dict) for column in columns):
        rows: dict[str, dict[str, Any]] = {}
        for name, column in frame.items():
            for label, cell in column.items():
                rows.setdefault(label, {})[name] = cell
        return _labelled(rows)
    if all(isinstance(column, list) and len(column) == len(columns[0]) for column in columns):
        return [dict(zip(frame, row, strict=True)) for row in zip(*columns, strict=True)]
    return []


def _split(frame: dict[str, Any]) -> list[Any]:
    names, rows, labels = frame.get("columns"), frame.get("data"), frame.get("index")
    if not (isinstance(names, list) and isinstance(rows, list)):
        return []
    rows = [
        dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row
        for row in rows
    ]
    if isinstance(labels, list) and len({*map(str, labels)}) == len(rows):
        return _labelled(dict(zip(map(str, labels), rows, strict=True)))
    return rows


def _labelled(rows: dict[str, Any]) -> list[Any]:
    """A row's label is its id, unless the labels merely count the rows."""
    if all(label == str(number) for number, label in enumerate(rows)):
        return list(rows.values())
    return [{"index": label} | row if isinstance(row, dict) else row for label, row in rows.items()]
