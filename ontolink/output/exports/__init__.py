"""Stored links in other tools' formats. Each module has one writer, which holds one batch of links
in memory at a time."""

from pathlib import Path

from ontolink.errors import InputError, OntolinkError
from ontolink.output.exports.contents import Contents
from ontolink.output.exports.graphml import write_graphml
from ontolink.output.exports.kgx import FILES, write_kgx
from ontolink.output.exports.rdf import write_rdf
from ontolink.output.exports.tabular import sidecar, write_csv, write_parquet, write_tsv

__all__ = ["WRITERS", "Contents", "choose_format", "files_of"]

WRITERS = {
    "tsv": write_tsv,
    "csv": write_csv,
    "parquet": write_parquet,
    "graphml": write_graphml,
    "kgx": write_kgx,
    "rdf": write_rdf,
}
_SUFFIXES = {".tsv": "tsv", ".csv": "csv", ".parquet": "parquet", ".graphml": "graphml"}
_SUFFIXES |= {".ttl": "rdf"}
# Readers go by the name, and would take Turtle for another syntax.
_OTHER_RDF = ".rdf", ".owl", ".xml", ".nt", ".nq", ".json", ".jsonld"


def files_of(path: Path, format: str) -> list[Path]:
    """All that an export writes."""
    if format == "kgx":
        return [path / name for name in FILES]
    return [path, sidecar(path)] if format in ("tsv", "csv") else [path]


def choose_format(path: Path, format: str | None) -> str:
    """The format that was asked for, or else the name's, once it is clear that the path suits."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    named = _SUFFIXES.get(suffix)
    format = format.lower() if format else named
    if format is None or format not in WRITERS:
        raise OntolinkError(f"give --format, as one of {', '.join(WRITERS)}")
    if not path.parent.is_dir():
        raise InputError(path, "its folder does not exist")
    if format == "kgx":
        if path.is_file() or named or path.suffix == ".gz":
            raise InputError(path, "KGX is a folder of three files; give a folder's name")
    elif path.is_dir():
        raise InputError(path, "it is a folder")
    elif named not in (None, format):
        raise InputError(path, f"the name says {named}, but --format says {format}")
    elif format == "rdf" and suffix in _OTHER_RDF:
        raise InputError(path, "RDF is written as Turtle, so the name should end in .ttl")
    elif format == "parquet" and path.suffix == ".gz":
        raise InputError(path, "Parquet is compressed already; leave out .gz")
    return format
