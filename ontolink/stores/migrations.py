"""Bringing stores from format 1 to format 2.

Each step is one transaction or can be repeated, and a store says that it is in format 2 only when
all of its steps are done. So the next command finishes a migration that was killed.
"""

import base64
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec.json import decode, encode

from ontolink.compute.progress import progress
from ontolink.corpus.document import Document
from ontolink.corpus.identity.records import held, keys_of
from ontolink.corpus.identity.versions import Entry, Version
from ontolink.errors import StoreError
from ontolink.io.cache import cached, digest
from ontolink.links.schema import LINKS
from ontolink.notes import log
from ontolink.ontology.model import REFERENCES
from ontolink.snapshot.state import Row
from ontolink.stores import identity
from ontolink.stores.connections import Connections
from ontolink.stores.documents import DocumentIndex, checksum, new_batch
from ontolink.stores.graph import GraphStore
from ontolink.stores.locks import lock
from ontolink.stores.sqlite import GRAPH, INDEX, Database
from ontolink.stores.sqlite_graph import SqliteGraph, parquet
from ontolink.stores.sqlite_index import FORGET, SqliteIndex
from ontolink.stores.stores import Stores, fingerprint, ontologies_key

_RECOGNIZER = "61b97c46d4e6"
"""What format 1 called version 1 of recognition."""
_VERSIONS = {"recognition": 1, "selection": 1, "ranking": 1}
_WAS_CURRENT = "current in format 1"
_BATCH = 20_000


def migrate(stores: Stores) -> Path:
    """Returns the folder that has the migrated embedded stores."""
    if not stores.writable:
        return _migrated_copy(stores)
    with (
        lock(stores.path, "format"),
        closing(stores.open_graph(stores.path)) as graph,
        closing(stores.open_index(stores.path)) as index,
        progress("Migrating the stores"),
    ):
        key, phrases = ontologies_key(graph.ontologies()), stores.phrases()
        old, new = digest(key, _RECOGNIZER, phrases.digest), fingerprint(key, 1, phrases)
        if index.format == 1:
            log.info("Migrating the workspace to format 2, once only.")
            # Checksums change, so the runs that match the old ones are marked while they can be.
            if graph.format == 1:
                _restate_runs(graph, digest(*_old_state(index), old), _WAS_CURRENT)
            steps = _embedded_index if isinstance(index, SqliteIndex) else _elasticsearch
            steps(index, lambda annotation: new if annotation == old else annotation)
        if graph.format == 1:
            _restate_runs(graph, _WAS_CURRENT, index.state().key(new))
            (_embedded_graph if isinstance(graph, SqliteGraph) else _neo4j)(graph)
    for old_cache in stores.cache.glob("*-1"):
        shutil.rmtree(old_cache, ignore_errors=True)
    return stores.path


def _migrated_copy(stores: Stores) -> Path:
    if stores.connections != Connections():
        raise StoreError(
            "the servers hold this workspace in format 1. Run `ontolink status` once where its "
            "folder can be written, which migrates them"
        )

    def fill(folder: Path) -> None:
        for name in GRAPH, INDEX:
            with (
                Database(stores.path / name, "", writable=False).reading() as source,
                closing(sqlite3.connect(folder / name)) as target,
            ):
                source.backup(target)
        for phrases in stores.path.glob("phrases.tsv"):
            shutil.copyfile(phrases, folder / phrases.name)
        identity.write_id(folder, stores.id)
        migrate(Stores(folder, Connections()))

    files = sorted([*stores.path.glob("*.sqlite"), *stores.path.glob("*.sqlite-wal")])
    key = digest([(s.st_size, s.st_mtime_ns) for s in map(Path.stat, files) if s.st_size])
    return cached(stores.cache / "migrated", key, fill)


def _restate_runs(graph: GraphStore, before: str, after: str) -> None:
    for run in graph.runs():
        state = after if run.state == before else run.state
        graph.write_run(msgspec.structs.replace(run, state=state, versions=_VERSIONS))


def _old_state(index: DocumentIndex) -> tuple[list[tuple[str, int]], int]:
    """How many documents each fingerprint has, and the sum of their checksums."""
    if isinstance(index, SqliteIndex):
        rows = index.database.read("SELECT * FROM state WHERE documents > 0")
    else:
        from ontolink.stores.elasticsearch_index import ElasticsearchIndex

        assert isinstance(index, ElasticsearchIndex)
        rows = [(name, *batch) for name, batch in index.state("fingerprint").batches.items()]
    return sorted(row[:2] for row in rows), sum(row[2] for row in rows)


def _converted(fields: dict[str, Any], origins: list[str]) -> tuple[Entry, bytes]:
    """The one text stands for all of its origins. Returns the document's JSON too."""
    document = msgspec.convert(fields | {"full_text": fields["source"] == "pmc"}, Document)
    keys = keys_of((held(origin, document) for origin in origins), document.id)
    return Entry(document, tuple(map(Version, origins)), keys), encode(document)


def _embedded_index(index: DocumentIndex, renamed: Callable[[str], str]) -> None:
    assert isinstance(index, SqliteIndex)
    with index.database.writing() as connection:
        connection.create_function("renamed", 1, renamed)
        connection.execute("ALTER TABLE texts RENAME COLUMN origins TO versions")
        last = 0
        page = "SELECT number, document, versions FROM texts WHERE number > ? ORDER BY 1 LIMIT ?"
        while rows := connection.execute(page, [last, _BATCH]).fetchall():
            for last, fields, origins in rows:
                entry, content = _converted(decode(fields), decode(origins))
                connection.execute(
                    "UPDATE texts SET versions = ?, keys = ?, document = ? WHERE number = ?",
                    [encode(entry.versions).decode(), encode(entry.keys).decode(), content, last],
                )
        connection.create_function("checksum", 1, checksum)
        for statement in (
            "DROP TRIGGER forget",
            "DROP TABLE state",
            "ALTER TABLE documents RENAME COLUMN fingerprint TO batch",
            f"""UPDATE documents SET batch = renamed(batch) || '/' || (number / {_BATCH}),
                checksum = (SELECT checksum(document) FROM texts WHERE number = documents.number)
            """,
            "DELETE FROM keys",
            "INSERT INTO keys SELECT value, number FROM texts, json_each(texts.keys)",
            "CREATE TABLE batches (batch PRIMARY KEY, documents, checksum, first, last)",
            """INSERT INTO batches SELECT batch, count(*), sum(checksum), min(number), max(number)
                FROM documents GROUP BY batch""",
            FORGET,
            "PRAGMA user_version = 2",
        ):
            connection.execute(statement)


def _elasticsearch(index: DocumentIndex, renamed: Callable[[str], str]) -> None:
    from ontolink.stores.elasticsearch_index import MAPPING, ElasticsearchIndex

    assert isinstance(index, ElasticsearchIndex)
    client = index.client
    client.put_mapping(MAPPING | {"_meta": {"format": 2, "migrating_from": 1}})
    client.refresh()
    for hits in client.scan({"query": {"exists": {"field": "fingerprint"}}}):
        name, actions = new_batch(""), []
        for source in (hit["_source"] for hit in hits):
            source["batch"] = renamed(source.pop("fingerprint")) + name
            entry, content = _converted(source["document"], source["origins"])
            source |= msgspec.structs.asdict(entry) | {"checksum": checksum(content)}
            row = Row(*msgspec.msgpack.decode(base64.b64decode(source["packed"])))
            row = row._replace(batch=source["batch"], checksum=source["checksum"])
            source["packed"] = msgspec.msgpack.encode(row)
            actions.append(b"%s\n%s" % (encode({"index": {"_id": row.id}}), encode(source)))
        client.bulk(actions)
    client.refresh()
    client.put_mapping({"_meta": {"format": 2}})


def _embedded_graph(graph: GraphStore) -> None:
    assert isinstance(graph, SqliteGraph)
    with graph.database.writing() as connection:
        for column in "kind", "refers BLOB":
            connection.execute(f"ALTER TABLE ontologies ADD COLUMN {column}")
        none = parquet(REFERENCES.to_frame())
        connection.execute("UPDATE ontologies SET kind = '', refers = ?", [none])
        present = {name for _, name, *_ in connection.execute("PRAGMA table_info(links)")}
        for column in (name for name in LINKS if name not in present):
            connection.execute(f"ALTER TABLE links ADD COLUMN {column}")
        connection.execute("UPDATE links SET kind = 'dependent'")
        connection.execute("PRAGMA user_version = 2")


def _neo4j(graph: GraphStore) -> None:
    for query in (
        "MATCH (w:OntolinkWorkspace), (:Term {workspace: w.id})-[l:LINKED_TO]->(:Term) "
        "WHERE l.run IS NOT NULL CALL { WITH l SET l.kind = 'dependent' } "
        f"IN TRANSACTIONS OF {_BATCH} ROWS",
        "MATCH (w:OntolinkWorkspace) SET w.format = 2",
    ):
        graph.cypher(query, {}, write=True)
