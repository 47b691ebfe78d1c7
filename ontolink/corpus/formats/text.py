"""Plain text: the whole file is one document."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from ontolink.corpus.entry import Item, RawEntry, standard_id
from ontolink.io.files import MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "text (.txt)"


def fit(file: TextFile) -> Fit:
    named = file.path.suffix.lower() in (".txt", ".text", ".md") or file.name == "stdin"
    return Fit.FALLBACK.when(named and not xml_root(file))


def read(file: TextFile) -> Iterator[Item]:
    text = file.stream.read(MAX_RECORD)
    if len(text) == MAX_RECORD:
        raise file.oversized()
    yield RawEntry("line 1", text=text, id="" if file.name == "stdin" else _id(file))


def _id(file: TextFile) -> str:
    """By path, so that an edited file replaces its document and each folder may have a 1.txt."""
    stem = file.path.stem.encode(errors="replace").decode()
    folder = hashlib.sha256(os.fsencode(Path(file.path).resolve())).hexdigest()[:12]
    return standard_id(stem.replace("_", "").replace("-", "")) or f"{stem}@{folder}"
