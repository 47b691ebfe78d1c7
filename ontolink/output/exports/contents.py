"""What every writer is given."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO
from uuid import NAMESPACE_URL, uuid5

import polars as pl
from xopen import xopen

from ontolink.io.atomic import drafted
from ontolink.ontology.vocabulary import Vocabulary


class Contents:
    def __init__(
        self, batches: Iterable[pl.DataFrame], vocabulary: Vocabulary, provenance: Mapping[str, Any]
    ) -> None:
        """There must be at least one batch, even if it is empty."""
        self.vocabulary, self._batches, self._provenance = vocabulary, batches, provenance
        self.size = 0
        self._seen: dict[str, set[str]] = {
            c: set() for c in ("subject", "object", "context", "run")
        }

    def links(self) -> Iterator[pl.DataFrame]:
        """Read this first, and once: the other methods describe the links that it has given."""
        for rows in self._batches:
            self.size += rows.height
            for column, seen in self._seen.items():
                seen.update(rows[column].unique())
            yield rows

    def terms(self, *roles: str) -> pl.DataFrame:
        """The `id`, `name` and `ontology` of the terms that had one of these roles."""
        ids = [id for role in roles for id in self._seen[role]]
        return self.vocabulary.terms.filter(pl.col("id").is_in(ids))

    def provenance(self) -> dict[str, Any]:
        runs = [run for run in self._provenance["runs"] if run["id"] in self._seen["run"]]
        return {**self._provenance, "links": self.size, "runs": runs}

    def provenance_json(self) -> str:
        return json.dumps(self.provenance(), indent=2) + "\n"


def link_ids(rows: pl.DataFrame) -> pl.Series:
    """A pair has the same id in a context in every export, whichever way round it was aligned."""
    ends = "subject", "object"
    key = pl.concat_str(pl.min_horizontal(ends), pl.max_horizontal(ends), "context", separator=" ")
    keys = rows.select(key).to_series()
    return pl.Series("id", [uuid5(NAMESPACE_URL, f"urn:ontolink:{k}").urn for k in keys], pl.String)


@contextmanager
def text_file(path: Path) -> Iterator[TextIO]:
    """Whole or not at all, and compressed if the name asks for that."""
    with (
        drafted(path) as draft,
        xopen(draft, "wt", encoding="utf-8", newline="", threads=0) as stream,
    ):
        yield stream


def write_lines(rows: pl.DataFrame, parts: Iterable[pl.Expr], stream: TextIO) -> None:
    """One line for each row, made of those parts that are not null."""
    if rows.height:
        line = pl.concat_str(*parts, pl.lit("\n"), ignore_nulls=True)
        stream.writelines(rows.select(line).to_series())
