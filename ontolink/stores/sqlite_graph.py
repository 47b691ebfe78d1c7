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
from ontolink.links.schema import LINK_KEY, LINK_ORDER, LINKS
from ontolink.ontology.model import Ontology
from ontolink.stores.graph import GROWTH, LINK_COUNTS, LINK_RUNS, GraphStore, LinkQuery, Loaded, Run
from ontolink.stores.identity import FORMAT, check_format
from ontolink.stores.sqlite import Database

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS ontologies (
    name TEXT PRIMARY KEY, version, digest, size, date, terms BLOB, edges BLOB, retired BLOB);
CREATE TABLE IF NOT EXISTS growth (
    ontology, term, probability, PRIMARY KEY (ontology, term)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, record TEXT);
CREATE TABLE IF NOT EXISTS links ({", ".join(LINKS)});
CREATE UNIQUE INDEX IF NOT EXISTS links_by_context ON links (context, subject, object);
CREATE INDEX IF NOT EXISTS links_by_run ON links (context, run);
CREATE INDEX IF NOT EXISTS links_by_subject ON links (subject);
CREATE INDEX IF NOT EXISTS links_by_object ON links (object);
CREATE INDEX IF NOT EXISTS links_by_relevance ON links (relevance);
CREATE TABLE IF NOT EXISTS revision (token);
INSERT INTO revision SELECT '' WHERE NOT EXISTS (SELECT * FROM revision)
"""
_REVISE = "UPDATE revision SET token = hex(randomblob(8))"
_AMONG = "IN (SELECT value FROM json_each(:{}))"
_ROWS = 100_000


class SqliteGraph(GraphStore):
    def __init__(self, workspace: Path) -> None:
        self._database = Database(workspace / "graph.sqlite", _SCHEMA, FORMAT)
        self._cache = workspace / "cache" / "cypher"
        self.location = str(self._database.path)
        check_format(self._database.format, self.location)

    def ontologies(self) -> list[Loaded]:
        rows = self._read("SELECT name, version, digest, size FROM ontologies ORDER BY name")
        return [Loaded(*row) for row in rows]

    def read_ontology(self, name: str) -> Ontology:
        [(version, date, *tables)] = self._read(
            "SELECT version, date, terms, edges, retired FROM ontologies WHERE name = ?", [name]
        )
        terms, edges, retired = map(pl.read_parquet, tables)
        return Ontology(name, version, terms, edges, retired, date)

    def write_ontology(self, ontology: Ontology) -> None:
        facts = ontology.name, ontology.version, ontology.digest, len(ontology), ontology.date
        tables = map(_parquet, [ontology.terms, ontology.edges, ontology.retired])
        with self._database.writing() as connection:
            _remove(connection, ontology.name, set(ontology.terms["id"]))
            connection.execute("INSERT INTO ontologies VALUES (?,?,?,?,?,?,?,?)", [*facts, *tables])

    def remove_ontology(self, name: str) -> None:
        with self._database.writing() as connection:
            _remove(connection, name, set())

    def write_growth(self, name: str, rows: pl.DataFrame) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM growth WHERE ontology = ?", [name])
            values = rows.select(pl.lit(name), *GROWTH).iter_rows()
            connection.executemany("INSERT INTO growth VALUES (?, ?, ?)", values)
            connection.execute(_REVISE)

    def read_growth(self, name: str) -> pl.DataFrame:
        return self._frame(
            "SELECT term, probability FROM growth WHERE ontology = ?", [name], GROWTH
        )

    def runs(self) -> list[Run]:
        rows = self._read("SELECT record FROM runs ORDER BY id")
        return [msgspec.json.decode(record, type=Run) for (record,) in rows]

    def write_run(self, run: Run) -> None:
        with self._database.writing() as connection:
            record = msgspec.json.encode(run).decode()
            connection.execute("REPLACE INTO runs VALUES (?, ?)", [run.id, record])

    def remove_run(self, id: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", [id])

    def links(self, query: LinkQuery) -> pl.DataFrame:
        conditions = ["specificity_low > 0" if query.specific else "true"]
        if query.terms is not None:
            conditions.append("(subject {0} OR object {0})".format(_AMONG.format("terms")))
        if query.contexts is not None:
            conditions.append("context " + _AMONG.format("contexts"))
        order = ", ".join(name + " DESC" * descends for name, descends in LINK_ORDER.items())
        rows = self._frame(
            f"SELECT * FROM links WHERE {' AND '.join(conditions)} ORDER BY {order} LIMIT :limit",
            {
                "terms": json.dumps(query.terms),
                "contexts": json.dumps(query.contexts),
                "limit": query.limit or -1,
            },
            pl.Schema({**LINKS, "evidence": pl.String()}),
        )
        return rows.with_columns(pl.col("evidence").str.json_decode(LINKS["evidence"]))

    def link_counts(self) -> pl.DataFrame:
        query = "SELECT context, run, count(*) FROM links GROUP BY context, run"
        return self._frame(query, [], LINK_COUNTS)

    def link_keys(self, contexts: Sequence[str]) -> pl.DataFrame:
        query = f"SELECT {', '.join(LINK_RUNS)} FROM links WHERE context {_AMONG.format('ids')}"
        return self._frame(query, {"ids": json.dumps(contexts)}, LINK_RUNS)

    def swap_links(self, old: pl.DataFrame, new: pl.DataFrame) -> None:
        as_json = pl.struct(_="evidence").struct.json_encode().str.slice(5).str.head(-1)
        with self._database.writing() as connection:
            connection.executemany(
                "DELETE FROM links WHERE subject = ? AND object = ? AND context = ?",
                old.select(*LINK_KEY).iter_rows(),
            )
            connection.executemany(
                f"INSERT INTO links VALUES ({', '.join('?' * len(LINKS))})",
                new.select(*LINKS).with_columns(evidence=as_json).iter_rows(),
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
        [(revision,)] = self._read("SELECT token FROM revision")
        return answer(self, self._cache, revision, query, parameters)

    def close(self) -> None:
        """No connection outlives its transaction."""

    def _read(self, query: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._database.reading() as connection:
            return connection.execute(query, parameters).fetchall()

    def _frame(self, query: str, parameters: Any, schema: pl.Schema) -> pl.DataFrame:
        parts = [schema.to_frame()]
        with self._database.reading() as connection:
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


def _parquet(table: pl.DataFrame) -> bytes:
    content = io.BytesIO()
    table.write_parquet(content)
    return content.getvalue()
