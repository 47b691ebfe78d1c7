"""What an output must never replace."""

import os
import re
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from io import StringIO
from pathlib import Path

from ontolink.errors import InputError
from ontolink.io.files import text_files
from ontolink.io.sniffing import Fit, reader_for
from ontolink.io.workspace_files import own_files, within_own
from ontolink.notes import collecting
from ontolink.ontology import formats
from ontolink.stores import identity
from ontolink.stores.connections import find_connections
from ontolink.stores.stores import Stores

_OURS = re.compile(r"<urn:ontolink:>|\Aid\tcategory\tname\tprovided_by\tontology\t")
"""The exports that `load` could read: RDF, and KGX's nodes."""


def check_outputs(stores: Stores, *paths: Path) -> None:
    """Refuse an indexed file, an ontology, and any workspace's own file, under any name."""
    for path in paths:
        if within_own(Path(os.path.realpath(path))) or _among(path, own_files(stores.path)):
            raise InputError(path, "it is a workspace's own file; give another name")
        if path.is_file() and identity.exists(stores.path):
            indexed = (Path(origin) for origin in stores.index.origin_names())
            if _among(path, filter(Path.is_absolute, indexed)):
                raise InputError(path, "its documents are indexed here; give another name")
        if path.is_file() and _is_ontology(path):
            raise InputError(path, "it is an ontology or a table of terms; give another name")


def check_outputs_beside(workspace: Path, *paths: Path) -> None:
    """The same, for a command that needs no workspace."""
    stores = Stores(workspace.absolute(), find_connections(workspace), read_only=True)
    with closing(stores):
        check_outputs(stores, *paths)


def check_not_emptied(*paths: Path) -> None:
    """For a result with no links."""
    for path in paths:
        if path.is_file() and path.stat().st_size:
            raise InputError(path, "there are no links to write, so it is left as it was")


def _is_ontology(path: Path) -> bool:
    """By its content, as a workspace does not keep where its ontologies came from."""
    with suppress(InputError), collecting():
        for file in text_files(path):
            reader = reader_for(file, formats, "ontology")
            if _OURS.search(file.head):
                break
            if reader.fit(file) == Fit.FALLBACK:  # Any table fits until its header is read.
                reader.read(replace(file, stream=StringIO()))
            return True
    return False


def _among(path: Path, others: Iterable[Path]) -> bool:
    if path.is_file():
        for other in others:
            with suppress(OSError, ValueError):
                if path.samefile(other):
                    return True
    return False
