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
from ontolink.ontology.categories import CATEGORY_OF_CLASS, classes
from ontolink.ontology.hierarchy import Hierarchy, hierarchy
from ontolink.ontology.mappings import CLOSE, EXACT, UNLIKE, XREF, mapped_terms
from ontolink.ontology.model import RETIRED, TERMS, Ontology
from ontolink.ontology.prefixes import key
from ontolink.ontology.twins import concepts

NO_CONTEXT = -1
CONTENTS = 4
"""Raise it when `Vocabulary.write` gives other files, categories or twins."""
OWN_ID, RETIRED_ID, EXACTLY, LOOSELY = range(4)
"""How an id stands for a term, the surest way first."""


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
        self.classes = arrays["classes"]
        """Each term's position in `categories.CLASSES`."""
        self.concepts = arrays["concepts"]
        """For each term, the lowest number among its twins, or its own."""

    @staticmethod
    def write(folder: Path, ontologies: Sequence[Ontology]) -> None:
        extents, size = {}, 0
        terms = [TERMS.to_frame().select("id", "name", ontology="id")]
        edges = [pl.DataFrame(schema={"child": pl.Int32, "parent": pl.Int32})]
        texts = dict.fromkeys(["text", "scope", "kind"], pl.String)
        labels = [pl.DataFrame(schema={"term": pl.Int32, **texts})]
        kinds = [np.zeros(0, np.int8)]
        for ontology in filter(len, ontologies):  # A set of mappings has no terms.
            terms.append(ontology.terms.select("id", "name", ontology=pl.lit(ontology.name)))
            edges.append(ontology.numbered_edges().select(pl.all() + size))
            term = pl.col("term").cast(pl.Int32) + size
            labels.append(ontology.labels().with_columns(term))
            kinds.append(classes(ontology))
            extents[ontology.name] = size, size + len(ontology)
            size += len(ontology)
        (folder / "extents.json").write_text(json.dumps(extents))
        table, names, types = pl.concat(terms), pl.concat(labels), np.concatenate(kinds)
        retired = pl.concat([RETIRED.to_frame(), *(ontology.retired for ontology in ontologies)])
        own = table.select("id", key=key(pl.col("id")), term=pl.int_range(size, dtype=pl.Int32))
        mappings = mapped_terms(own.drop("id"), ontologies)
        owner = pl.col("ontology").rle_id()
        facts = table.select("name", owner=owner, category=CATEGORY_OF_CLASS[types])
        save_arrays(folder, {"classes": types, "concepts": concepts(facts, names, mappings)})
        tables = {
            "terms": table,
            "labels": names.with_columns(pl.col("text").str.to_lowercase(), written="text"),
            "retired": retired,
            "keys": _keys(own, retired, mappings),
        }
        for name, content in tables.items():
            content.rechunk().write_ipc(folder / f"{name}.arrow")
        closed = hierarchy(size, *(end.to_numpy() for end in pl.concat(edges)))
        for name, rows in closed._asdict().items():
            save_arrays(folder, {f"{name}.starts": rows.starts, f"{name}.values": rows.values})

    def __len__(self) -> int:
        return self.terms.height

    @cached_property
    def labels(self) -> pl.DataFrame:
        """Every name and synonym: `term`, lower-case `text`, `scope`, `kind`, and as `written`."""
        return pl.read_ipc(self.folder / "labels.arrow")

    @cached_property
    def categories(self) -> Array:
        """Each term's `Category`, as int8."""
        return np.asarray(CATEGORY_OF_CLASS[self.classes])

    @cached_property
    def ontology_numbers(self) -> Array:
        """For each term, the position of its ontology in `extents`."""
        sizes = [len(extent) for extent in self.extents.values()]
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    @cached_property
    def retired(self) -> pl.DataFrame:
        return pl.read_ipc(self.folder / "retired.arrow")

    @cached_property
    def keys(self) -> pl.DataFrame:
        """The `key` of every id that stands for a `term`, and `how` it does."""
        return pl.read_ipc(self.folder / "keys.arrow")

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

    def mapped(self, ids: pl.Series) -> pl.DataFrame:
        """The terms that ids stand for, however their prefixes are spelled: each `id` as it was
        given, a `term`, and `how`, such as `OWN_ID`. Of each ontology, only the surest are given.
        They may be several, as a plain cross-reference is often shared."""
        asked = ids.unique().to_frame("id").with_columns(key=key(pl.col("id")))
        found = asked.join(self.keys, on="key")
        found = found.with_columns(owner=self.ontology_numbers[found["term"].to_numpy()])
        surest = found.filter(pl.col("how") == pl.min("how").over("id", "owner"))
        return surest.select("id", "term", "how").unique().sort("id", "how", "term")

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

    def lineage(self, term: int) -> Array:
        """The term, and all above and below it."""
        return np.append(self.hierarchy.ancestors.row(term), self.hierarchy.descendants.row(term))

    def owners(self, scope: Scope) -> list[str]:
        """The ontologies that a scope draws on. Its members are in order."""
        return [
            name
            for name, extent in self.extents.items()
            if np.diff(np.searchsorted(scope.members, [extent.start, extent.stop]))[0]
        ]


def _keys(own: pl.DataFrame, retired: pl.DataFrame, mappings: pl.DataFrame) -> pl.DataFrame:
    former = retired.join(own, left_on="replacement", right_on="id").with_columns(
        key=key(pl.col("id"))
    )
    denied = mappings.filter(pl.col("relation").is_in(UNLIKE))
    mappings = mappings.join(denied, on=["term", "key"], how="anti")
    ways = {
        OWN_ID: own,
        RETIRED_ID: former,
        EXACTLY: mappings.filter(relation=EXACT),
        LOOSELY: mappings.filter(pl.col("relation").is_in([CLOSE, XREF])),
    }
    return pl.concat(
        rows.select("term", "key", how=pl.lit(how, pl.Int8)) for how, rows in ways.items()
    )
