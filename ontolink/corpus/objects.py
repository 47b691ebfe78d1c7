"""JSON, one record at a time. Records are cut from the text here and parsed by `json`, which,
unlike the streaming parsers, takes a data frame's NaN."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD, TextFile

_CHUNK = 1 << 20
_BETWEEN = re.compile(r"[\s,]*")
_LAST_TOKEN = re.compile(r"[\w.+\\-]{0,12}\s*")
_decode = json.JSONDecoder(strict=False).raw_decode


def has_key(file: TextFile, key: str) -> bool:
    """Whether the file is JSON, with that key near its start."""
    return file.head.lstrip()[:1] in "[{" and bool(re.search(rf'"(?:{key})"\s*:', file.head))


def json_values(
    file: TextFile, envelope: str = "", limit: int = MAX_RECORD
) -> Iterator[tuple[str, Any]]:
    """Each record with its place. Records may follow one another, or be in arrays, bare or under
    a key that matches `envelope`."""
    for number, value in enumerate(_values(file, envelope or "(?!)", limit), 1):
        yield f"record {number}", value


def strings(value: Any, path: str) -> list[str]:
    """The texts at a path such as "a.b", through any lists. What has another shape is absent."""
    return [str(found).strip() for found in select(value, path) if isinstance(found, str | int)]


def string(value: Any, *paths: str) -> str:
    return next((text for path in paths for text in strings(value, path) if text), "")


def select(value: Any, path: str) -> list[Any]:
    values = [value]
    for key in path.split("."):
        found = (each.get(key) for each in values if isinstance(each, dict))
        values = [item for each in found for item in (each if isinstance(each, list) else [each])]
    return values


def _values(file: TextFile, envelope: str, limit: int) -> Iterator[Any]:
    opening = re.compile(rf'"(?:{envelope})"\s*:\s*\[')
    text, at, ended, leftover = "", 0, False, False
    open_arrays: list[bool] = []  # For each, whether it is in an envelope.
    while True:
        at = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        if not ended and len(text) - at < _CHUNK:
            more = file.stream.read(2 * _CHUNK)
            text, at, ended = text[at:] + more, 0, not more
        elif at == len(text):
            break
        elif text[at] == "[" and len(open_arrays) < 3:
            open_arrays.append(False)
            at += 1
        elif text[at] == "]" and open_arrays:
            at += 1
            if leftover := open_arrays.pop():  # The envelope's other keys become an object.
                text, at = '{"":0' + text[at:], 0
        else:
            try:
                value, end = _decode(text, at)
            except (ValueError, RecursionError) as error:
                inside = opening.search(text, at, at + _CHUNK)
                if inside and not (leftover or any(open_arrays)):
                    open_arrays.append(True)
                    at = inside.end()
                    continue
                _refuse_unless_unfinished(file, error, ended)
                if len(text) - at > limit:
                    raise file.oversized(limit=limit) from None
                more = file.stream.read(min(len(text) - at, limit // 4))
                text, at, ended = text[at:] + more, 0, not more
                continue
            if end - at > limit:
                raise file.oversized(limit=limit)
            at = end
            if not leftover:
                yield from _unwrapped(value, envelope)
            leftover = False
    if open_arrays:
        raise InputError(file.name, CUT_SHORT)


def _unwrapped(value: Any, envelope: str) -> list[Any]:
    keys = value if isinstance(value, dict) else ()
    inside = (value[key] for key in keys if re.fullmatch(envelope, key))
    return next((each for each in inside if isinstance(each, list)), [value])


def _refuse_unless_unfinished(file: TextFile, error: Exception, ended: bool) -> None:
    if not isinstance(error, json.JSONDecodeError):
        raise InputError(file.name, "its JSON is nested too deeply, or has too long a number")
    if not (error.msg.startswith("Unterminated") or _LAST_TOKEN.fullmatch(error.doc, error.pos)):
        place = f"near {error.doc[max(error.pos - 30, 0) : error.pos + 30]!r}"
        raise InputError(file.name, f"malformed JSON: {error.msg}", place)
    if ended:
        raise InputError(file.name, CUT_SHORT)
