"""From paths to documents."""

import glob
import pkgutil
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path

from ontolink.corpus import formats
from ontolink.corpus.columns import check_columns
from ontolink.corpus.document import Origin, Record
from ontolink.corpus.entry import records
from ontolink.errors import InputError
from ontolink.files import STDIN, open_text


def file_origins(
    paths: Iterable[str | Path], *, columns: Mapping[str, str] = {}, keep_retracted: bool = False
) -> list[Origin]:
    """One origin for each file that these files, folders, globs or "-" stand for."""
    check_columns(columns)
    files = [file for path in paths for file in _expand(Path(path))]
    return [
        Origin("stdin" if f == STDIN else str(f.resolve()), _read(f, columns, keep_retracted))
        for f in files
    ]


def read_documents(
    paths: Iterable[str | Path], *, columns: Mapping[str, str] = {}, keep_retracted: bool = False
) -> Iterator[Record]:
    """The records of all those files, in order."""
    origins = file_origins(paths, columns=columns, keep_retracted=keep_retracted)
    return (record for origin in origins for record in origin.records)


def _expand(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(file for file in path.rglob("[!.]*") if file.is_file())
    if path == STDIN or path.exists():
        return [path]
    if matches := sorted(glob.glob(str(path), recursive=True)):
        return [file for match in matches for file in _expand(Path(match))]
    raise InputError(path, "no such file or folder")


def _read(path: Path, columns: Mapping[str, str], keep_retracted: bool) -> Iterator[Record]:
    names = [module.name for module in pkgutil.iter_modules(formats.__path__)]
    modules = [import_module(f"{formats.__name__}.{name}") for name in names]
    with open_text(path) as file:
        if not file.head.strip():
            raise InputError(file.name, "the file is empty")
        best = max(modules, key=lambda module: module.fit(file))
        if not best.fit(file):
            raise InputError(file.name, "it is not in a known document format")
        yield from records(best.read(file, columns), path.name.partition(".")[0], keep_retracted)
