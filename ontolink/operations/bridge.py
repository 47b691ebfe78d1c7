"""Pairs that no document has, but that share linked terms."""

from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from ontolink.align.ranking.features import in_one_name
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, group
from ontolink.errors import OntolinkError
from ontolink.links.schema import ENDS
from ontolink.notes import log
from ontolink.ontology.categories import Category
from ontolink.ontology.vocabulary import Scope, Vocabulary
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.usable_links import count_tables, usable_links
from ontolink.options import LIMIT, Filters
from ontolink.snapshot.snapshot import Snapshot
from ontolink.statistics.tables import CELLS, describe

if TYPE_CHECKING:
    from ontolink.analysis.bridges import Network

_FIRST_CANDIDATES = 1000
_DRUGS = Category.CHEMICAL, Category.CHEMICAL_ROLE
_CONDITIONS = Category.DISEASE, Category.PHENOTYPE


def bridge(
    reader: Reader,
    term: str | None = None,
    context: str | None = None,
    *,
    to: str | None = None,
    limit: int | None = LIMIT,
) -> pl.DataFrame:
    """Pairs that share no document but share linked terms, best first, with those terms. A
    chemical and a disease are a pair only if the signs of their links suggest a treatment."""
    from ontolink.analysis.bridges import Network

    if limit and limit < 0:
        raise OntolinkError("--limit must be 0, for all pairs, or more")
    snapshot, vocabulary, names = reader.snapshot, reader.vocabulary, reader.names
    reader.counting(Filters())
    start = names.end(term) if term else None
    scope = names.scope(to, "object") if to else None
    stored, concepts = usable_links(reader, context)[0], vocabulary.concepts
    shown = _stand_ins(vocabulary, stored, start, scope)
    links = stored.filter(pl.col("relation") != "no_effect")
    links = links.with_columns(**{end: shown[concepts[links[end].to_numpy()]] for end in ENDS[:2]})
    sorts = (np.isin(vocabulary.categories, sort) for sort in (_DRUGS, _CONDITIONS))
    network = Network(links, _parents(vocabulary, shown), *sorts)
    pairs, checked = _best(snapshot, network, start, scope and scope.members, limit or 0)
    first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
    triples = np.column_stack(
        [network.terms[first], network.terms[second], network.contexts[first]]
    )
    via = network.paths(first, second).group_by("pair", maintain_order=True).agg("via")["via"]
    drugs, conditions = network.drugs, network.conditions
    acting = drugs[first] & conditions[second], drugs[second] & conditions[first]
    actor = pl.Series([None, "subject", "object"])[np.select(acting, [1, 2])]
    rows = pl.DataFrame(dict(zip(ENDS, triples.T, strict=True))).with_columns(
        pairs["bridge_score"],
        *describe(count_tables(snapshot, triples)).select(*CELLS, "expected", "score"),
        paths=via.list.len(),
        via=via,
    )
    relation = pl.Series(["associated", "treats"])[actor.is_not_null().cast(int)]
    rows = vocabulary.named_lists(vocabulary.named(rows, *ENDS), "via")
    advice = _alignments_needed(reader, start, scope)
    if stored.height and rows.is_empty():
        log.warning("No bridges. %s", advice or _why_none(vocabulary, links, start, to, checked))
    elif stored.height and advice:
        log.info("%s", advice)
    return rows.with_columns(relation=relation, actor=actor)


def _best(
    snapshot: Snapshot, network: "Network", start: int | None, to: Array | None, limit: int
) -> tuple[pl.DataFrame, int]:
    """Most of the work is in checking a pair, so only as many are checked as the limit needs."""
    parts, checked, most = [], 0, max(limit, _FIRST_CANDIDATES) if limit else 1 << 62
    while True:
        pairs = network.candidates(start, to, most).slice(checked)
        checked += pairs.height
        pairs = pairs.filter(network.apart(pairs["first"].to_numpy(), pairs["second"].to_numpy()))
        one, other = (network.terms[pairs[end].to_numpy()] for end in ("first", "second"))
        shared = snapshot.count_apart_from_lists(np.column_stack([one, other]), Filters())
        parts.append(pairs.filter((shared == 0) & ~in_one_name(snapshot.vocabulary, one, other)))
        if checked < most or sum(map(len, parts)) >= limit:
            return pl.concat(parts).head(limit or checked), checked
        most *= 4


def _stand_ins(
    vocabulary: Vocabulary, links: pl.DataFrame, start: int | None, to: Scope | None
) -> Array:
    """For each concept, the twin that is its node: one that was asked for, or else a linked one."""
    shown = np.arange(len(vocabulary), dtype=np.int32)
    linked = [links[end].to_numpy() for end in ("object", "subject")]
    for terms in *linked, to.members if to else [], [] if start is None else [start]:
        shown[vocabulary.concepts[terms]] = terms
    return shown


def _parents(vocabulary: Vocabulary, shown: Array) -> Ragged:
    """A node has the parents of all its twins."""
    parents = vocabulary.hierarchy.parents
    child, parent = (
        shown[vocabulary.concepts[each]] for each in (parents.owners(), parents.values)
    )
    order = np.argsort(child, kind="stable")
    return group(child[order], parent[order], len(vocabulary))


def _alignments_needed(reader: Reader, start: int | None, to: Scope | None) -> str:
    """Nothing, if the stored runs have a way of two steps between the ontologies asked for."""
    vocabulary = reader.vocabulary
    aligned: dict[str, set[str]] = {name: set() for name in vocabulary.extents}
    for run in reader.stores.graph.runs():
        for one, other in product(run.roles["subject"], run.roles["object"]):
            aligned[one].add(other)
            aligned[other].add(one)
    firsts, lasts = list(aligned), vocabulary.owners(to) if to else list(aligned)
    if start is not None:
        twins = np.flatnonzero(vocabulary.concepts == vocabulary.concepts[start])
        firsts = list(dict.fromkeys(map(vocabulary.ontology, [start, *twins])))
    alike = bool(to) and start is not None  # Both ends were asked for, so they may be of one kind.
    ends = [(a, c) for a, c in product(firsts, lasts) if a != c or alike]
    ways = [
        (
            [f"`ontolink align {end} {via}`" for end in {a: 0, c: 0} if via not in aligned[end]],
            a,
            via,
            c,
        )
        for (a, c), via in product(ends, aligned)
        if via not in (a, c) or via in aligned[a] & aligned[c]
    ]
    if not ways:
        return ""
    missing, first, via, last = min(ways, key=lambda way: (len(way[0]), -len(aligned[way[2]])))
    if not missing:
        return ""
    return (
        f"A bridge from {first} to {last} needs links from both to a third ontology. "
        f"To go through {via}, run {' and '.join(missing)}."
    )


def _why_none(
    vocabulary: Vocabulary, links: pl.DataFrame, term: int | None, to: str | None, checked: int
) -> str:
    if term is not None and term not in links["subject"] and term not in links["object"]:
        return f"{vocabulary.describe(term)} has none of the {links.height:,} links here."
    if checked:
        return (
            f"All {checked:,} pairs that share a linked term share a document too, are linked "
            "already through a near relative, or are mere neighbours."
        )
    ends = ("" if term is None else f" from {vocabulary.describe(term)}") + f" to {to}" * bool(to)
    return (
        f"The {links.height:,} links here form no path of two steps{ends}. Between a chemical and "
        "a disease, only one whose signs suggest a treatment counts."
    )
