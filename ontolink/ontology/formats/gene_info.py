"""NCBI's `gene_info`. An ontology holds one species, as symbols repeat from one to the next."""

import re
from collections import Counter
from collections.abc import Iterator

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import Fit
from ontolink.notes import log
from ontolink.ontology.genes import DESIGNATION, FULL_NAME, GENES, SYMBOL, gene_tables
from ontolink.ontology.statements import Statements, chunks

NAME = "NCBI gene_info"

_HUMAN = "9606"
_FIELDS = {
    "species": 0, "id": 1, "symbol": 2, "aliases": 4, "xrefs": 5, "description": 8, "type": 9,
    "approved_symbol": 10, "approved_name": 11, "designations": 13, "date": 14,
}  # fmt: skip
_SYNONYMS = {
    FULL_NAME: ["approved_name", "description"],
    SYMBOL: ["approved_symbol", "aliases"],
    DESIGNATION: ["designations"],
}
_MOST_GENES = 1_000_000
"""A file with more is not about one species."""
_MAIN_SHARE = 0.8
"""One species' file also has a few genes of its subspecies and strains."""


def fit(file: TextFile) -> Fit:
    # `grep ^10090` leaves no header.
    signs = r"(?i)\s*(#?(Format: )?tax_id\sGeneID\sSymbol\s|\d+\t\d+\t([^\t\n]+\t){12}\d{8}\s)"
    return Fit.CERTAIN.when(re.match(signs, file.head))


def read(file: TextFile, species: int | None = None) -> Statements:
    rows = _of_species(file, str(species or ""))
    # NEWENTRY is a placeholder for submissions. Regions are enhancers and the like.
    genes = rows.filter(pl.col("symbol") != "NEWENTRY", pl.col("type") != "biological-region")
    taxon = rows["species"][0]
    return Statements(
        gene_tables(genes.with_columns(id="NCBIGene:" + pl.col("id")), _SYNONYMS),
        version=re.sub(r"^(\d{4})(\d\d)", r"\1-\2-", str(rows["date"].max())),
        name="ncbigene" if taxon == _HUMAN else f"ncbigene_{taxon}",
        kind=GENES,
        skipped={"records that are not genes": rows.height - genes.height},
    )


def _of_species(file: TextFile, asked: str) -> pl.DataFrame:
    """The one asked for, or else human, or else the one that most of the file is about."""
    wanted, kept = asked or _HUMAN, []
    sizes: Counter[str] = Counter()
    for lines in _lines(file):
        sizes.update(dict(lines["species"].value_counts().rows()))
        undecided = not (asked or sizes[wanted]) and sizes.total() <= _MOST_GENES
        kept.append(lines if undecided else lines.filter(species=wanted))
    if not sizes:
        raise InputError(file.name, "it holds no genes")
    [(main, size)] = sizes.most_common(1)
    if not sizes[wanted]:
        if asked or sizes.total() > min(size / _MAIN_SHARE, _MOST_GENES):
            some = ", ".join(f"{taxon} ({n:,} genes)" for taxon, n in sizes.most_common(8))
            problem = f"it has no genes of species {asked}" if asked else "it has several species"
            raise InputError(file.name, f"{problem}; give `load --species` one, such as {some}")
        wanted = main
    if not asked and sizes[wanted] < _MAIN_SHARE * sizes.total():
        log.warning(
            "%s has %s species, and only the human genes are read. `load --species` takes "
            "another's NCBI Taxonomy id, such as 10090 for mouse.",
            *(file.name, f"{len(sizes):,}"),
        )
    cells = pl.col("text").str.split_exact("\t", max(_FIELDS.values())).struct
    fields = {name: cells[at].str.strip_chars() for name, at in _FIELDS.items()}
    rows = pl.concat(kept).lazy().filter(species=wanted).select("line", **fields).collect()
    for line in rows.filter(pl.col("date").is_null())["line"].head(1):
        raise InputError(file.name, f"a row has too few columns, or {CUT_SHORT}", f"line {line}")
    return rows


def _lines(file: TextFile) -> Iterator[pl.DataFrame]:
    """The `line`, `text` and `species` of each row, a few megabytes at a time."""
    first, text = 1, pl.col("text")
    for chunk in chunks(file, limited=False):
        lines = pl.read_lines(chunk.encode(), name="text").with_row_index("line", first)
        first += lines.height
        lines = lines.filter(~text.str.contains(r"^\s*(#|tax_id|$)"))
        lines = lines.with_columns(species=text.str.extract(r"^(\d+)\t\d+\t"))
        for line in lines.filter(pl.col("species").is_null())["line"].head(1):
            cause = "a row of gene_info starts with two numbers, each followed by a tab"
            raise InputError(file.name, cause, f"line {line}")
        yield lines
