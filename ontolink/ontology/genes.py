"""How genes are named, whichever file lists them. A gene's name is its symbol."""

from collections.abc import Mapping, Sequence

import polars as pl

from ontolink.ontology.mappings import XREF

GENES = "genes"
"""The `kind` of an ontology of genes."""
FULL_NAME, SYMBOL, DESIGNATION = "full name", "symbol", "designation"
"""The kinds of synonym: the approved name in words; an alias or former symbol, which genes may
share; and a protein's name or any other in words."""
GROUP = "gene_group"
"""The namespace of terms that are families of genes. Their names are words."""


def gene_tables(
    genes: pl.DataFrame, synonyms: Mapping[str, Sequence[str]]
) -> dict[str, pl.DataFrame]:
    """From rows of `id`, `symbol`, `type` and `xrefs`, and the columns that hold each kind of
    synonym. A `|` parts the items of a cell. Of two kinds for one text, the first counts."""
    value = pl.col("value")
    labels = (
        pl.concat(
            items(genes, column).with_columns(kind=pl.lit(kind))
            for kind, columns in synonyms.items()
            for column in columns
        )
        .unique(["id", "value"], keep="first", maintain_order=True)
        .join(
            genes.select("id", value="symbol"),
            on=["id", "value"],
            how="anti",
            maintain_order="left",
        )
    )
    scope = pl.when(kind=FULL_NAME).then(pl.lit("EXACT")).otherwise(pl.lit("RELATED"))
    return {
        "term": genes.select("id"),
        "name": genes.select("id", value="symbol"),
        "subset": genes.select("id", value="type").filter(value != ""),
        "definition": labels.filter(kind=FULL_NAME),
        "synonym": labels.with_columns(scope=scope),
        "reference": items(genes, "xrefs").with_columns(relation=pl.lit(XREF)),
    }


def items(genes: pl.DataFrame, column: str) -> pl.DataFrame:
    """Each `id` with each `value` in its cell."""
    value = pl.col("value")
    rows = genes.select("id", value=pl.col(column).str.split("|")).explode("value")
    return rows.with_columns(value.str.strip_chars()).filter(~value.is_in(["", "-"]))
