"""The columns of `ontolink links`, as TSV, CSV or Parquet."""

from pathlib import Path

from ontolink.output.exports.contents import Contents, text_file
from ontolink.output.row_files import write_parquet_batches
from ontolink.output.tables import write_rows


def write_tsv(contents: Contents, path: Path) -> None:
    _write_text(contents, path, "tsv")


def write_csv(contents: Contents, path: Path) -> None:
    _write_text(contents, path, "csv")


def write_parquet(contents: Contents, path: Path) -> None:
    write_parquet_batches(contents.links(), path, lambda: {"ontolink": contents.provenance_json()})


def sidecar(path: Path) -> Path:
    """Comment lines would trip most readers, so the provenance goes in a file alongside."""
    return path.with_name(f"{path.name}.provenance.json")


def _write_text(contents: Contents, path: Path, format: str) -> None:
    with text_file(sidecar(path)) as provenance, text_file(path) as stream:
        for number, rows in enumerate(contents.links()):
            write_rows(rows, format, stream, header=not number)
        provenance.write(contents.provenance_json())
