"""Which ids of other vocabularies stand for which terms."""

from collections.abc import Sequence

import polars as pl

from ontolink.ontology.model import REFERENCES, Ontology
from ontolink.ontology.prefixes import key

MAPPING_SET = "mappings"
"""The `kind` of what is stored as an ontology, but has only references and no terms."""
XREF = "xref"
"""A plain cross-reference, which may be to the same thing, a wider one or a narrower one."""
EXACT, CLOSE, BROAD, NARROW, RELATED = (
    f"skos:{how}Match" for how in ("exact", "close", "broad", "narrow", "related")
)
DIFFERENT = "owl:differentFrom"
MAPPINGS = (XREF, EXACT, CLOSE, BROAD, NARROW, RELATED, DIFFERENT)
"""The relations in `Ontology.references` that lead to other vocabularies."""
UNLIKE = (BROAD, NARROW, DIFFERENT)
"""Those that deny that the two are one."""
EXPANSION = "sssom:prefix_url"
"""In a mapping set, it leads from a prefix to the start of its IRIs."""
PREDICATES = {
    **{each.removeprefix("skos:"): each for each in (EXACT, CLOSE, BROAD, NARROW, RELATED)},
    "equivalentClass": EXACT,
    "sameAs": EXACT,
    "differentFrom": DIFFERENT,
    "hasDbXref": XREF,
}
"""The relation for the last part of a property's IRI or CURIE."""


def stated(*ontologies: Ontology) -> pl.DataFrame:
    """Their references that are mappings."""
    return _references(ontologies).filter(pl.col("relation").is_in(MAPPINGS))


def mapped_terms(known: pl.DataFrame, ontologies: Sequence[Ontology]) -> pl.DataFrame:
    """`known` has the `key` of each `term`. For each mapping with one at an end: that `term`, the
    `relation`, and the other end's `key` and, if that is known too, its number as `other`."""
    expansions = _references(ontologies).filter(relation=EXPANSION)
    if expansions.height:
        # Terms with plain IRIs go by a mapping set's own prefixes there.
        stems, prefixes = expansions.select(pl.col("target", "id").str.to_lowercase())
        short = pl.col("key").str.replace_many(dict(zip(stems, prefixes + ":", strict=True)))
        known = pl.concat([known, known.with_columns(short)]).unique()
    rows = stated(*ontologies).with_columns(key(pl.col("id")), pl.col("target").str.to_lowercase())
    inverse = pl.col("relation").replace({BROAD: NARROW, NARROW: BROAD})
    return (
        pl.concat([rows, rows.select(id="target", relation=inverse, target="id")])
        .join(known, left_on="id", right_on="key")
        .select("term", "relation", key="target")
        .join(known.rename({"term": "other"}), on="key", how="left")
    )


def _references(ontologies: Sequence[Ontology]) -> pl.DataFrame:
    return pl.concat([REFERENCES.to_frame(), *(each.references for each in ontologies)])
