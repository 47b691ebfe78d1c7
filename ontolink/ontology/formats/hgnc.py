"""HGNC's complete set of human genes, with its gene groups as the hierarchy."""

import re
from operator import itemgetter

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit
from ontolink.io.tables import Table, headed_table, match_columns
from ontolink.ontology.genes import DESIGNATION, FULL_NAME, GENES, GROUP, SYMBOL, gene_tables, items
from ontolink.ontology.ownership import ALL_PREFIXES
from ontolink.ontology.statements import ABSENT, Statements

NAME = "HGNC's complete set"

# The second of each is the heading in older releases or in a custom download.
_HEADINGS = {
    "id": ["hgnc_id"],
    "symbol": ["symbol", "approved symbol"],
    "name": ["name", "approved name"],
    "type": ["locus_group"],
    "status": ["status"],
    "aliases": ["alias_symbol", "alias symbols"],
    "former": ["prev_symbol", "previous symbols"],
    "alias_names": ["alias_name"],
    "former_names": ["prev_name"],
    "groups": ["gene_group", "gene_family", "gene group name"],
    "group_ids": ["gene_group_id", "gene_family_id"],
    "date": ["date_modified"],
    "NCBIGene": ["entrez_id", "ncbi gene id"],
    "ENSEMBL": ["ensembl_gene_id"],
    "OMIM": ["omim_id"],
    "UniProtKB": ["uniprot_ids"],
}
_XREFS = "NCBIGene", "ENSEMBL", "OMIM", "UniProtKB"
_SYNONYMS = {
    FULL_NAME: ["name"],
    SYMBOL: ["aliases", "former"],
    DESIGNATION: ["alias_names", "former_names"],
}


def fit(file: TextFile) -> Fit:
    return Fit.GENERAL.when(
        re.search("(?i)hgnc.id", file.head) and _known(_table(file).header.cells)
    )


def read(file: TextFile) -> Statements:
    genes = _genes(_table(file))
    groups = _groups(genes, file.name)
    group = groups.select(id="value", value="name").unique(maintain_order=True)
    tables = gene_tables(genes, _SYNONYMS)
    tables["term"] = pl.concat([tables["term"], group.select("id")])
    tables["name"] = pl.concat([tables["name"], group])
    tables["namespace"] = group.with_columns(value=pl.lit(GROUP))
    tables["parent"] = groups.with_columns(relation=pl.lit("is_a"))
    tables["obsolete"] = genes.filter(pl.col("status").str.contains("(?i)withdrawn"))
    version = genes["date"].str.extract(r"^(\d{4}-\d\d-\d\d)").max()
    return Statements(tables, str(version or ""), prefixes=[ALL_PREFIXES], name="hgnc", kind=GENES)


def _known(cells: list[str]) -> int:
    """A user's own table may have a column of HGNC ids too."""
    found = match_columns(cells, _HEADINGS).keys()
    own = {"id", "symbol"} <= found and found & {"status", "type", "aliases", "former", "groups"}
    return len(found) if own else 0


def _table(file: TextFile) -> Table:
    return headed_table(file, _known, "\t")


def _genes(table: Table) -> pl.DataFrame:
    header, name = table.header.cells, table.file.name
    found = match_columns(header, _HEADINGS)
    wanted, rows = itemgetter(*(header.index(names[0]) for names in found.values())), []
    for row in table.rows():
        id_, symbol, *_ = cells = wanted(row.cells)
        if row.fault or not (symbol and re.fullmatch(r"(HGNC:)?\d+", id_)):
            raise InputError(name, row.fault or "a gene needs an HGNC id and a symbol", row.place)
        rows.append(cells)
    genes = pl.DataFrame(rows, dict.fromkeys(found, pl.String), orient="row")
    genes = genes.with_columns(pl.lit("").alias(field) for field in _HEADINGS if field not in found)
    genes = genes.with_columns(pl.exclude("symbol").replace(ABSENT, ""))
    # pandas writes 7.0 in a column with gaps.
    genes = genes.with_columns(pl.col("group_ids", *_XREFS).str.replace(r"\.0$", ""))
    xrefs = (pl.col(each).str.replace_all(r"[^|, ]+[, ]*", f"{each}:${{0}}|") for each in _XREFS)
    return genes.with_columns(
        pl.col("aliases", "former").str.replace_all(", ", "|"),
        id="HGNC:" + pl.col("id").str.strip_prefix("HGNC:"),
        xrefs=pl.concat_str(xrefs, separator="|").str.replace_all("[, ]", ""),
    )


def _groups(genes: pl.DataFrame, source: str) -> pl.DataFrame:
    """Each gene's `id` with the id, as `value`, and the `name` of each of its groups."""
    ids, names = items(genes, "group_ids"), items(genes, "groups")
    if ids.is_empty() or names.is_empty():
        return ids.clear().with_columns(name="value")
    if not ids["id"].equals(names["id"]):
        sizes = (
            pl.concat([ids.with_columns(n=1), names.with_columns(n=-1)])
            .group_by("id")
            .agg(pl.sum("n"))
        )
        cause = "its gene groups and their ids differ in number"
        raise InputError(source, cause, str(sizes.filter(pl.col("n") != 0)["id"].min()))
    return ids.with_columns(value="HGNC.FAMILY:" + pl.col("value"), name=names["value"])
