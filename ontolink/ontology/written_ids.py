"""The terms that other annotators' identifiers stand for."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import polars as pl

from ontolink.ontology.vocabulary import LOOSELY, Vocabulary

_SEPARATOR = re.compile(r"[|,;+]")
_SPECIES = re.compile(r"\(Tax:\d+\)", re.I)  # GNormPlus writes 672(Tax:9606).
_MESH = re.compile(r"[CD]\d{6}(\d{3})?")
_NUMBERED = {
    "NCBIGene": re.compile(r"gene|protein", re.I),
    "NCBITaxon": re.compile(r"species|organism|taxon", re.I),
    "OMIM": re.compile(r"disease", re.I),
}
"""What a bare number is, by its mention's type."""


class Written(NamedTuple):
    """A mention as its file has it."""

    id: str
    type: str
    words: str


def full_ids(id: str, type: str) -> list[str]:
    """Each part of an identifier, with the prefix that PubTator leaves out."""
    prefix = next((name for name, types in _NUMBERED.items() if types.search(type)), "")
    ids = []
    for written in _SEPARATOR.split(_SPECIES.sub("", id)):
        if _MESH.fullmatch(part := written.strip().lstrip("*")):
            ids.append(f"MESH:{part}")
        elif part not in ("", "-", "-1", "None"):
            ids.append(f"{prefix}:{part}" if prefix and part.isdigit() else part)
    return ids


def terms_for(mentions: Collection[Written], vocabulary: Vocabulary) -> dict[Written, list[int]]:
    """For each part of a mention's identifier, its term in each ontology that has one."""
    parts = {key: full_ids(*key) for key in {mention[:2] for mention in mentions}}
    asked = pl.Series([id for ids in parts.values() for id in ids], dtype=pl.String)
    found = vocabulary.mapped(asked)
    found = found.with_columns(owner=vocabulary.ontology_numbers[found["term"].to_numpy()])
    sure: dict[str, list[int]] = defaultdict(list)
    rivals: dict[str, list[list[int]]] = defaultdict(list)
    for id, _, how, terms in found.group_by("id", "owner", "how").agg("term").iter_rows():
        if how == LOOSELY and len(terms) > 1:
            rivals[id].append(terms)
        else:
            sure[id] += terms
    contested = [term for groups in rivals.values() for terms in groups for term in terms]
    labels = vocabulary.labels.filter(pl.col("term").is_in(contested))
    names = set(labels.select("term", "text").iter_rows())

    def chosen(terms: list[int], words: str) -> list[int]:
        """Of terms that share a cross-reference, the one named, or the one above the others."""
        terms = [term for term in terms if (term, words.lower()) in names] or terms
        above = [set(vocabulary.hierarchy.ancestors.row(term).tolist()) for term in terms]
        return list(set(terms).intersection(*above))

    result = {}
    for mention in mentions:
        ids = parts[mention[:2]]
        settled = (t for id in ids for terms in rivals[id] for t in chosen(terms, mention.words))
        result[mention] = sorted({*settled, *(term for id in ids for term in sure[id])})
    return result
