"""From paths to documents."""

import glob
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import cache
from itertools import chain
from pathlib import Path

from ontolink.corpus import formats
from ontolink.corpus.columns import DocumentFile
from ontolink.corpus.document import Origin, Record, Skipped
from ontolink.corpus.entry import records
from ontolink.corpus.headings import check_columns
from ontolink.corpus.retractions import NOTICE, RETRACTED
from ontolink.errors import InputError
from ontolink.io.files import STDIN, label, text_files
from ontolink.io.sniffing import reader_for
from ontolink.notes import log

NOT_DOCUMENTS = "not a file of documents"

_PAPERWORK = re.compile(r"(readme|licen[cs]e|contents)(\.(txt|md))?|.*\.(md5|sha256)", re.I)
_WORKSPACE = "workspace.json"
_WORKSPACES_OWN = re.compile(
    r"workspace\.json|phrases\.tsv|demo\.html|cache|downloads|servers|\w+\.(sqlite|lock)(-\w+)?"
)


def file_origins(
    paths: Iterable[str | Path],
    *,
    columns: Mapping[str, str] = {},
    keep_retracted: bool = False,
    given: bool = False,
) -> list[Origin]:
    """One origin for each file that these files, folders, globs or "-" stand for. `columns`
    maps a field, such as "text", to the name of its column. `given` fills `Document.given`."""
    check_columns(columns)
    origins: dict[str, Origin] = {}
    told: set[str] = set()
    for named in map(Path, paths):
        for path in _expand(named):
            name = "stdin" if path == STDIN else _printable(str(path.resolve()))
            found = _read_path(path, columns, told, keep_retracted, given, named=path == named)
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
    own_folder = cache(lambda folder: any(map(_is_a_workspaces, (folder, *folder.parents))))
    files = [
        file
        for match in sorted(matches)
        for file in sorted(match / name for name in _matching("**", match)) or [match]
        if file.is_file() and not (_is_a_workspaces(file) or own_folder(file.parent.absolute()))
    ]
    if not files:
        raise InputError(
            path, "the folder holds no files" if path.exists() else "no such file or folder"
        )
    return files


def _matching(pattern: str, folder: Path | None = None) -> list[str]:
    """Unlike `Path.glob`, this leaves out what is hidden."""
    return glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207


def _is_a_workspaces(path: Path) -> bool:
    """Users may keep their papers in a workspace's folder, so only its own names count."""
    return bool(_WORKSPACES_OWN.fullmatch(path.name)) and path.with_name(_WORKSPACE).exists()


def _read_path(
    path: Path,
    columns: Mapping[str, str],
    told: set[str],
    keep_retracted: bool,
    given: bool,
    named: bool,
) -> Iterator[Record]:
    """Folders and archives hold figures and notes too. Those are counted, and stop nothing. A file
    of documents that is refused is raised after the others in its archive are read."""
    readable, refusal = False, None
    for text in text_files(path):
        file = DocumentFile(**vars(text), columns=columns, told=told, given=given)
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
            with nullcontext() if hasattr(reader, "CHECKS_ENCODING") else file.strictly():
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
