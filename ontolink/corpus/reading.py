"""From paths to documents."""

import glob
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from ontolink.corpus import formats
from ontolink.corpus.columns import DocumentFile, check_columns
from ontolink.corpus.document import Origin, Record, Skipped
from ontolink.corpus.entry import NOTICE, RETRACTED, records
from ontolink.errors import InputError
from ontolink.io.files import STDIN, label, text_files
from ontolink.io.sniffing import reader_for

NOT_DOCUMENTS = "not a file of documents"

_PAPERWORK = re.compile(r"(readme|licen[cs]e|contents)(\.(txt|md))?|.*\.(md5|sha256)", re.I)


def file_origins(
    paths: Iterable[str | Path], *, columns: Mapping[str, str] = {}, keep_retracted: bool = False
) -> list[Origin]:
    """One origin for each file that these files, folders, globs or "-" stand for. `columns`
    maps a field, such as "text", to the name of its column."""
    check_columns(columns)
    origins: dict[str, Origin] = {}
    for given in map(Path, paths):
        for path in _expand(given):
            name = "stdin" if path == STDIN else _printable(str(path.resolve()))
            found = _read_path(path, columns, keep_retracted, named=path == given)
            origins.setdefault(name, Origin(name, found))
    return list(origins.values())


def read_documents(
    paths: Iterable[str | Path], *, columns: Mapping[str, str] = {}, keep_retracted: bool = False
) -> Iterator[Record]:
    """The records of all those files, in order."""
    origins = file_origins(paths, columns=columns, keep_retracted=keep_retracted)
    return chain.from_iterable(origin.records for origin in origins)


def _expand(path: Path) -> list[Path]:
    if path == STDIN:
        return [path]
    if path.is_dir():
        inside = (path / name for name in glob.iglob("**", root_dir=path, recursive=True))  # noqa: PTH207
        if files := sorted(file for file in inside if file.is_file()):
            return files
        raise InputError(path, "the folder holds no files")
    if path.exists():
        return [path]
    matches = map(Path, sorted(glob.glob(str(path.expanduser()), recursive=True)))  # noqa: PTH207
    if files := [file for match in matches if match.exists() for file in _expand(match)]:
        return files
    raise InputError(path, "no such file or folder")


def _read_path(
    path: Path, columns: Mapping[str, str], keep_retracted: bool, named: bool
) -> Iterator[Record]:
    """Folders and archives hold figures and notes too. Those are counted, and stop nothing."""
    readable = False
    for text in text_files(path):
        file = DocumentFile(**vars(text), columns=columns)
        alone = named and not file.archived
        try:
            if not alone and _PAPERWORK.fullmatch(file.path.name):
                raise InputError(file.name, "it describes other files")
            reader = reader_for(file, formats, "document")
        except InputError as error:
            if alone:
                raise
            yield _located(file, Skipped(NOT_DOCUMENTS, re.split(r";| \(", error.cause)[0]))
            continue
        readable = True
        items = reader.read(file)
        first = list(islice(items, 2))
        # A file with one document is no collection: its folder is.
        folder = Path(file.name).resolve().parent.name
        source = folder if len(first) < 2 and path != STDIN else file.path.name.partition(".")[0]
        found = records(chain(first, items), _printable(source), keep_retracted)
        yield from _checked(file, found, alone)
    if named and not readable:
        raise InputError(label(path), "the archive holds no file of documents")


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
