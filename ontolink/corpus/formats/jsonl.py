"""JSON Lines: one object on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from ontolink.corpus.columns import DocumentFile
from ontolink.corpus.entry import Item
from ontolink.corpus.frames import holds_many, read_objects
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT
from ontolink.io.sniffing import Fit

NAME = "JSON Lines"


def fit(file: DocumentFile) -> Fit:
    # The second line counts too, as the first may be the one bad record.
    starts = re.match(r'\s*([^\[{\s].*\n)?\{ *"', file.head)
    lines = starts and (not starts[1] or file.path.suffix == ".jsonl")
    return Fit.GENERAL.when(lines and not holds_many(file))


def read(file: DocumentFile) -> Iterator[Item]:
    return read_objects(file, _objects(file))


def _objects(file: DocumentFile) -> Iterator[tuple[str, Any]]:
    for number, line in file.lines():
        if not line.isspace():
            value = _decode(line)
            if value is None and not line.endswith("\n") and line.startswith("{"):
                raise InputError(file.name, CUT_SHORT, f"line {number}")
            yield f"line {number}", value


def _decode(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except (ValueError, RecursionError):
        try:
            # Python's own writer emits NaN, which only its own reader takes.
            return json.loads(line.removeprefix("\ufeff").rstrip(", \n"), strict=False)
        except (ValueError, RecursionError):
            return None
