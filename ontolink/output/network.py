"""Links as a network to draw: its terms, with their places, clusters and colours."""

import re
from collections.abc import Sequence
from importlib.resources import files
from itertools import chain, repeat
from typing import Literal, NamedTuple

import networkx as nx
import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.output.layout import layout

Colouring = Literal["ontology", "cluster"]
SCREEN, PAPER = 1.8, 1.0
"""Their widths, over their heights."""
_GREY = "#A5ABB6"
_PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"),
    *("#6A51A3", "#8C6D31", "#8DBF3C", "#A63D40"),
)


class Group(NamedTuple):
    """An entry of the legend."""

    name: str
    colour: str


class Network(NamedTuple):
    title: str
    caption: str
    terms: pl.DataFrame
    """`id`, `name`, `degree`, `x`, `y`, and the term's group under each colouring."""
    links: pl.DataFrame
    """Best first, with `source` and `target` as rows of `terms`, and the number of their `pair`."""
    legends: dict[Colouring, list[Group]]


def network(
    links: pl.DataFrame, known: pl.DataFrame, title: str, caption: str, aspect: float
) -> Network:
    """`known` has the `id`, `name` and `ontology` of at least the linked terms."""
    ids = pl.concat([links["subject"], links["object"]])
    terms = known.filter(pl.col("id").is_in(ids.implode())).sort("id")
    links = links.with_columns(
        source=terms["id"].search_sorted(links["subject"]),
        target=terms["id"].search_sorted(links["object"]),
    )
    ends, pair = np.unique(_ends(links), axis=1, return_inverse=True)
    degree, clusters = np.bincount(ends.ravel()), _clusters(ends)
    places = layout(ends, clusters, aspect)
    ontologies = terms["ontology"].unique().sort()
    terms = terms.with_columns(
        degree=degree,
        x=places.real,
        y=places.imag,
        ontology=ontologies.search_sorted(terms["ontology"]),
        cluster=np.minimum(clusters, len(_PALETTE)),
    )
    legends: dict[Colouring, list[Group]] = {
        "ontology": _by_ontology(ontologies.to_list()),
        "cluster": _by_cluster(terms),
    }
    return Network(title, caption, terms, links.with_columns(pair=pair.ravel()), legends)


def places_of(links: pl.DataFrame) -> tuple[Array, Array]:
    """The terms of some of a network's links, and their places when these are drawn alone."""
    terms, ends = np.unique(np.unique(_ends(links), axis=1), return_inverse=True)
    return terms, layout(ends.reshape(2, -1), _clusters(ends.reshape(2, -1)), SCREEN)


def _ends(links: pl.DataFrame) -> Array:
    return np.sort(links.select("source", "target").to_numpy().T.astype(np.int64), axis=0)


def _clusters(ends: Array) -> Array:
    """Each term's Louvain community, numbered from the largest."""
    communities = nx.community.louvain_communities(nx.Graph(ends.T.tolist()), seed=0)
    clusters = np.zeros(ends.max() + 1, int)
    for number, members in enumerate(sorted(communities, key=lambda each: (-len(each), min(each)))):
        clusters[list(members)] = number
    return clusters


def _by_ontology(names: Sequence[str]) -> list[Group]:
    """An ontology has the colour that it has in Neo4j Browser, or else one that is left."""
    style = (files("ontolink.servers") / "static" / "style.grass").read_text()
    usual = dict(re.findall(r"node\.(\w+) \{\s+color: (#\w+)", style))
    labels = [name.upper() for name in names]
    left = chain((c for c in _PALETTE if c not in map(usual.get, labels)), repeat(_GREY))
    return [Group(label, usual.get(label) or next(left)) for label in labels]


def _by_cluster(terms: pl.DataFrame) -> list[Group]:
    """A cluster is named for its best-connected term. The smallest share one entry."""
    hubs = terms.sort("cluster", -pl.col("degree"), "id").unique(
        "cluster", keep="first", maintain_order=True
    )
    named = [Group(*each) for each in zip(hubs["name"], _PALETTE, strict=False)]
    return named + [Group("smaller clusters", _GREY)] * (hubs.height > len(named))
