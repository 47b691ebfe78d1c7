"""Links as a network to draw: its terms, with their places, clusters and colours."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.io.figures import PALETTE
from ontolink.links.schema import CHARACTERISTIC
from ontolink.options import Colouring
from ontolink.output.clusters import clusters_of
from ontolink.output.layout import layout

SCREEN, PAPER = 1.8, 1.0
"""Their widths, over their heights."""
_GREY = "#A5ABB6"
USUAL_COLOURS = {
    "GO": "#0072B2",
    "HP": "#E69F00",
    "DOID": "#D55E00",
    "MONDO": "#A63D40",
    "UBERON": "#009E73",
    "CL": "#56B4E9",
    "CHEBI": "#CC79A7",
    "MP": "#F0E442",
    "PR": "#6A51A3",
    "SO": "#A6D854",
    "NCBITAXON": "#8C6D31",
    "EFO": "#FB9A99",
    "NCBIGENE": "#17706E",
    "HGNC": "#17706E",
    "MESH": "#CAB2D6",
}
"""Neo4j Browser's style has the same."""

_SIGN = pl.col("relation").replace_strict(
    {"increases": 1, "causes": 1, "decreases": -1, "treats": -1}, default=0
)
_AVOIDED = (pl.col("direction") == "negative") & ~CHARACTERISTIC


class Group(NamedTuple):
    """An entry of the legend."""

    name: str
    colour: str


class Drawing(NamedTuple):
    title: str
    caption: str
    terms: pl.DataFrame
    """`id`, `name`, `degree`, `x`, `y`, and the term's group under each colouring."""
    links: pl.DataFrame
    """Best first, with `source` and `target` as rows of `terms`, the number of their `pair`, the
    `sign` of their relation, and whether the pair is `avoided`, with too few documents."""
    legends: dict[Colouring, list[Group]]


def network(
    links: pl.DataFrame, known: pl.DataFrame, title: str, caption: str, aspect: float
) -> Drawing:
    """`known` has the `id`, `name` and `ontology` of at least the linked terms."""
    ids = pl.concat([links["subject"], links["object"]])
    terms = known.filter(pl.col("id").is_in(ids.implode())).sort("id")
    links = links.with_columns(
        source=terms["id"].search_sorted(links["subject"]),
        target=terms["id"].search_sorted(links["object"]),
    )
    ends, pair = np.unique(_ends(links), axis=1, return_inverse=True)
    degree, clusters = np.bincount(ends.ravel()), clusters_of(ends)
    places = layout(ends, clusters, aspect)
    ontologies = terms["ontology"].unique().sort()
    terms = terms.with_columns(
        degree=degree,
        x=places.real,
        y=places.imag,
        ontology=ontologies.search_sorted(terms["ontology"]),
        cluster=np.minimum(clusters, len(PALETTE)),
    )
    legends: dict[Colouring, list[Group]] = {
        "ontology": _by_ontology(ontologies.to_list()),
        "cluster": _by_cluster(terms),
    }
    return Drawing(
        title,
        caption,
        terms,
        links.with_columns(pair=pair.ravel(), sign=_SIGN, avoided=_AVOIDED),
        legends,
    )


def places_of(links: pl.DataFrame) -> tuple[Array, Array]:
    """The terms of some of a network's links, and their places when these are drawn alone."""
    terms, ends = np.unique(np.unique(_ends(links), axis=1), return_inverse=True)
    return terms, layout(ends.reshape(2, -1), clusters_of(ends.reshape(2, -1)), SCREEN)


def _ends(links: pl.DataFrame) -> Array:
    return np.sort(links.select("source", "target").to_numpy().T.astype(np.int64), axis=0)


def _by_ontology(names: Sequence[str]) -> list[Group]:
    """An ontology has its usual colour, or else one that is left."""
    labels = [name.upper() for name in names]
    left = chain((c for c in PALETTE if c not in map(USUAL_COLOURS.get, labels)), repeat(_GREY))
    return [Group(label, USUAL_COLOURS.get(label) or next(left)) for label in labels]


def _by_cluster(terms: pl.DataFrame) -> list[Group]:
    """A cluster is named for its best-connected term. The smallest share one entry."""
    hubs = terms.sort("cluster", -pl.col("degree"), "id").unique(
        "cluster", keep="first", maintain_order=True
    )
    named = [Group(*each) for each in zip(hubs["name"], PALETTE, strict=False)]
    return named + [Group("smaller clusters", _GREY)] * (hubs.height > len(named))
