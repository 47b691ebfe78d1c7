"""The embedded graph store. An ontology is read whole, so its tables are kept as Parquet."""

import io
import json
import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from ontolink.errors import StoreError
from ontolink.links.run import Run
from ontolink.links.schema import LINK_KEY, LINK_ORDER, LINKS
from ontolink.ontology.model import Ontology
from ontolink.stores.graph import (
    GROWTH,
    LINK_COUNTS,
    LINK_RUNS,
    SPECIFIC,
    GraphStore,
    LinkQuery,
    Loaded,
)
from ontolink.stores.sqlite import GRAPH, Database

_SCHEMA = f"""
CREATE TABLE ontologies (
    name TEXT PRIMARY KEY, version, digest, size, date, terms BLOB, edges BLOB, retired BLOB,
    kind, refers BLOB);
CREATE TABLE growth (
    ontology, term, probability, PRIMARY KEY (ontology, term)) WITHOUT ROWID;
CREATE TABLE runs (id TEXT PRIMARY KEY, record TEXT);
CREATE TABLE links ({", ".join(LINKS)});
CREATE UNIQUE INDEX links_by_context ON links (context, subject, object);
CREATE INDEX links_by_run ON links (context, run);
CREATE INDEX links_by_subject ON links (subject);
CREATE INDEX links_by_object ON links (object);
CREATE INDEX links_by_relevance ON links (relevance);
CREATE TABLE revision (token);
INSERT INTO revision VALUES ('')
"""
_REVISE = "UPDATE revision SET token = hex(randomblob(8))"
_AMONG = "IN (SELECT value FROM json_each(:{}))"
_TESTS = {
    "terms": "(subject {0} OR object {0})",
    # The plus keeps SQLite from looking up each term of a whole ontology in an index.
    "partners": "(+subject {0} OR +object {0})",
    "contexts": "context {0}",
    "kinds": "coalesce(kind, 'dependent') {0}",
    "relations": "coalesce(relation, 'associated') {0}",
}
_ROWS = 100_000


class SqliteGraph(GraphStore):
    def __init__(self, folder: Path, cache: Path, writable: bool) -> None:
        self.database, self._cache = Database(folder / GRAPH, _SCHEMA, writable), cache / "cypher"
        self.location, self.format = str(self.database.path), self.database.format

    def ontologies(self) -> list[Loaded]:
        rows = self.database.read(
            "SELECT name, version, digest, size FROM ontologies ORDER BY name"
        )
        return [Loaded(*row) for row in rows]

    def read_ontology(self, name: str) -> Ontology:
        [(version, date, kind, *tables)] = self.database.read(
            "SELECT version, date, kind, terms, edges, retired, refers FROM ontologies "
            "WHERE name = ?",
            [name],
        )
        terms, edges, retired, references = map(pl.read_parquet, tables)
        return Ontology(name, version, terms, edges, retired, date, {}, references, kind)

    def write_ontology(self, ontology: Ontology) -> None:
        facts = ontology.name, ontology.version, ontology.digest, len(ontology), ontology.date
        tables = map(parquet, [ontology.terms, ontology.edges, ontology.retired])
        row = [*facts, *tables, ontology.kind, parquet(ontology.references)]
        with self.database.writing() as connection:
            _remove(connection, ontology.name, set(ontology.terms["id"]))
            connection.execute("INSERT INTO ontologies VALUES (?,?,?,?,?,?,?,?,?,?)", row)

    def remove_ontology(self, name: str) -> None:
        with self.database.writing() as connection:
            _remove(connection, name, set())

    def write_growth(self, name: str, rows: pl.DataFrame) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM growth WHERE ontology = ?", [name])
            values = rows.select(pl.lit(name), *GROWTH).iter_rows()
            connection.executemany("INSERT INTO growth VALUES (?, ?, ?)", values)
            connection.execute(_REVISE)

    def read_growth(self, name: str) -> pl.DataFrame:
        return self._frame(
            "SELECT term, probability FROM growth WHERE ontology = ?", [name], GROWTH
        )

    def runs(self) -> list[Run]:
        rows = self.database.read("SELECT record FROM runs ORDER BY id")
        return [msgspec.json.decode(record, type=Run) for (record,) in rows]

    def write_run(self, run: Run) -> None:
        with self.database.writing() as connection:
            record = msgspec.json.encode(run).decode()
            connection.execute("REPLACE INTO runs VALUES (?, ?)", [run.id, record])

    def remove_run(self, id: str) -> None:
        with self.database.writing() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", [id])

    def links(self, query: LinkQuery, columns: pl.Schema = LINKS) -> pl.DataFrame:
        among = {name: ids for name in _TESTS if (ids := getattr(query, name)) is not None}
        conditions = [f"specificity_low > {SPECIFIC}" if query.specific else "true"]
        conditions += [_TESTS[name].format(_AMONG.format(name)) for name in among]
        order = ", ".join(name + " DESC" * descends for name, descends in LINK_ORDER.items())
        lists = {name: kind for name, kind in columns.items() if kind == pl.List}
        rows = self._frame(
            f"SELECT {', '.join(columns)} FROM links WHERE {' AND '.join(conditions)} "
            f"ORDER BY {order} LIMIT :limit",
            {name: json.dumps(ids) for name, ids in among.items()} | {"limit": query.limit or -1},
            pl.Schema({**columns, **dict.fromkeys(lists, pl.String())}),
        )
        return rows.with_columns(pl.col(name).str.json_decode(lists[name]) for name in lists)

    def link_counts(self) -> pl.DataFrame:
        query = "SELECT context, run, count(*) FROM links GROUP BY context, run"
        return self._frame(query, [], LINK_COUNTS)

    def link_keys(self, contexts: Sequence[str]) -> pl.DataFrame:
        query = f"SELECT {', '.join(LINK_RUNS)} FROM links WHERE context {_AMONG.format('ids')}"
        return self._frame(query, {"ids": json.dumps(contexts)}, LINK_RUNS)

    def swap_links(self, old: pl.DataFrame, new: pl.DataFrame) -> None:
        new = new.select(name for name in LINKS if name in new.columns)
        as_json = (
            pl.struct(_=name).struct.json_encode().str.slice(5).str.head(-1).alias(name)
            for name, kind in new.schema.items()
            if kind == pl.List
        )
        with self.database.writing() as connection:
            connection.executemany(
                "DELETE FROM links WHERE subject = ? AND object = ? AND context = ?",
                old.select(*LINK_KEY).iter_rows(),
            )
            connection.executemany(
                f"INSERT INTO links({','.join(new.columns)}) VALUES({','.join('?' * new.width)})",
                new.with_columns(as_json).iter_rows(),
            )
            connection.execute(_REVISE)

    def cypher(
        self, query: str, parameters: Mapping[str, Any], write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        from ontolink.stores.embedded_cypher import answer

        if write:
            raise StoreError(
                "the embedded graph answers Cypher from a copy, so it cannot keep a change. "
                "`ontolink up --copy` moves the workspace to Neo4j, which can"
            )
        [(revision,)] = self.database.read("SELECT token FROM revision")
        return answer(self, self._cache, revision, query, parameters)

    def _frame(self, query: str, parameters: Any, schema: pl.Schema) -> pl.DataFrame:
        parts = [schema.to_frame()]
        with self.database.reading() as connection:
            cursor = connection.execute(query, parameters)
            while rows := cursor.fetchmany(_ROWS):
                parts.append(pl.DataFrame(list(zip(*rows, strict=True)), schema, orient="col"))
        return pl.concat(parts)


def _remove(connection: sqlite3.Connection, name: str, staying: set[str]) -> None:
    """Remove an ontology, and what refers to those of its terms that are not `staying`."""
    for (terms,) in connection.execute("SELECT terms FROM ontologies WHERE name = ?", [name]):
        gone = {
            "ids": json.dumps(list(set(pl.read_parquet(terms, columns=["id"])["id"]) - staying))
        }
        for table, column in ("growth", "term"), *(("links", end) for end in LINK_KEY):
            connection.execute(f"DELETE FROM {table} WHERE {column} {_AMONG.format('ids')}", gone)
    connection.execute("DELETE FROM ontologies WHERE name = ?", [name])
    connection.execute(_REVISE)


def parquet(table: pl.DataFrame) -> bytes:
    content = io.BytesIO()
    table.write_parquet(content)
    return content.getvalue()
