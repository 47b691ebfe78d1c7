"""From paths to documents."""

import glob
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from ontolink.corpus import formats
from ontolink.corpus.columns import DocumentFile, Wanted
from ontolink.corpus.document import Origin, Record, Skipped
from ontolink.corpus.entry import records
from ontolink.corpus.headings import check_columns
from ontolink.corpus.retractions import NOTICE, RETRACTED
from ontolink.errors import InputError
from ontolink.io.files import STDIN, label, text_files
from ontolink.io.sniffing import reader_for
from ontolink.io.workspace_files import is_own, within_own
from ontolink.notes import log

NOT_DOCUMENTS = "not a file of documents"

_PAPERWORK = re.compile(r"(readme|licen[cs]e|contents)(\.(txt|md))?|.*\.(md5|sha256)", re.I)
_DESCRIPTOR = re.compile(r"/dev/(fd/|std)|/proc/")


@dataclass
class FileRecords:
    """The records of one path. Unlike a generator, it can be sent to another process."""

    path: Path
    named: bool
    """Whether the user gave this very path, and not a folder or a glob."""
    wanted: Wanted
    keep_retracted: bool

    def __iter__(self) -> Iterator[Record]:
        return _read_path(self.path, self.wanted, self.keep_retracted, self.named)

    def size(self) -> int:
        """In bytes, or 0 for a pipe or a descriptor, which another process could not read."""
        shared = self.path != STDIN and not _DESCRIPTOR.match(str(self.path))
        return self.path.stat().st_size if shared and self.path.is_file() else 0


def file_origins(
    paths: Iterable[str | Path],
    *,
    columns: Mapping[str, str] = {},
    keep_retracted: bool = False,
    given: bool = False,
    keywords: bool = True,
) -> list[Origin]:
    """One origin for each file that these files, folders, globs or "-" stand for. The options are
    those of `Wanted`."""
    check_columns(columns)
    origins: dict[str, Origin] = {}
    wanted = Wanted(dict(columns), given, keywords)
    for named in map(Path, paths):
        for path in _expand(named):
            name = "stdin" if path == STDIN else _printable(str(path.resolve()))
            found = FileRecords(path, path == named, wanted, keep_retracted)
            origins.setdefault(name, Origin(name, found))
    return list(origins.values())


def read_documents(
    paths: Iterable[str | Path],
    *,
    columns: Mapping[str, str] = {},
    keep_retracted: bool = False,
    given: bool = False,
) -> Iterator[Record]:
    """The records of all those files, in order."""
    origins = file_origins(paths, columns=columns, keep_retracted=keep_retracted, given=given)
    return chain.from_iterable(origin.records for origin in origins)


def _expand(path: Path) -> list[Path]:
    if path == STDIN or (path.exists() and not path.is_dir()):
        return [path]
    matches = [path] if path.is_dir() else map(Path, _matching(str(path.expanduser())))
    own_folder = cache(within_own)
    files = [
        file
        for match in sorted(matches)
        for file in sorted(match / name for name in _matching("**", match)) or [match]
        if file.is_file() and not (is_own(file) or own_folder(file.parent.absolute()))
    ]
    if not files:
        raise InputError(
            path, "the folder holds no files" if path.exists() else "no such file or folder"
        )
    return files


def _matching(pattern: str, folder: Path | None = None) -> list[str]:
    """Unlike `Path.glob`, this leaves out what is hidden."""
    return glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207


def _read_path(path: Path, wanted: Wanted, keep_retracted: bool, named: bool) -> Iterator[Record]:
    """Folders and archives hold figures and notes too. Those are counted, and stop nothing. A file
    of documents that is refused is raised after the others in its archive are read."""
    readable, refusal = False, None
    for text in text_files(path):
        file = DocumentFile(**vars(text), wanted=wanted)
        alone = named and not file.archived
        try:
            if not alone and _PAPERWORK.fullmatch(file.path.name):
                raise InputError(file.name, "it describes other files")
            reader = reader_for(file, formats, "document")
        except InputError as error:
            if alone:
                raise
            cause = "no column is known as the title or the text" if file.sheet else error.cause
            yield _located(file, Skipped(NOT_DOCUMENTS, re.split(r";| \(", cause)[0]))
            continue
        readable = True
        try:
            ahead = getattr(reader, "CHECKED_AHEAD", None)
            with nullcontext() if hasattr(reader, "CHECKS_ENCODING") else file.strictly(ahead):
                found = records(reader.read(file), keep_retracted=keep_retracted)
                yield from _checked(file, found, alone)
        except InputError as error:
            if refusal:
                log.error("Error: %s", refusal)
            refusal = error
    if refusal:
        raise refusal
    if named and not readable:
        raise InputError(label(path), "none of its files or sheets holds documents")


def _checked(file: DocumentFile, found: Iterable[Record], alone: bool) -> Iterator[Record]:
    """A file with nothing but faults is most likely the wrong file."""
    fault, sound = None, False
    for record in found:
        if isinstance(record, Skipped):
            sound |= record.reason in (RETRACTED, NOTICE)
            fault = fault or record
            record = _located(file, record)
        else:
            sound = True
        yield record
    if sound:
        return
    if alone and fault:
        raise InputError(file.name, f"no record can be read: {fault.reason}", fault.place)
    if alone:
        raise InputError(file.name, "it holds no records")
    if not fault:
        yield _located(file, Skipped(NOT_DOCUMENTS, "it holds no records"))


def _located(file: DocumentFile, skipped: Skipped) -> Skipped:
    """The origin names only the archive, so the place must name the file in it."""
    member = f"{file.path.name}, " if file.archived else ""
    return Skipped(skipped.reason, _printable(member + skipped.place))


def _printable(name: str) -> str:
    """File names need not be Unicode."""
    return name.encode(errors="backslashreplace").decode()
