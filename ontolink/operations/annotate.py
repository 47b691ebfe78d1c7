"""Mentions in files, with nothing stored."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import polars as pl

from ontolink.corpus import read_documents
from ontolink.errors import OntolinkError
from ontolink.ontology import Ontology, read_ontology
from ontolink.operations.shared.reader import Reader
from ontolink.operations.status import ontologies
from ontolink.options import ReadOptions
from ontolink.recognize import Phrases, read_phrases
from ontolink.stores import identity
from ontolink.stores.connections import find_connections
from ontolink.stores.stores import Stores


def annotate(
    workspace: Path,
    paths: Sequence[Path],
    sources: Sequence[str],
    phrases: Path | None,
    **options: Annotated[Any, ReadOptions],
) -> Iterator[pl.DataFrame]:
    """Batches of mentions. The workspace, if there is one, lends its ontologies and its phrases."""
    from ontolink.recognize import annotate_batches

    chosen = ReadOptions(**options)
    if chosen.given:
        raise OntolinkError("`annotate` finds its own; --given is for `index` and `claims`")
    records = read_documents(paths, columns=chosen.columns, keep_retracted=True)
    found, corrections = dictionary_sources(workspace, sources, phrases)
    return annotate_batches(records, found, corrections, keywords=chosen.keywords)


def dictionary_sources(
    workspace: Path, sources: Sequence[str], phrases: Path | None
) -> tuple[list[Ontology], Phrases]:
    with closing(Stores(workspace, find_connections(workspace))) as stores:
        corrections = read_phrases(phrases) if phrases else stores.phrases()
        return [_read(source, stores) for source in dict.fromkeys(sources)], corrections


def _read(source: str, stores: Stores) -> Ontology:
    named = identity.exists(stores.path) and not Path(source).is_file()
    if named and source.lower() in ontologies(Reader(stores))["name"]:
        return stores.graph.read_ontology(source.lower())
    return read_ontology(source)
