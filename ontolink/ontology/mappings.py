"""Which ids of other vocabularies stand for which terms."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from ontolink.ontology.model import REFERENCES, Ontology

XREF = "xref"
"""A plain cross-reference, which may be to the same thing, a wider one or a narrower one."""
EXACT, CLOSE, BROAD, NARROW, RELATED = (
    f"skos:{how}Match" for how in ("exact", "close", "broad", "narrow", "related")
)
DIFFERENT = "owl:differentFrom"
MAPPINGS = (XREF, EXACT, CLOSE, BROAD, NARROW, RELATED, DIFFERENT)
"""The relations in `Ontology.references` that lead to other vocabularies."""

_LINES = Path(__file__).with_name("prefixes.txt").read_text("utf-8").splitlines()
_PREFIXES = {
    other.upper(): line.split()[0] for line in _LINES if line[0] != "#" for other in line.split()
}


def standard(ids: pl.Expr) -> pl.Expr:
    """`MSH:D003924` as `MESH:D003924`, and NCBI's `HGNC:HGNC:5` as `HGNC:5`."""

    def respelled(ids: pl.Series) -> pl.Series:
        prefix, local = ids.str.splitn(":", 2).struct.unnest()
        written = prefix.unique()
        plain = written.str.to_uppercase().str.replace(r"_?(19|20)\d\d(_\d\d)*$", "")
        usual = plain.str.replace_all(" ", "_").replace_strict(_PREFIXES, default=written)
        prefix = prefix.replace_strict(written, usual, return_dtype=pl.String) + ":"
        rows = pl.DataFrame({"id": ids, "prefix": prefix, "local": local})
        joined = pl.col("prefix") + pl.col("local").str.strip_prefix(pl.col("prefix"))
        return rows.select(pl.coalesce(joined, "id")).to_series()

    return ids.map_batches(respelled, pl.String, is_elementwise=True)


def key(ids: pl.Expr) -> pl.Expr:
    """The same for every spelling of an id."""
    return standard(ids).str.to_lowercase()


def mapped_terms(ids: pl.Series, ontologies: Sequence[Ontology]) -> pl.DataFrame:
    """Each mapping that has one of `ids` at an end: that `term`, the `relation`, and the other
    end's `key` and, if it is loaded too, its number as `other`."""
    known = ids.to_frame("id").select(key=key(pl.col("id")), term=pl.int_range(len(ids)))
    known = known.cast({"term": pl.Int32})
    stated = pl.concat([REFERENCES.to_frame(), *(each.references for each in ontologies)])
    stated = stated.filter(pl.col("relation").is_in(MAPPINGS))
    stated = stated.with_columns(key(pl.col("id")), pl.col("target").str.to_lowercase())
    inverse = pl.col("relation").replace({BROAD: NARROW, NARROW: BROAD})
    return (
        pl.concat([stated, stated.select(id="target", relation=inverse, target="id")])
        .join(known, left_on="id", right_on="key")
        .select("term", "relation", key="target")
        .join(known.rename({"term": "other"}), on="key", how="left")
    )
