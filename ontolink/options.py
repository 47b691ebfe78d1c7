"""The options that commands share, each with its default, its help and how it is read.

A field here is at once a keyword of the `Workspace` methods that take its class, a flag of their
commands, and a part of a run's record. A run from before a field existed has its default.
"""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from ontolink.errors import OntolinkError

WORKSPACE = ".ontolink"
TOP = 10
"""How many objects `related` gives for each term."""
LIMIT = 20
"""How many rows a ranked list shows."""
MATCHES = 25
MAX_GENES = 500
RELATIONS = ("is_a", "part_of")
Colouring = Literal["ontology", "cluster"]
Kind = Literal["any", "dependent", "characteristic"]
Relation = Literal["any", "increases", "decreases", "causes", "treats", "no_effect", "associated"]
Paths = str | Path | Iterable[str | Path]
_YEARS = re.compile(r"(\d{4})?\s*(-|–|:|\.\.)?\s*(\d{4})?")
_LAST_YEAR = 9999


def workspace_path(given: str | Path | None) -> Path:
    return Path(given or os.environ.get("ONTOLINK_WORKSPACE") or WORKSPACE)


def flat(given: Iterable[Paths]) -> list[str | Path]:
    return [path for each in given for path in ([each] if isinstance(each, str | Path) else each)]


def option(default: Any, help: str, read: Callable[[Any], Any] | None = None, **more: Any) -> Any:
    """`read` checks a value and gives it its one form. `more` may name the `flag`, its `metavar`,
    the type that it is `typed` as, its `least` value, and the `column` that a filter looks at."""
    return field(default=default, metadata={"help": help, "read": read, **more})


@dataclass(kw_only=True)
class Options:
    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            choices = get_args(each.type) if get_origin(each.type) is Literal else [value]
            if value not in choices:
                raise OntolinkError(f'the {each.name} is {" or ".join(choices)}, not "{value}"')
            if each.metadata["read"]:
                setattr(self, each.name, each.metadata["read"](value))


def _years(years: str | int | tuple[int, int] | None) -> tuple[int, int] | None:
    if years is None:
        return None
    text = "{:0>4}-{}".format(*years) if isinstance(years, tuple | list) else str(years).strip()
    match = _YEARS.fullmatch(text)
    if match and (match[1] or match[3]) and (match[2] or not match[3]):
        first, last = int(match[1] or 1), int(match[3] or (_LAST_YEAR if match[2] else match[1]))
        if first <= last:
            return first, last
    raise OntolinkError(f'"{text}" is not a range of years, such as 2010-2020, 2015- or 1999')


def _names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    return tuple(sorted({given} if isinstance(given, str) else set(given or ())))


def _mapping(given: Mapping[str, str] | None) -> dict[str, str]:
    return dict(given or {})


@dataclass(kw_only=True)
class Filters(Options):
    """Which documents count. One with no year is outside any range of years."""

    years: tuple[int, int] | None = option(
        None,
        "Only these years: 2010-2020, 2015- or 1999.",
        _years,
        metavar="RANGE",
        typed=str,
        column="year",
    )
    sources: tuple[str, ...] = option(
        (),
        "Only this source's documents. Can be repeated.",
        _names,
        flag="source",
        metavar="NAME",
        typed=list[str],
        column="source",
    )

    def conditions(self) -> dict[str, Any]:
        """For each column that is restricted, its least and greatest number or its texts."""
        given = ((each.metadata.get("column"), getattr(self, each.name)) for each in fields(self))
        return {column: value for column, value in given if column and value}


class Thresholds(NamedTuple):
    """A tuple, so that kernels can take it."""

    min_documents: int
    min_score: float


@dataclass(kw_only=True)
class Significance(Filters):
    """What a pair needs to be a link."""

    min_score: float = option(20.0, "A link scores over this.", float)
    min_documents: int = option(3, "A link has at least this many documents.", int, least=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_documents < 1 or math.isnan(self.min_score):
            raise OntolinkError("--min-documents must be at least 1, and --min-score a number")

    @property
    def thresholds(self) -> Thresholds:
        return Thresholds(self.min_documents, self.min_score)


@dataclass(kw_only=True)
class AlignOptions(Significance):
    """All that decides a run's links, beside its scope and its data."""

    all: bool = option(False, "Apply only --min-score and --min-documents.")
    kind: Kind = option("any", "Only links that pass this test; dependent is the paper's.")
    method: Literal["exhaustive", "paper"] = option("exhaustive", "How triples are searched.")
    prune: float = option(0.0, "The paper's search skips what lies below a lower score.", float)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.prune and self.method != "paper":
            raise OntolinkError(
                "--prune goes with --method paper; the default search is exhaustive"
            )
        if self.kind == "characteristic" and (self.all or self.method == "paper"):
            raise OntolinkError("--all and --method paper apply only the paper's dependent test")


@dataclass(kw_only=True)
class LinkFilters(Options):
    """Which stored links are wanted, beside their term and their context."""

    below: bool = option(False, "Also the links of terms below TERM.")
    specific: bool = option(False, "Only pairs clearly twice as frequent in their context.")
    to: str | None = option(None, "Only links to this ontology or branch.", metavar="ONTOLOGY")
    kind: Kind = option("any", "Only links that passed this test.")
    relation: Relation = option("any", "Only this sign; causes is increases, treats is decreases.")


@dataclass(kw_only=True)
class ReadOptions(Options):
    """How files become documents."""

    keywords: bool = option(False, "Also annotate MeSH headings and authors' keywords.")
    given: bool = option(False, "Use the mentions that PubTator and BioC files mark.")
    columns: dict[str, str] = option(
        None,
        "The column that holds a field, as text=Summary.",
        _mapping,
        flag="column",
        metavar="FIELD=NAME",
        typed=dict,
    )


@dataclass(kw_only=True)
class IndexOptions(ReadOptions):
    keep_retracted: bool = option(False, "Keep retracted papers and errata.")
    source: str | None = option(None, "The source of all these documents.", metavar="NAME")
    sync: bool = option(False, "Remove the records that these files or queries no longer have.")


@dataclass(kw_only=True)
class GrowthOptions(Options):
    """What forecasts and backtests predict, and from what."""

    mode: Literal["direct", "indirect"] = option(
        "indirect", "Growth at the term itself (direct) or anywhere below it (indirect)."
    )
    extension: Literal["refinement", "enrichment", "extension"] = option(
        "refinement", "Gaining a new term (refinement), an existing one (enrichment), or either."
    )
    namespace: str | None = option(None, "Only terms of this namespace.", metavar="NAME")
    annotations: list[Path] | None = option(
        None, "A GAF file or a folder of them. May be repeated.", metavar="GAF"
    )
