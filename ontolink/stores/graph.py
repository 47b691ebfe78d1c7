"""What a graph store holds, and the contract that both kinds keep."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from ontolink.links.run import Run
from ontolink.links.schema import LINK_KEY, LINKS
from ontolink.ontology.model import Ontology

LINK_COUNTS = pl.Schema({"context": pl.String, "run": pl.String, "links": pl.Int64})
LINK_RUNS = pl.Schema({**LINK_KEY, "run": pl.String()})
GROWTH = pl.Schema({"term": pl.String, "probability": pl.Float64})
SPECIFIC = math.log(2)
"""What the whole interval of a specific link's specificity is above."""


class Loaded(NamedTuple):
    """A stored ontology. While `loading`, the rest describes the last whole release, if any."""

    name: str
    version: str
    digest: str
    terms: int
    loading: bool = False


class LinkQuery(NamedTuple):
    """Links with an end among `terms`, an end among `partners`, and a context, a kind and a
    relation among those given; `None` is any. A link with no stored kind is dependent, and one with
    no stored relation is associated."""

    terms: Sequence[str] | None = None
    contexts: Sequence[str] | None = None
    specific: bool = False
    limit: int | None = None
    partners: Sequence[str] | None = None
    kinds: Sequence[str] | None = None
    relations: Sequence[str] | None = None


class GraphStore(ABC):
    location: str
    format: int

    @abstractmethod
    def ontologies(self) -> list[Loaded]:
        """In order of name."""

    @abstractmethod
    def read_ontology(self, name: str) -> Ontology: ...

    @abstractmethod
    def write_ontology(self, ontology: Ontology) -> None:
        """Add or replace it. Links stay, unless one of their three terms is gone."""

    @abstractmethod
    def remove_ontology(self, name: str) -> None:
        """Remove it, and the links that use its terms."""

    @abstractmethod
    def write_growth(self, name: str, rows: pl.DataFrame) -> None:
        """Replace an ontology's forecast with rows of `term` and `probability`."""

    @abstractmethod
    def read_growth(self, name: str) -> pl.DataFrame: ...

    @abstractmethod
    def runs(self) -> list[Run]:
        """In order of id."""

    @abstractmethod
    def write_run(self, run: Run) -> None: ...

    @abstractmethod
    def remove_run(self, id: str) -> None: ...

    @abstractmethod
    def links(self, query: LinkQuery, columns: pl.Schema = LINKS) -> pl.DataFrame:
        """In `LINK_ORDER`."""

    @abstractmethod
    def link_counts(self) -> pl.DataFrame:
        """The number of `links` for each `context` and `run`."""

    @abstractmethod
    def link_keys(self, contexts: Sequence[str]) -> pl.DataFrame:
        """`LINK_KEY` and `run`, for every link in these contexts."""

    @abstractmethod
    def swap_links(self, old: pl.DataFrame, new: pl.DataFrame) -> None:
        """In one transaction, delete the links with `old` keys and add the `new` rows."""

    @abstractmethod
    def cypher(
        self, query: str, parameters: Mapping[str, Any], write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        """Column names and rows. Nodes and edges come as their properties."""

    def close(self) -> None:  # noqa: B027
        """Only a server has a connection that outlives its transaction."""


def edge_type(relation: str) -> str:
    """`part_of` is stored as `PART_OF`. Other characters are replaced, so it is safe in Cypher."""
    return re.sub(r"\W", "_", relation, flags=re.ASCII).upper()
