"""The embedded document index. It counts from its own snapshot."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ontolink.compute.workers import batches as in_batches
from ontolink.corpus.document import Document
from ontolink.corpus.identity.versions import Entry, Version
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.snapshot.state import Batch, Row, State
from ontolink.stores.documents import Annotated, DocumentIndex, new_batch
from ontolink.stores.sqlite import INDEX, Database

_ORIGINS = "json_extract(value, '$.origin')"
FORGET = f"""
CREATE TRIGGER forget AFTER DELETE ON documents BEGIN
    UPDATE batches SET documents = documents - 1, checksum = checksum - old.checksum
        WHERE batch = old.batch;
    DELETE FROM keys WHERE number = old.number AND key IN
        (SELECT value FROM texts, json_each(texts.keys) WHERE number = old.number);
    DELETE FROM origins WHERE number = old.number AND origin IN
        (SELECT {_ORIGINS} FROM texts, json_each(texts.versions) WHERE number = old.number);
    DELETE FROM texts WHERE number = old.number;
END
"""
# Texts are apart from mentions, so that a bulk read does not page through them. A batch's
# documents have numbers from its `first` to its `last`, and a withdrawn one has no batch.
_SCHEMA = f"""
CREATE TABLE documents (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, year, length, source, batch, checksum,
    mentions BLOB);
CREATE INDEX documents_by_source ON documents (source);
CREATE TABLE texts (number INTEGER PRIMARY KEY, versions, keys, document);
CREATE TABLE keys (key, number, PRIMARY KEY (key, number)) WITHOUT ROWID;
CREATE TABLE origins (origin, number, PRIMARY KEY (origin, number)) WITHOUT ROWID;
CREATE TABLE batches (batch PRIMARY KEY, documents, checksum, first, last);
{FORGET}
"""
_GIVEN = "(SELECT value FROM json_each(:given))"
_DELETE = f"DELETE FROM documents WHERE id IN {_GIVEN}"
_IN_BATCHES = (
    "batches AS b CROSS JOIN documents AS d ON number BETWEEN first AND last AND d.batch = b.batch "
    f"WHERE b.batch IN {_GIVEN}"
)
_ROWS = 5000
_document = msgspec.json.Decoder(Document).decode
_versions = msgspec.json.Decoder(tuple[Version, ...]).decode
_keys = msgspec.json.Decoder(tuple[str, ...]).decode


class SqliteIndex(DocumentIndex):
    def __init__(self, folder: Path, cache: Path, writable: bool) -> None:
        super().__init__(cache)
        self.database = Database(folder / INDEX, _SCHEMA, writable)
        self.location, self.format = str(self.database.path), self.database.format

    def state(self) -> State:
        rows = self._read("SELECT batch, documents, checksum FROM batches WHERE documents")
        return State({name: Batch(*summary) for name, *summary in rows})

    def write(
        self, parts: Iterable[Annotated], removed: Sequence[str], vocabulary: Vocabulary
    ) -> None:
        batch = new_batch(vocabulary.fingerprint)
        with self.database.writing() as connection:
            [(before,)] = connection.execute("SELECT coalesce(max(number), 0) FROM documents")
            connection.execute(_DELETE, {"given": _json(removed)})
            number, counted, checksum = before, 0, 0
            for part in parts:
                ids = [entry.document.id for entry in part.entries]
                connection.execute(_DELETE, {"given": _json(ids)})
                documents, texts = [], []
                for entry, content, row in part.rows(batch):
                    number += 1
                    texts.append((number, _json(entry.versions), _json(entry.keys), content))
                    if entry.withdrawn:
                        documents.append((number, row.id, *[None] * (len(row) - 1)))
                    else:
                        documents.append((number, *row))
                        counted, checksum = counted + 1, checksum + row.checksum
                connection.executemany("INSERT INTO documents VALUES (?,?,?,?,?,?,?,?)", documents)
                connection.executemany("INSERT INTO texts VALUES (?, ?, ?, ?)", texts)
            for table, value, column in (
                ("keys", "value", "keys"),
                ("origins", _ORIGINS, "versions"),
            ):
                connection.execute(
                    f"INSERT OR IGNORE INTO {table} SELECT {value}, number "
                    f"FROM texts, json_each(texts.{column}) WHERE number > ? ORDER BY 1",
                    [before],
                )
            summary = batch, counted, checksum, before + 1, number
            connection.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?)", summary)
            connection.execute("DELETE FROM batches WHERE NOT documents")

    def find(self, keys: Sequence[str]) -> list[Entry]:
        return self._entries(
            f"SELECT number FROM documents WHERE id IN {_GIVEN} "
            f"UNION SELECT number FROM keys WHERE key IN {_GIVEN}",
            keys,
        )

    def entries(
        self, *, origins: Sequence[str] | None = None, batches: Sequence[str] | None = None
    ) -> Iterator[Entry]:
        if origins is not None:
            rows = f"origins JOIN documents USING (number) WHERE origin IN {_GIVEN}"
        else:
            rows = "documents" if batches is None else _IN_BATCHES
        # A long transaction would keep the log from shrinking while the caller writes.
        ids = [
            id for (id,) in self._read(f"SELECT DISTINCT id FROM {rows}", origins or batches or [])
        ]
        for some in in_batches(ids, _ROWS):
            yield from self._entries(f"SELECT number FROM documents WHERE id IN {_GIVEN}", some)

    def origins(self) -> dict[str, int]:
        counted = "number NOT IN (SELECT number FROM documents WHERE source IS NULL)"
        return dict(self._read(f"SELECT origin, sum({counted}) FROM origins GROUP BY origin"))

    def origin_names(self) -> list[str]:
        """One seek for each origin, however many documents it has."""
        query = """WITH RECURSIVE names(name) AS (SELECT min(origin) FROM origins UNION ALL
            SELECT (SELECT min(origin) FROM origins WHERE origin > name) FROM names
            WHERE name NOT NULL) SELECT name FROM names WHERE name NOT NULL"""
        return [name for (name,) in self._read(query)]

    def sources(self) -> dict[str, int]:
        query = "SELECT source, count(*) FROM documents WHERE source NOT NULL GROUP BY source"
        return dict(self._read(query))

    def rows(self, batches: Sequence[str]) -> Iterator[Sequence[Row]]:
        query = f"SELECT {', '.join(f'd.{name}' for name in Row._fields)} FROM {_IN_BATCHES}"
        with self.database.reading() as connection:
            cursor = connection.execute(query, {"given": _json(batches)})
            while rows := cursor.fetchmany(_ROWS):
                yield rows

    def _entries(self, numbers: str, given: Sequence[str]) -> list[Entry]:
        query = f"SELECT document, versions, keys FROM texts WHERE number IN ({numbers})"
        rows = self._read(query, given)
        return [Entry(_document(d), _versions(versions), _keys(keys)) for d, versions, keys in rows]

    def _read(self, query: str, given: Sequence[object] = ()) -> list[Any]:
        return self.database.read(query, {"given": _json(given)})


def _json(values: Sequence[object]) -> str:
    return msgspec.json.encode(values).decode()
