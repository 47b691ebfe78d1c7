"""The graph in Neo4j. Every query names the workspace, so no other node is ever touched."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any

import msgspec
import polars as pl

from ontolink.errors import StoreError
from ontolink.links.run import Run
from ontolink.links.schema import LINK_ORDER, LINKS, best_first
from ontolink.ontology.model import EDGES, REFERENCES, RETIRED, TERMS, Ontology
from ontolink.stores.connections import Neo4jConnection
from ontolink.stores.graph import (
    GROWTH,
    LINK_COUNTS,
    LINK_RUNS,
    SPECIFIC,
    GraphStore,
    LinkQuery,
    Loaded,
    edge_type,
)
from ontolink.stores.identity import FORMAT, check_format
from ontolink.stores.neo4j_client import Client
from ontolink.stores.saved_queries import schema

_BATCH = 10_000
_ONTOLOGY = "(o:Ontology {name: $name, workspace: $workspace})"
_OWN_TERMS = "(t:Term {ontology: $name, workspace: $workspace})"
_LINK = "(a:Term)-[l:LINKED_TO]->(b:Term)"
# A link that a user drew between two terms has no run.
_OWN_LINK = "a.workspace = $workspace AND l.run IS NOT NULL"
_LISTED = {"retired": RETIRED, "references": REFERENCES}
"""Tables that an ontology's node keeps as one list for each column."""
_PROPERTIES = [name for name in LINKS if name not in ("subject", "object")]
_VALUES = {"subject": "a.id", "object": "b.id"} | {name: f"l.{name}" for name in _PROPERTIES}
_TESTS = {
    "partners": "(a.id IN $partners OR b.id IN $partners)",
    "contexts": "l.context IN $contexts",
    "kinds": "coalesce(l.kind, 'dependent') IN $kinds",
    "relations": "coalesce(l.relation, 'associated') IN $relations",
}


def owner_of(connection: Neo4jConnection) -> str | None:
    with closing(Client(connection)) as client:
        found = _owner(client)
    return found[0] if found else None


def _owner(client: Client) -> tuple[str, int] | None:
    """The id and format of the workspace that the database belongs to."""
    rows = client.read("MATCH (w:OntolinkWorkspace) RETURN w.id, w.format")
    return (rows[0][0], rows[0][1]) if rows else None


class Neo4jGraph(GraphStore):
    def __init__(self, id: str, connection: Neo4jConnection) -> None:
        self._id, self._client, self.location = id, Client(connection), connection.uri
        self.format = FORMAT
        try:
            self._claimed = self._check(_owner(self._client))
        except StoreError:
            self.close()
            raise

    def ontologies(self) -> list[Loaded]:
        rows = self._read(
            "MATCH (o:Ontology {workspace: $workspace}) "
            "RETURN o.name, o.version, o.digest, o.terms, o.loading ORDER BY o.name"
        )
        return [Loaded(*row) for row in rows]

    def read_ontology(self, name: str) -> Ontology:
        [(record,)] = self._read(f"MATCH {_ONTOLOGY} RETURN properties(o)", name=name)
        terms = self._frame(f"MATCH {_OWN_TERMS}", [f"t.{c}" for c in TERMS], TERMS, name=name)
        edges = self._frame(
            f"MATCH {_OWN_TERMS}-[e {{workspace: $workspace}}]->(p:Term)",
            ["t.id", "e.relation", "p.id"],
            EDGES,
            name=name,
        )
        retired, references = (
            pl.DataFrame({c: record.get(f"{table}_{c}", []) for c in columns}, columns)
            for table, columns in _LISTED.items()
        )
        version, date, kind = (record.get(fact, "") for fact in ("version", "date", "kind"))
        terms, edges = terms.sort("id"), edges.sort(*EDGES)
        return Ontology(name, version, terms, edges, retired, date, {}, references, kind)

    def write_ontology(self, ontology: Ontology) -> None:
        """In many transactions, as one could not hold a large ontology. It is marked as
        `loading` until the last, and writing it again finishes the work."""
        name = ontology.name
        self._empty(name, ontology.terms["id"])
        assignments = ", ".join(f"t.{c} = row[{at}]" for at, c in enumerate(TERMS))
        for rows in _batches(ontology.terms):
            self._write(
                f"UNWIND $rows AS row MERGE {_term('t', 'row[0]')} "
                f"SET t:`{edge_type(name)}`, t.ontology = $name, {assignments}",
                rows=rows,
                name=name,
            )
        for (relation,), edges in ontology.edges.group_by("relation"):
            for rows in _batches(edges):
                [(written,)] = self._write(
                    f"UNWIND $rows AS row {_seek('a', 'row[0]')} {_seek('b', 'row[2]')} "
                    f"CREATE (a)-[:`{edge_type(relation)}` "
                    "{relation: row[1], workspace: $workspace}]->(b) RETURN count(*)",
                    rows=rows,
                )
                self._expect(written, len(rows), "edges")
        record = {f"{t}_{c.name}": c.to_list() for t in _LISTED for c in getattr(ontology, t)}
        record |= Loaded(name, ontology.version, ontology.digest, len(ontology))._asdict()
        record |= {"date": ontology.date, "kind": ontology.kind}
        self._write(f"MATCH {_ONTOLOGY} SET o += $record", name=name, record=record)

    def remove_ontology(self, name: str) -> None:
        self._empty(name, pl.Series([], dtype=pl.String))
        self._write(f"MATCH {_ONTOLOGY} DETACH DELETE o", name=name)

    def write_growth(self, name: str, rows: pl.DataFrame) -> None:
        common = {"name": name, "workspace": self._id}
        with self._client.transaction(write=True) as transaction:
            transaction.run(f"MATCH {_OWN_TERMS} REMOVE t.growth_probability", common)
            transaction.run(
                f"UNWIND $rows AS row {_seek('t', 'row[0]')} SET t.growth_probability = row[1]",
                common,
                rows=rows.select(*GROWTH).rows(),
            )

    def read_growth(self, name: str) -> pl.DataFrame:
        match = f"MATCH {_OWN_TERMS} WHERE t.growth_probability IS NOT NULL"
        return self._frame(match, ["t.id", "t.growth_probability"], GROWTH, name=name)

    def runs(self) -> list[Run]:
        query = "MATCH (r:OntolinkRun {workspace: $workspace}) RETURN r.record ORDER BY r.id"
        return [msgspec.json.decode(record, type=Run) for (record,) in self._read(query)]

    def write_run(self, run: Run) -> None:
        self._write(
            "MERGE (r:OntolinkRun {id: $id, workspace: $workspace}) SET r.record = $record",
            id=run.id,
            record=msgspec.json.encode(run).decode(),
        )

    def remove_run(self, id: str) -> None:
        self._write("MATCH (r:OntolinkRun {id: $id, workspace: $workspace}) DELETE r", id=id)

    def links(self, query: LinkQuery, columns: pl.Schema = LINKS) -> pl.DataFrame:
        match = f"MATCH {_LINK}"
        if query.terms is not None:
            match = (
                f"UNWIND $terms AS id {_seek('t', 'id')} MATCH (t)-[l:LINKED_TO]-() "
                "WITH DISTINCT l WITH l, startNode(l) AS a, endNode(l) AS b"
            )
        match += f" WHERE {_OWN_LINK}"
        match += " AND l.relevance IS NOT NULL" if query.contexts is None else ""
        match += "".join(f" AND {_TESTS[n]}" for n in _TESTS if getattr(query, n) is not None)
        match += f" AND l.specificity_low > {SPECIFIC}" if query.specific else ""
        if query.limit:
            order = ", ".join(_VALUES[c] + " DESC" * down for c, down in LINK_ORDER.items())
            match += f" WITH a, l, b ORDER BY {order} LIMIT $limit"
        values = [_VALUES[name] for name in columns]
        return best_first(self._frame(match, values, columns, **query._asdict()))

    def link_counts(self) -> pl.DataFrame:
        match = (
            f"MATCH {_LINK} WHERE {_OWN_LINK} "
            "WITH l.context AS context, l.run AS run, count(*) AS links"
        )
        return self._frame(match, LINK_COUNTS.names(), LINK_COUNTS)

    def link_keys(self, contexts: Sequence[str]) -> pl.DataFrame:
        match = f"MATCH {_LINK} WHERE l.context IN $contexts AND {_OWN_LINK}"
        return self._frame(match, [_VALUES[c] for c in LINK_RUNS], LINK_RUNS, contexts=contexts)

    def swap_links(self, old: pl.DataFrame, new: pl.DataFrame) -> None:
        pairs = old.group_by("context").agg(pl.concat_str("subject", "object", separator=" "))
        names = [name for name in _PROPERTIES if name in new.columns]
        properties = ", ".join(f"{name}: row[{at}]" for at, name in enumerate(names, 2))
        with self._client.transaction(write=True) as transaction:
            for context, keys in pairs.iter_rows():
                transaction.run(
                    f"MATCH {_LINK} WHERE l.context = $context AND {_OWN_LINK} "
                    "AND $keys[a.id + ' ' + b.id] DELETE l",
                    workspace=self._id,
                    context=context,
                    keys=dict.fromkeys(keys, True),
                )
            for rows in _batches(new.select("subject", "object", *names)):
                result = transaction.run(
                    f"UNWIND $rows AS row {_seek('a', 'row[0]')} {_seek('b', 'row[1]')} "
                    f"CREATE (a)-[:LINKED_TO {{{properties}}}]->(b)",
                    workspace=self._id,
                    rows=rows,
                )
                self._expect(result.consume().counters.relationships_created, len(rows), "links")

    def cypher(
        self, query: str, parameters: Mapping[str, Any], write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        return self._client.cypher(query, parameters, write)

    def close(self) -> None:
        self._client.close()

    def _empty(self, name: str, staying: pl.Series) -> None:
        """Mark an ontology as loading, and remove its hierarchy and the terms not `staying`."""
        self._write(
            f"MERGE {_ONTOLOGY} ON CREATE SET o.version = '', o.digest = '', o.terms = 0 "
            "SET o.loading = true",
            name=name,
        )
        stored = self._frame(f"MATCH {_OWN_TERMS}", ["t.id"], pl.Schema({"id": str}), name=name)
        each = "UNWIND $rows AS row"
        for rows in _batches(stored):
            self._write(
                f"{each} {_seek('t', 'row[0]')} "
                "MATCH (t)-[e {workspace: $workspace}]->() DELETE e",
                rows=rows,
            )
        for rows in _batches(stored.filter(~pl.col("id").is_in(staying.implode())), 500):
            self._write(
                f"{each} MATCH {_LINK} WHERE l.context = row[0] AND {_OWN_LINK} DELETE l", rows=rows
            )
            self._write(f"{each} {_seek('t', 'row[0]')} DETACH DELETE t", rows=rows)

    def _check(self, found: tuple[str, int] | None) -> bool:
        if found is None:
            return False
        if found[0] != self._id:
            raise StoreError(
                f"the Neo4j database at {self.location} belongs to workspace {found[0]}, and this "
                f"is {self._id}. Use another database, or share that one with `ontolink attach`"
            )
        self.format = check_format(found[1], f"the Neo4j database at {self.location}")
        return True

    def _read(self, query: str, **parameters: Any) -> list[list[Any]]:
        return self._client.read(query, workspace=self._id, **parameters)

    def _write(self, query: str, **parameters: Any) -> list[list[Any]]:
        if not self._claimed:
            for statement in [*schema(), "CALL db.awaitIndexes()"]:
                self._client.write(statement)
            self._client.write(
                "MERGE (w:OntolinkWorkspace {single: true}) "
                "ON CREATE SET w.id = $id, w.format = $format",
                id=self._id,
                format=FORMAT,
            )
            self._claimed = self._check(_owner(self._client))
        return self._client.write(query, workspace=self._id, **parameters)

    def _frame(
        self, match: str, values: Sequence[str], schema: pl.Schema, **parameters: Any
    ) -> pl.DataFrame:
        rows = self._read(f"{match} RETURN {', '.join(values)}", **parameters)
        columns = list(zip(*rows, strict=True)) or [() for _ in schema]
        return pl.DataFrame(columns, schema, orient="col")

    def _expect(self, written: int, sent: int, what: str) -> None:
        if written != sent:
            raise StoreError(
                f"Neo4j at {self.location} took {written:,} of {sent:,} {what}, as some terms are "
                "missing from it; load their ontologies again with --replace"
            )


def _term(variable: str, id: str) -> str:
    return f"({variable}:Term {{id: {id}, workspace: $workspace}})"


def _seek(variable: str, id: str) -> str:
    """Without the hint, a plan made while the database was nearly empty scans it for each row."""
    return f"MATCH {_term(variable, id)} USING INDEX SEEK {variable}:Term(id, workspace)"


def _batches(table: pl.DataFrame, size: int = 0) -> Iterator[list[tuple[Any, ...]]]:
    return (part.rows() for part in table.iter_slices(size or _BATCH))
