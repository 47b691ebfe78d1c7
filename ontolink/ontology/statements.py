"""What every format is read into, and the rules that make an ontology of it."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from ontolink.ontology.model import EDGES, RETIRED, TERMS, Ontology

STATEMENTS = pl.Schema(dict.fromkeys(["id", "tag", "value", "qualifier", "kind"], pl.String))


class Statements(NamedTuple):
    """A file's content. The tags of `rows` are `id` (declares a term), `name`, `namespace`,
    `definition`, `subset`, `alt_id`, `replaced_by`, `obsolete`, `synonym` (the qualifier is its
    scope) and `parent` (the qualifier is the relation)."""

    rows: pl.DataFrame
    version: str = ""
    date: str = ""


def assemble(
    statements: Statements, stem: str, relations: Sequence[str], name: str | None = None
) -> Ontology:
    """Keep the live terms of the dominant prefix, and the chosen relations between them."""
    parts = statements.rows.partition_by("tag", as_dict=True)

    def tagged(tag: str) -> pl.DataFrame:
        return parts.get((tag,), statements.rows.clear())

    prefix_of = pl.col("id").str.extract(r"^([A-Za-z][\w.-]*):[^/]").fill_null("")
    declared = tagged("id").select("id").unique().with_columns(prefix=prefix_of)
    # A stub that only declares an imported id has no name, and no say in whose file this is.
    named = declared.join(tagged("name"), on="id", how="semi")
    voters = named if named.height else declared
    prefix = voters["prefix"].mode().sort().first() or ""
    owned = declared.filter(prefix=prefix).select("id")
    live = owned.join(tagged("obsolete"), on="id", how="anti")

    edges = (
        tagged("parent")
        .filter(pl.col("qualifier").is_in(list(relations)), pl.col("id") != pl.col("value"))
        .join(live, on="id", how="semi")
        .select(child="id", relation="qualifier", parent="value")
        .unique()
    )
    undeclared = edges.join(declared, left_on="parent", right_on="id", how="anti")
    skipped = {
        "obsolete terms": owned.height - live.height,
        "imported terms": declared.height - owned.height,
        "undeclared parents": undeclared["parent"].n_unique(),
    }
    terms = live
    for tag in "name", "namespace", "definition":
        values = tagged(tag).unique("id", keep="first").select("id", pl.col("value").alias(tag))
        terms = terms.join(values, on="id", how="left")
    subsets = tagged("subset").group_by("id").agg(subsets=pl.col("value").unique().sort())
    synonyms = (
        tagged("synonym")
        .filter(pl.col("value") != "")
        .fill_null("")
        .sort("value", "qualifier", "kind")
        .unique(["id", "value", "qualifier"], keep="last", maintain_order=True)
        .group_by("id")
        .agg(synonyms="value", synonym_scopes="qualifier", synonym_kinds="kind")
    )
    return Ontology(
        name=(name or str(prefix) or stem).lower(),
        version=statements.version,
        date=statements.date,
        terms=terms.join(subsets, on="id", how="left")
        .join(synonyms, on="id", how="left")
        .with_columns(pl.col(pl.String).fill_null(""), pl.col(pl.List(pl.String)).fill_null([]))
        .select(TERMS.names())
        .sort("id"),
        edges=edges.join(live, left_on="parent", right_on="id", how="semi").sort(EDGES.names()),
        retired=_retired(owned, live, tagged("alt_id"), tagged("replaced_by")),
        skipped={reason: count for reason, count in skipped.items() if count},
    )


def _retired(
    owned: pl.DataFrame, live: pl.DataFrame, alt_ids: pl.DataFrame, replaced_by: pl.DataFrame
) -> pl.DataFrame:
    merged = dict(alt_ids.join(owned, on="id", how="semi").select("value", "id").sort("id").rows())
    successor = dict(replaced_by.select("id", "value").sort("value").rows()) | merged
    alive = set(live["id"])

    def replacement(id_: str) -> str:
        seen = set()
        while id_ and id_ not in alive and id_ not in seen:
            seen.add(id_)
            id_ = successor.get(id_, "")
        return id_ if id_ in alive else ""

    ids = sorted({*owned["id"], *merged} - alive)
    rows = [(id_, replacement(id_), id_ in merged) for id_ in ids]
    return pl.DataFrame(rows, schema=RETIRED, orient="row")
