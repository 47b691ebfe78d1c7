"""One spelling for each id, from its IRI or from any of its prefixes in `prefixes.txt`."""

from pathlib import Path

import polars as pl

_PREFIXED = (
    r"^https?://(?:purl\.obolibrary\.org/obo/(?:([A-Za-z]\w*)_(\d+)|([A-Za-z][A-Za-z\d]*)_([^/#]+))"
    r"|.*[/#](?:([A-Z]{2,})_(\d{5,})|(Orphanet)_(\d+))"
    r"|purl\.bioontology\.org/ontology/([A-Za-z][\w-]*)/([^/#]+))$"
)
_LINES = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
_FORMS = [(form, line.split()[0]) for line in _LINES if line[0] != "#" for form in line.split()]
_USUAL = {form.upper(): prefix for form, prefix in _FORMS if "/" not in form}
_STEMS = {
    form.replace("http", scheme, 1): f"{prefix}:"
    for form, prefix in _FORMS
    for scheme in ("http", "https")
    if "/" in form
}
IRI_STEMS = {prefix: form for form, prefix in reversed(_FORMS) if "/" in form}
"""For vocabularies outside the OBO Foundry, what stands before the number in a term's IRI."""


def curie(iri: pl.Expr) -> pl.Expr:
    """`GO:0007049` for its IRI. One that shows no prefix stays as it is."""
    return iri.str.replace(_PREFIXED, "${1}${3}${5}${7}${9}:${2}${4}${6}${8}${10}")


def standard(ids: pl.Expr) -> pl.Expr:
    """`MESH:D003924` for `MSH:D003924` or its IRI, and `HGNC:5` for NCBI's `HGNC:HGNC:5`."""
    return curie(ids).str.replace_many(_STEMS).map_batches(_respelled, pl.String)


def key(ids: pl.Expr) -> pl.Expr:
    """The same for every spelling of an id."""
    return standard(ids).str.to_lowercase()


def _respelled(ids: pl.Series) -> pl.Series:
    prefix, local = ids.str.splitn(":", 2).struct.unnest()
    written = prefix.unique()
    plain = written.str.to_uppercase().str.replace(r"_?(19|20)\d\d(_\d\d)*$", "")
    usual = plain.str.replace_all(" ", "_").replace_strict(_USUAL, default=written)
    prefix = prefix.replace_strict(written, usual, return_dtype=pl.String) + ":"
    rows = pl.DataFrame({"id": ids, "prefix": prefix, "local": local})
    joined = pl.col("prefix") + pl.col("local").str.strip_prefix(pl.col("prefix"))
    return rows.select(pl.coalesce(joined, "id")).to_series()
