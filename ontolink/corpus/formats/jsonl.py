"""JSON Lines: one object on each line."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec

from ontolink.corpus.columns import Layout, entry, layout
from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item
from ontolink.files import TextFile

NAME = "JSON Lines"


def fit(file: TextFile) -> int:
    return file.head.lstrip().startswith("{")


def read(file: TextFile, columns: Mapping[str, str]) -> Iterator[Item]:
    @cache
    def fields(keys: tuple[str, ...]) -> Layout:
        return layout(keys, columns)

    for number, line in file.lines():
        if line.isspace():
            continue
        row = _decode(line)
        if isinstance(row, dict):
            yield entry(row, fields(tuple(row)), f"line {number}")
        else:
            yield Skipped("not a JSON object", f"line {number}")


def _decode(line: str) -> Any:
    for decode in msgspec.json.decode, json.loads:  # The slower one takes Python's own NaN.
        try:
            return decode(line)
        except (ValueError, RecursionError):
            continue
    return None
