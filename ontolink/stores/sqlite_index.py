"""The embedded document index. It counts from its own snapshot."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from ontolink.compute.compiled import Array
from ontolink.corpus.document import Document
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.options import Filters
from ontolink.snapshot.segments import Row, State
from ontolink.stores.documents import Annotated, DocumentIndex, Entry
from ontolink.stores.identity import FORMAT, check_format
from ontolink.stores.sqlite import Database

# Texts are apart from mentions, so that a bulk read does not page through them.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS documents (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, year, length, source, fingerprint, checksum,
    mentions BLOB);
CREATE INDEX IF NOT EXISTS documents_by_source ON documents (source);
CREATE TABLE IF NOT EXISTS texts (number INTEGER PRIMARY KEY, origins, keys, document);
CREATE TABLE IF NOT EXISTS keys (key, number, PRIMARY KEY (key, number)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS origins (origin, number, PRIMARY KEY (origin, number)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS state (fingerprint PRIMARY KEY, documents, checksum);
CREATE TRIGGER IF NOT EXISTS forget AFTER DELETE ON documents BEGIN
    UPDATE state SET documents = documents - 1, checksum = checksum - old.checksum
        WHERE fingerprint = old.fingerprint;
    DELETE FROM keys WHERE number = old.number AND key IN
        (SELECT value FROM texts, json_each(texts.keys) WHERE number = old.number);
    DELETE FROM origins WHERE number = old.number AND origin IN
        (SELECT value FROM texts, json_each(texts.origins) WHERE number = old.number);
    DELETE FROM texts WHERE number = old.number;
END
"""
_GIVEN = "(SELECT value FROM json_each(:given))"
_DELETE = f"DELETE FROM documents WHERE id IN {_GIVEN}"
_BATCH = 5000
_document = msgspec.json.Decoder(Document).decode
_texts = msgspec.json.Decoder(tuple[str, ...]).decode


class SqliteIndex(DocumentIndex):
    takes_parallel_writers = False

    def __init__(self, workspace: Path) -> None:
        super().__init__(workspace)
        self._database = Database(workspace / "documents.sqlite", _SCHEMA, FORMAT)
        self.location = str(self._database.path)
        check_format(self._database.format, self.location)

    def state(self) -> State:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT * FROM state WHERE documents > 0").fetchall()
        return State({row[0]: row[1] for row in rows}, sum(row[2] for row in rows))

    def write(
        self, parts: Iterable[Annotated], removed: Sequence[str], vocabulary: Vocabulary
    ) -> None:
        with self._database.writing() as connection:
            connection.execute(_DELETE, {"given": _json(removed)})
            for part in parts:
                ids = [entry.document.id for entry in part.entries]
                connection.execute(_DELETE, {"given": _json(ids)})
                [(last,)] = connection.execute("SELECT coalesce(max(number), 0) FROM documents")
                documents, texts, checksum = [], [], 0
                rows = part.rows(vocabulary.fingerprint)
                for number, (entry, content, row) in enumerate(rows, last + 1):
                    documents.append((number, *row))
                    texts.append((number, _json(entry.origins), _json(entry.keys), content))
                    checksum += row.checksum
                connection.executemany("INSERT INTO documents VALUES (?,?,?,?,?,?,?,?)", documents)
                connection.executemany("INSERT INTO texts VALUES (?, ?, ?, ?)", texts)
                for table in "keys", "origins":
                    connection.execute(
                        f"INSERT OR IGNORE INTO {table} SELECT value, number "
                        f"FROM texts, json_each(texts.{table}) WHERE number > ?",
                        [last],
                    )
                connection.execute(
                    "INSERT INTO state VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET "
                    "documents = documents + excluded.documents, "
                    "checksum = checksum + excluded.checksum",
                    [vocabulary.fingerprint, len(documents), checksum],
                )

    def find(self, keys: Sequence[str]) -> list[Entry]:
        return self._entries(
            f"SELECT number FROM documents WHERE id IN {_GIVEN} "
            f"UNION SELECT number FROM keys WHERE key IN {_GIVEN}",
            keys,
        )

    def entries(self, *, origin: str | None = None, unless: str | None = None) -> Iterator[Entry]:
        # A long transaction would keep the log from shrinking while the caller writes.
        with self._database.reading() as connection:
            if origin is None:
                query, value = "SELECT id FROM documents WHERE fingerprint IS NOT ?", unless
            else:
                query = "SELECT id FROM origins JOIN documents USING (number) WHERE origin = ?"
                value = origin
            ids = [id for (id,) in connection.execute(query, [value])]
        for first in range(0, len(ids), _BATCH):
            numbers = f"SELECT number FROM documents WHERE id IN {_GIVEN}"
            yield from self._entries(numbers, ids[first : first + _BATCH])

    def origins(self) -> dict[str, int]:
        with self._database.reading() as connection:
            return dict(connection.execute("SELECT origin, count(*) FROM origins GROUP BY origin"))

    def sources(self) -> dict[str, int]:
        with self._database.reading() as connection:
            return dict(
                connection.execute("SELECT source, count(*) FROM documents GROUP BY source")
            )

    def rows(self) -> Iterator[Sequence[Row]]:
        with self._database.reading() as connection:
            cursor = connection.execute(f"SELECT {', '.join(Row._fields)} FROM documents")
            while rows := cursor.fetchmany(_BATCH):
                yield rows

    def count(self, conjunctions: Array, vocabulary: Vocabulary, filters: Filters) -> Array:
        return self.snapshot(vocabulary).count(conjunctions, filters)

    def close(self) -> None:
        """No connection outlives its transaction."""

    def _entries(self, numbers: str, given: Sequence[str]) -> list[Entry]:
        with self._database.reading() as connection:
            query = f"SELECT document, origins, keys FROM texts WHERE number IN ({numbers})"
            rows = connection.execute(query, {"given": _json(given)})
            return [Entry(_document(row[0]), _texts(row[1]), _texts(row[2])) for row in rows]


def _json(texts: Sequence[str]) -> str:
    return msgspec.json.encode(texts).decode()
