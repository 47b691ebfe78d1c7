"""The terms of all loaded ontologies, numbered end to end."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged
from ontolink.io.cache import map_arrays, save_arrays, stamp
from ontolink.ontology.hierarchy import Hierarchy, hierarchy
from ontolink.ontology.model import RETIRED, TERMS, Ontology

NO_CONTEXT = -1


class Scope(NamedTuple):
    """A set of terms that holds everything below each of them."""

    label: str
    """An ontology's name or a term's id."""
    members: Array


Scopes = tuple[Scope, Scope, Scope | None]
"""Subjects, objects and contexts."""


class Vocabulary:
    """Memory-mapped from a folder that `Vocabulary.write` filled."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.folder, self.stamp = folder, stamp(folder)
        self.fingerprint = fingerprint
        """The key of these ontologies, which number the terms, and then of their recognition."""
        extents = json.loads((folder / "extents.json").read_text())
        self.extents = {name: range(*ends) for name, ends in extents.items()}
        """The numbers of each ontology's terms."""
        self.terms = pl.read_ipc(folder / "terms.arrow")
        """`id`, `name` and `ontology`, by number."""
        arrays = map_arrays(folder)
        self.hierarchy = Hierarchy(
            *(Ragged(arrays[f"{f}.starts"], arrays[f"{f}.values"]) for f in Hierarchy._fields)
        )

    @staticmethod
    def write(folder: Path, ontologies: Sequence[Ontology]) -> None:
        extents, size = {}, 0
        terms = [TERMS.to_frame().select("id", "name", ontology="id")]
        edges = [pl.DataFrame(schema={"child": pl.Int32, "parent": pl.Int32})]
        labels = [pl.DataFrame(schema={"term": pl.UInt32, "text": pl.String, "scope": pl.String})]
        for ontology in ontologies:
            terms.append(ontology.terms.select("id", "name", ontology=pl.lit(ontology.name)))
            edges.append(ontology.numbered_edges().select(pl.all() + size))
            text = pl.col("text").str.to_lowercase()
            labels.append(ontology.labels().select(pl.col("term") + size, text, "scope"))
            extents[ontology.name] = size, size + len(ontology)
            size += len(ontology)
        (folder / "extents.json").write_text(json.dumps(extents))
        retired = [RETIRED.to_frame(), *(ontology.retired for ontology in ontologies)]
        for name, parts in ("terms", terms), ("labels", labels), ("retired", retired):
            pl.concat(parts, rechunk=True).write_ipc(folder / f"{name}.arrow")
        closed = hierarchy(size, *(end.to_numpy() for end in pl.concat(edges)))
        for name, rows in closed._asdict().items():
            save_arrays(folder, {f"{name}.starts": rows.starts, f"{name}.values": rows.values})

    def __len__(self) -> int:
        return self.terms.height

    @cached_property
    def labels(self) -> pl.DataFrame:
        """`term`, `scope` and the lower-case `text` of every name and synonym."""
        return pl.read_ipc(self.folder / "labels.arrow")

    @cached_property
    def ontology_numbers(self) -> Array:
        """For each term, the position of its ontology in `extents`."""
        sizes = [len(extent) for extent in self.extents.values()]
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    @cached_property
    def retired(self) -> pl.DataFrame:
        return pl.read_ipc(self.folder / "retired.arrow")

    def id(self, term: int) -> str:
        return "" if term == NO_CONTEXT else str(self.terms["id"][int(term)])

    def ids(self, terms: Array) -> list[str]:
        return self.terms["id"].gather(terms).to_list()

    def ontology(self, term: int) -> str:
        return str(self.terms["ontology"][int(term)])

    def describe(self, term: int) -> str:
        if term == NO_CONTEXT:
            return "the whole corpus"
        return f"{self.terms['name'][int(term)]} ({self.id(term)})"

    def numbers(self, ids: pl.Series) -> pl.Series:
        """The number of each id, or null where it is not a live term."""
        known = self.terms.select("id").with_row_index("term").cast({"term": pl.Int32})
        known = known.filter(pl.col("id").is_in(ids.unique().implode()))
        return ids.to_frame("id").join(known, on="id", how="left", maintain_order="left")["term"]

    def named(self, rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
        """Turn columns of term numbers into ids, each followed by its name."""
        selected: list[pl.Series] = []
        for column in rows:
            if column.name not in columns:
                selected.append(column)
                continue
            terms = self.terms.select(pl.col("id", "name").gather(column.replace(NO_CONTEXT, None)))
            selected.append(terms["id"].fill_null("").alias(column.name))
            selected.append(terms["name"].fill_null("").alias(f"{column.name}_name"))
        return pl.DataFrame(selected)

    def named_lists(self, rows: pl.DataFrame, column: str) -> pl.DataFrame:
        """Turn a column of lists of term numbers into their ids, and add their names."""
        used = rows[column].explode().drop_nulls().unique()
        return rows.with_columns(
            pl.col(column)
            .list.eval(
                pl.element().replace_strict(used, labels.gather(used), return_dtype=pl.String)
            )
            .alias(name)
            for name, labels in (
                (column, self.terms["id"]),
                (f"{column}_names", self.terms["name"]),
            )
        )

    def whole(self, *names: str) -> Scope:
        extents = [self.extents[name] for name in names]
        members = [np.arange(each.start, each.stop, dtype=np.int32) for each in extents]
        return Scope(",".join(names), np.concatenate(members))

    def below(self, term: int) -> Scope:
        return Scope(self.id(term), self.hierarchy.descendants.row(term))

    def owners(self, scope: Scope) -> list[str]:
        """The ontologies that a scope draws on. Its members are in order."""
        return [
            name
            for name, extent in self.extents.items()
            if np.diff(np.searchsorted(scope.members, [extent.start, extent.stop]))[0]
        ]
