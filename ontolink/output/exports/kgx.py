"""KGX's TSV: a folder with `nodes.tsv` and `edges.tsv`."""

from pathlib import Path
from typing import TextIO
from urllib.parse import quote

import polars as pl

from ontolink.notes import log
from ontolink.output.exports.biolink import NEGATED, SLOTS, Categories, oriented, statement
from ontolink.output.exports.contents import Contents, link_ids, text_file
from ontolink.output.tables import flatten

FILES = _EDGES, _NODES, _PROVENANCE = "edges.tsv", "nodes.tsv", "provenance.json"
_SOURCE = "infores:ontolink"


def write_kgx(contents: Contents, folder: Path) -> None:
    categories = Categories(contents.vocabulary)
    folder.mkdir(exist_ok=True)
    with (
        text_file(folder / _PROVENANCE) as provenance,
        text_file(folder / _NODES) as nodes,
        text_file(folder / _EDGES) as edges,
    ):
        for number, rows in enumerate(contents.links()):
            _write(_edges(oriented(rows), categories), edges, header=not number)
        _write(_nodes(contents.terms("subject", "object", "context"), categories), nodes)
        provenance.write(contents.provenance_json())
    log.info("Give `kgx transform` its --stream option, or it keeps one context for each pair.")


def _edges(rows: pl.DataFrame, categories: Categories) -> pl.DataFrame:
    said = statement() | {"primary_knowledge_source": pl.lit(_SOURCE)}
    return rows.with_columns(link_ids(rows), _single(pl.col("quote"))).select(
        "id",
        "subject",
        said.pop("predicate").alias("predicate"),
        "object",
        pl.lit("biolink:Association").alias("category"),
        *(value.alias(name) for name, value in (said | categories.qualifiers()).items()),
        # KGX reads any text here as true, even "false".
        pl.when(NEGATED).then(True).alias("negated"),
        pl.col("evidence").alias("publications"),
        pl.exclude("id", "subject", "object", "evidence", "^.*_name$").name.map(
            lambda name: SLOTS.get(name, name)
        ),
    )


def _nodes(terms: pl.DataFrame, categories: Categories) -> pl.DataFrame:
    name = _single(_cell(pl.col("name")))
    encoded = pl.Series(
        [quote(each).replace("-", "%2D") for each in terms["name"]], dtype=pl.String
    )
    return terms.with_columns(encoded=encoded).select(
        "id",
        category=categories.of("id"),
        name=name,
        provided_by=pl.lit(_SOURCE),
        ontology="ontology",
        encoded_name=pl.when(name != pl.col("name")).then("encoded"),
    )


def _single(text: pl.Expr) -> pl.Expr:
    """KGX takes any "|" for a list."""
    return text.str.replace_all("|", "¦", literal=True)


def _cell(text: pl.Expr) -> pl.Expr:
    """The format has no quoting. A spreadsheet would run a formula, also one inside quotes."""
    return text.str.replace_all(r"[\p{Cc}\p{Zl}\p{Zp}]", " ").str.replace(r'^([=+\-@"])', "'$1")


def _write(rows: pl.DataFrame, stream: TextIO, header: bool = True) -> None:
    cells = flatten(rows).with_columns(_cell(pl.col(pl.String)))
    stream.write(cells.write_csv(separator="\t", quote_style="never", include_header=header))
