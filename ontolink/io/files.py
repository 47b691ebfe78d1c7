"""Opening the files that users bring, within limits that no real file reaches."""

import codecs
import io
import json
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, BinaryIO, TextIO

from xopen import xopen

from ontolink.errors import InputError, OntolinkError
from ontolink.io.workbooks import MAX_WORKBOOK, OFFICE, is_workbook, sheets

STDIN = Path("-")
MAX_RECORD = 32 << 20
"""Characters in one line or record."""
MAX_EXPANSION = 200
"""How many times its own size a file may unpack to, past the first `_ALWAYS_UNPACKED` bytes."""
NOT_UTF8 = (
    'not UTF-8 text; save it as UTF-8 (in Excel, "CSV UTF-8"), '
    "or convert it, as with `iconv -f cp1252 -t utf-8`"
)
CUT_SHORT = "the file is cut short; download or export it again"

_ALWAYS_UNPACKED = 4 << 20
_UNPACKED_AHEAD = 16 << 20
"""A bomb shows itself within this, before a parser has spent time on it."""
_HEAD = 1 << 16
_SIP = 1 << 13
_XML_ENCODING = re.compile(
    rb"""<\?xml[^>]*encoding=["'](iso-8859-[1-9]|iso-8859-15|windows-125[0-8])["']""", re.I
)
_BOMB = f"it unpacks to over {MAX_EXPANSION} times its size; if you trust it, unpack it first"
_PACKED = re.compile(r"\.(gz|bz2|xz|zst)$", re.I)


@dataclass
class TextFile:
    name: str
    head: str
    """The first 64 kB, which tell the format. `stream` still starts at the beginning."""
    stream: TextIO
    archived: bool
    """Whether it is one of several, in an archive or a workbook."""
    _: KW_ONLY
    sheet: bool = False
    """Whether it is a workbook's sheet, which comes as tab-separated text."""
    again: Callable[[], AbstractContextManager[BinaryIO]] = io.BytesIO
    """Its bytes once more: all of them, or only the first if it is in a pipe or an archive."""

    @property
    def path(self) -> PurePath:
        """The name, without the suffix of a compression."""
        return PurePath(_PACKED.sub("", self.name))

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number."""
        for number, line in enumerate(iter(lambda: self.stream.readline(MAX_RECORD), ""), 1):
            if len(line) == MAX_RECORD:
                raise self.oversized(f"line {number}")
            yield number, line

    @contextmanager
    def strictly(self, ahead: int | None = None) -> Iterator[None]:
        """Refuse the whole file for one byte that is not of its encoding. Where the file can be
        read twice, that happens before the block starts, for all of it or for the bytes `ahead`."""
        line = 0
        try:
            if isinstance(self.stream, io.TextIOWrapper):
                self.stream.reconfigure(errors="strict")
                decode, line = codecs.getincrementaldecoder(self.stream.encoding)().decode, 1
                with self.again() as content:
                    chunks = iter(partial(content.read, _HEAD), b"")
                    for chunk in islice(chunks, ahead and ahead // _HEAD):
                        line += decode(chunk).count("\n")
                line = 0
            yield
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "ignore")
            place = f"line {line + before.count(chr(10))}" if line else f"after {before[-40:]!r}"
            raise InputError(self.name, NOT_UTF8, place) from error

    def oversized(self, place: str | None = None, limit: int = MAX_RECORD) -> InputError:
        return InputError(self.name, f"a record is over the limit of {limit >> 20} MB", place)


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them names the file."""
    with _open(path, _Budget()) as stream:
        yield stream


def text_files(path: Path) -> Iterator[TextFile]:
    """The file's text, or that of each file in a zip or tar archive, or of each sheet in a
    workbook. Outside `strictly`, a byte that is not UTF-8 becomes a lone surrogate."""
    budget, name = _Budget(), label(path)
    with _open(path, budget) as stream, _reported(name):
        start = stream.peek(_HEAD)[:_HEAD]
        if start.startswith(b"PK\x03\x04") and not OFFICE.match(start):
            members = _zipped(path, budget)
        elif start[257:262] == b"ustar":
            members = _tarred(stream)
        else:
            for file in _contents(name, stream, archived=False):
                if len(start) == _HEAD and path != STDIN and path.is_file():
                    file.again = partial(open_binary, path)
                yield file
            return
        for member, packed in members:
            if not PurePath(member).name.startswith("."):
                with _unpacked(f"{name}/{member}", packed, budget) as content:
                    yield from _contents(f"{name}/{member}", content, archived=True)


def label(path: Path) -> str:
    """What messages call this file."""
    return "stdin" if path == STDIN else str(path)


def _contents(name: str, stream: io.BufferedReader, archived: bool) -> Iterator[TextFile]:
    start = stream.peek(_HEAD)[:_HEAD]
    if not OFFICE.match(start):
        yield _decoded(name, start, stream, archived)
    elif not is_workbook(content := stream.read(MAX_WORKBOOK)):
        yield _decoded(name, start, io.BytesIO(content), archived)
    else:
        with _reported(name):
            texts = sheets(name, content, _ALWAYS_UNPACKED + MAX_EXPANSION * len(content))
        several = len(texts) > 1
        for sheet, text in (texts or {"": ""}).items():
            shown = f"{name}/{sheet}" if several else name
            yield TextFile(shown, text[:_HEAD], io.StringIO(text), archived or several, sheet=True)


def _decoded(name: str, start: bytes, stream: BinaryIO, archived: bool) -> TextFile:
    declared = _XML_ENCODING.match(start)
    encoding = declared[1].decode() if declared else json.detect_encoding(start)
    head = start.decode(encoding, "ignore").replace("\r\n", "\n").replace("\r", "\n")
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = io.TextIOWrapper(stream, encoding, errors)
    return TextFile(name, head, text, archived, again=partial(io.BytesIO, start))


@dataclass
class _Budget:
    """The bytes that may still be unpacked, from all levels of one file together."""

    left: int = _ALWAYS_UNPACKED


class _Metered(io.RawIOBase):
    """Adds `rate` to the budget for each byte read. Having no name, it also makes `xopen` go by
    content."""

    def __init__(self, name: str, stream: Any, budget: _Budget, rate: int) -> None:
        self.label, self.stream, self.budget, self.rate = name, stream, budget, rate

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reported(self.label):
            size: int = self.stream.readinto(buffer)
        self.budget.left += self.rate * size
        if self.budget.left < 0:
            raise InputError(self.label, _BOMB)
        return size


class _Sipped(io.BufferedReader):
    """Keeps a decompressor from reading far ahead, which would earn budget that is not due."""

    compressed = False

    def read(self, size: int | None = -1) -> bytes:
        return super().read(min(size, _SIP) if self.compressed and size else size)

    def readinto(self, buffer: Any) -> int:
        return super().readinto(memoryview(buffer)[: _SIP if self.compressed else None])


@contextmanager
def _reported(name: str) -> Iterator[None]:
    try:
        yield
    except OntolinkError:
        raise
    except EOFError as error:
        raise InputError(name, CUT_SHORT) from error
    except Exception as error:  # Each decompressor has a class of its own.
        cause = getattr(error, "strerror", None) or f"the file is damaged or cut short ({error})"
        raise InputError(name, cause) from error


@contextmanager
def _open(path: Path, budget: _Budget) -> Iterator[io.BufferedReader]:
    name = label(path)
    with _reported(name):
        opened = nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")
    with opened as packed, _unpacked(name, packed, budget, MAX_EXPANSION) as stream:
        yield stream


@contextmanager
def _unpacked(
    name: str, packed: Any, budget: _Budget, earning: int = 0
) -> Iterator[io.BufferedReader]:
    source = _Sipped(_Metered(name, packed, budget, earning))
    with xopen(source, "rb", threads=0) as stream:
        source.compressed = stream is not source
        ahead = _UNPACKED_AHEAD if source.compressed else _HEAD
        yield io.BufferedReader(_Metered(name, stream, budget, -1), ahead)


def _zipped(path: Path, budget: _Budget) -> Iterator[tuple[str, Any]]:
    if path == STDIN or not path.is_file():
        raise InputError(label(path), "a zip archive cannot be read from a pipe; give its path")
    budget.left = _ALWAYS_UNPACKED + MAX_EXPANSION * path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > budget.left:
            raise InputError(path, _BOMB)
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            # The other methods are unpacked whole, where no budget can stop them.
            if member.flag_bits & 1 or member.compress_type > zipfile.ZIP_DEFLATED:
                raise InputError(path, "it is encrypted or packed in a rare way; unpack it first")
            if not member.is_dir():
                with archive.open(member) as content:
                    yield member.filename, content


def _tarred(stream: BinaryIO) -> Iterator[tuple[str, Any]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        while member := archive.next():
            if member.isfile():
                yield member.name, archive.extractfile(member)
            archive.members.clear()  # type: ignore[attr-defined]  # It lists all that it has seen.
    # A compression checks its sum and its length only at the very end.
    while stream.read(_HEAD):
        pass
