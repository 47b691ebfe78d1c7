"""The whole job on real sample data."""

import filecmp
import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ontolink.errors import OntolinkError
from ontolink.io.atomic import drafted
from ontolink.io.sample_data import RELEASES, SampleData, fetch
from ontolink.notes import log
from ontolink.operations.align import align
from ontolink.operations.brief import brief
from ontolink.operations.index import index
from ontolink.operations.links import links
from ontolink.operations.load import load
from ontolink.operations.shared.outputs import check_outputs_beside
from ontolink.operations.shared.reader import Reader
from ontolink.operations.view import view
from ontolink.stores import identity
from ontolink.stores.connections import find_connections
from ontolink.stores.stores import Stores

BRIEFED = "Alzheimer's disease"


class Demo(NamedTuple):
    counts: pl.DataFrame
    links: pl.DataFrame
    """The best links of processes and phenotypes within a disease."""
    page: Path
    brief: pl.DataFrame


def demo(workspace: Path) -> Demo:
    sample = fetch()
    with closing(Stores(workspace.absolute(), find_connections(workspace))) as stores:
        _check_unused(stores, sample)
        log.info("The first run compiles ontolink's kernels, so it takes a minute or two.")
        terms = load(stores, sample.ontologies)["terms"].sum()
        log.info(f"Loaded {terms:,} terms of GO, HPO and the Disease Ontology.")
        index(stores, sample.documents)
        log.info(f"Indexed {stores.index.state().documents:,} PubMed records.")
        counts = align(stores, "go", "hp", "doid")
        within = links(Reader(stores), context="doid", limit=5, by_pair=True)
        view(Reader(stores), context="doid", output=(page := stores.path / "demo.html"))
        return Demo(counts, within, page, brief(Reader(stores), BRIEFED))


def copy_files(workspace: Path, folder: Path) -> list[Path]:
    sample = fetch()
    copies = {folder / path.name: path for path in (*sample.ontologies, *sample.documents)}
    due = [copy for copy in copies if not (copy.is_file() and filecmp.cmp(copy, copies[copy]))]
    check_outputs_beside(workspace, *due)
    folder.mkdir(parents=True, exist_ok=True)
    for copy in due:
        with drafted(copy) as draft:
            shutil.copyfile(copies[copy], draft)
    return list(copies)


def _check_unused(stores: Stores, sample: SampleData) -> None:
    """The demo's data never goes into a workspace that holds a user's own."""
    if not identity.exists(stores.path):
        return
    names = {path.name for path in sample.documents}
    others = [origin for origin in stores.index.origin_names() if Path(origin).name not in names]
    releases = {(each.name, each.version) for each in stores.graph.ontologies() if each.digest}
    if others or not releases <= RELEASES:
        raise OntolinkError(
            f"{stores.path} holds other data; run the demo in a new folder, as with "
            "`ontolink demo --workspace demo`"
        )
