"""Opening the files that users bring, within limits that no real file reaches."""

import io
import json
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TextIO

from xopen import xopen

from ontolink.errors import InputError

STDIN = Path("-")
MAX_RECORD = 64 << 20
"""Characters in one line or record."""
MAX_EXPANSION = 200
"""How many times its own size a file may unpack to, once it is past `MAX_RECORD`."""

_HEAD = 1 << 16
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']((?:iso|windows|latin)[\w-]+)""", re.I)


class _Bounded(io.RawIOBase):
    """A stream that refuses to give more than `limit` bytes."""

    def __init__(self, stream: Any, limit: float) -> None:
        self.stream, self.left = stream, limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self.stream.readinto(buffer)
        self.left -= size
        if self.left < 0:
            raise OSError(
                f"it unpacks to more than {MAX_EXPANSION} times its size; "
                "if you trust it, unpack it first"
            )
        return size


def label(path: Path) -> str:
    """What messages call this file."""
    return "stdin" if path == STDIN else str(path)


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them names the file."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as packed:
            sized = path != STDIN and path.is_file()
            limit = path.stat().st_size * MAX_EXPANSION + MAX_RECORD if sized else float("inf")
            # Without its name, the stream's content decides how it is unpacked.
            nameless = io.BufferedReader(_Bounded(packed, float("inf")), _HEAD)
            with xopen(nameless, "rb", threads=0) as stream:
                yield io.BufferedReader(_Bounded(stream, limit), _HEAD)
    except EOFError as error:
        raise InputError(label(path), "the file is cut short; download it again") from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError(label(path), getattr(error, "strerror", None) or str(error)) from error


class TextFile(NamedTuple):
    name: str
    head: str
    """The first 64 kB, which tell the format. `stream` still starts at the beginning."""
    stream: TextIO

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number."""
        for number, line in enumerate(iter(lambda: self.stream.readline(MAX_RECORD), ""), 1):
            if len(line) == MAX_RECORD:
                raise self.oversized(f"line {number}")
            yield number, line

    def oversized(self, place: str | None = None) -> InputError:
        return InputError(self.name, f"a record is over the limit of {MAX_RECORD >> 20} MB", place)


@contextmanager
def open_text(path: Path) -> Iterator[TextFile]:
    """The file's text. A byte that does not decode becomes a lone surrogate, so that it need
    cost no more than its own record."""
    with open_binary(path) as stream:
        start = stream.peek(_HEAD)  # type: ignore[attr-defined]
        declared = _XML_ENCODING.match(start)
        encoding = declared[1].decode() if declared else json.detect_encoding(start)
        head = start.decode(encoding, "ignore").replace("\r\n", "\n").replace("\r", "\n")
        yield TextFile(label(path), head, io.TextIOWrapper(stream, encoding, "surrogateescape"))
