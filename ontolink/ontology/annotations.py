"""Gene annotations in GAF 1.0 to 2.2."""

from pathlib import Path

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import TextFile, text_files
from ontolink.notes import log

_FIELDS = {
    "database": 0,
    "gene": 1,
    "symbol": 2,
    "qualifier": 3,
    "term": 4,
    "evidence": 6,
    "taxon": 12,
    "date": 13,
}


def read_gaf(path: str | Path) -> pl.DataFrame:
    """One row for each annotation: `database`, `gene` (its id there), `symbol`, `qualifier`,
    `term`, `evidence`, `taxon` and `date`. A `NOT` row denies its term, so it is left out."""
    files = [_read(file) for file in text_files(Path(path))]
    if not sum(map(len, files)):
        raise InputError(path, "it holds no annotations")
    return pl.concat(files)


def _read(file: TextFile) -> pl.DataFrame:
    # Older files have Latin-1 in their free text, which no result uses.
    text = file.stream.read().encode(errors="replace").decode()
    fields = pl.col("text").str.split_exact("\t", max(_FIELDS.values())).struct
    rows = (
        pl.LazyFrame({"text": text.split("\n")})
        .with_row_index("line", offset=1)
        .filter(~pl.col("text").str.contains(r'^\s*("?!|$)'))
        .select("line", **{name: fields[at].str.strip_chars() for name, at in _FIELDS.items()})
        .with_columns(
            day=pl.col("date").str.replace_all("-", "").str.to_date("%Y%m%d", strict=False)
        )
        .collect()
    )
    denied = pl.col("qualifier").str.contains(r"(?i)\bNOT\b")
    return _sound(rows, file.name).filter(~denied).with_columns(date="day").select(list(_FIELDS))


def _sound(rows: pl.DataFrame, path: str) -> pl.DataFrame:
    """Leave out the odd faulty row, which published files have, but refuse a file that is cut
    short or is mostly faults."""
    for line in rows.filter(pl.col("date").is_null())["line"].head(1):
        cause = "a GAF row has 15 or more columns, separated by tabs"
        raise InputError(path, cause, f"line {line}")
    faults = {
        "column 2 has no gene id": pl.col("gene") == "",
        "column 5 holds {term!r}, not a term id": ~pl.col("term").str.contains(r"^\S+:\S+$"),
        "column 14 holds {date!r}, not a date as YYYYMMDD": pl.col("day").is_null(),
    }
    for cause, fault in faults.items():
        if count := (faulty := rows.filter(fault)).height:
            first = faulty.row(0, named=True)
            error = InputError(path, cause.format(**first), f"line {first['line']}")
            if 2 * count >= rows.height:
                raise error
            log.warning("%s. Rows left out for this: %s.", error, f"{count:,}")
    return rows.filter(~pl.any_horizontal(faults.values()))
