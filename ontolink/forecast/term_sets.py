"""The paper's choices of which terms to forecast."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.forecast.releases import Release
from ontolink.ontology import read_ontology

_SPEC = re.compile(r"all|depth:\d{1,6}|(slim|slim-leaves|below-slim):.+")


@dataclass(frozen=True)
class TermSet:
    """`spec` is "all", "depth:N", or one of "slim:", "slim-leaves:" and "below-slim:" followed by
    the name of a subset or the path of a slim's file."""

    spec: str = "all"
    namespace: str | None = None

    def __post_init__(self) -> None:
        if not _SPEC.fullmatch(self.spec):
            raise OntolinkError(
                f"{self.spec!r} is not a term set; use all, depth:4, slim:NAME, slim-leaves:NAME "
                "or below-slim:NAME"
            )

    def __str__(self) -> str:
        return f"{self.spec} of {self.namespace}" if self.namespace else self.spec

    def members(self, release: Release, known: Sequence[Release]) -> Array:
        """Which terms of `release` are in the set. A subset is as the newest of `known` that
        has it lists it, because many editions leave subsets out."""
        kind, _, argument = self.spec.partition(":")
        chosen: Array = np.ones(len(release), bool)
        if kind == "depth":
            chosen = release.depth == int(argument)
        elif kind != "all":
            ids = self._file if self._file is not None else subset(argument, known)
            chosen = np.isin(np.arange(len(release)), release.resolve(ids))
            if kind != "slim":
                chosen &= release.branches @ chosen == 1
            if kind == "below-slim":
                chosen = release.children.T @ chosen > 0
        if self.namespace:
            namespaces = release.ontology.terms["namespace"]
            if self.namespace not in known[-1].ontology.terms["namespace"]:
                raise _unknown("namespace", self.namespace, namespaces)
            chosen &= (namespaces == self.namespace).to_numpy()
        return chosen

    @cached_property
    def _file(self) -> pl.Series | None:
        path = Path(self.spec.partition(":")[2])
        return read_ontology(path).terms["id"] if path.is_file() else None


class UnknownSubset(OntolinkError):
    """No release so far has the subset."""


def subset(name: str, known: Sequence[Release]) -> pl.Series:
    for release in reversed(known):
        if len(ids := release.ontology.terms.filter(pl.col("subsets").list.contains(name))["id"]):
            return ids
    names = pl.concat(release.ontology.terms["subsets"].explode() for release in known)
    raise UnknownSubset(*_unknown("file or subset", name, names).args)


def _unknown(kind: str, name: str, names: pl.Series) -> OntolinkError:
    there = ", ".join(sorted({*names.drop_nulls()} - {""})[:30]) or "none"
    return OntolinkError(f"there is no {kind} {name!r}; the releases have: {there}")
