"""Documents in Elasticsearch. Only core features are used, so that any cluster will serve."""

import base64
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, unions
from ontolink.corpus.identity.versions import Entry
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.options import Filters
from ontolink.snapshot.state import Batch, Row, State
from ontolink.stores.connections import ElasticsearchConnection
from ontolink.stores.documents import Annotated, DocumentIndex, new_batch
from ontolink.stores.elasticsearch_client import IndexClient
from ontolink.stores.identity import FORMAT, check_format

_FILTER = {"type": "keyword", "doc_values": False}
_KEPT = {"type": "object", "enabled": False}
MAPPING: dict[str, Any] = {
    "dynamic": "strict",
    "_meta": {"format": FORMAT},
    "properties": {
        "document": _KEPT,
        "versions": _KEPT,
        "keys": _FILTER,
        "origins": {"type": "keyword"},
        # Only a document that counts has the rest.
        "batch": {"type": "keyword"},
        "source": {"type": "keyword"},
        "year": {"type": "integer"},
        "terms": _FILTER,  # closed over the hierarchy
        "checksum": {"type": "long", "index": False},
        "packed": {"type": "binary", "doc_values": True},  # a Row, as MessagePack
    },
}
_KEYS_IN_A_QUERY = 30_000
_json = msgspec.json.Encoder().encode
_pack, _unpack = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Row).decode


class ElasticsearchIndex(DocumentIndex):
    def __init__(
        self, id: str, connection: ElasticsearchConnection, cache: Path, writable: bool
    ) -> None:
        super().__init__(cache)
        self.client = IndexClient(connection, f"ontolink-{id}-documents")
        self.location = f"{connection.url} ({self.client.index})"
        meta = self.client.open_index(MAPPING if writable else None)
        check_format(meta["format"], self.location)
        self.format = int(meta.get("migrating_from") or meta["format"])

    def state(self, by: str = "batch") -> State:
        # A writer that was killed leaves documents that no search sees yet.
        self.client.refresh()
        buckets = self.client.buckets(by, {"checksum": {"sum": {"field": "checksum"}}})
        return State(
            {
                b["key"]["value"]: Batch(b["doc_count"], round(b["checksum"]["value"]))
                for b in buckets
            }
        )

    def write(
        self, parts: Iterable[Annotated], removed: Sequence[str], vocabulary: Vocabulary
    ) -> None:
        def actions() -> Iterator[bytes]:
            batch = new_batch(vocabulary.fingerprint)
            for part in parts:
                yield from _index_actions(part, batch, vocabulary)
            # Last, so that a document that changes its id is never absent.
            yield from (_json({"delete": {"_id": id}}) for id in removed)

        self.client.bulk(actions())
        self.client.refresh()

    def find(self, keys: Sequence[str]) -> list[Entry]:
        def having(some: Sequence[str]) -> dict[str, Any]:
            return {"bool": {"should": [{"ids": {"values": some}}, {"terms": {"keys": some}}]}}

        return list({entry.document.id: entry for entry in self._matching(keys, having)}.values())

    def entries(
        self, *, origins: Sequence[str] | None = None, batches: Sequence[str] | None = None
    ) -> Iterator[Entry]:
        if origins is not None:
            return self._matching(origins, lambda some: {"terms": {"origins": some}})
        if batches is not None:
            return self._matching(batches, lambda some: {"terms": {"batch": some}})
        return self._entries({"match_all": {}})

    def origins(self) -> dict[str, int]:
        buckets = self.client.buckets("origins", {"counted": {"value_count": {"field": "batch"}}})
        return {bucket["key"]["value"]: bucket["counted"]["value"] for bucket in buckets}

    def sources(self) -> dict[str, int]:
        return {b["key"]["value"]: b["doc_count"] for b in self.client.buckets("source", {})}

    def rows(self, batches: Sequence[str]) -> Iterator[Sequence[Row]]:
        fields = {"_source": False, "stored_fields": "_none_", "docvalue_fields": ["packed"]}
        for hits in self.client.scan(fields | {"query": {"terms": {"batch": batches}}}):
            # The server leaves out the padding, and the decoder ignores any excess.
            yield [_unpack(base64.b64decode(hit["fields"]["packed"][0] + "==")) for hit in hits]

    def count(self, conjunctions: Array, vocabulary: Vocabulary, filters: Filters) -> Array:
        always: list[dict[str, Any]] = [{"exists": {"field": "batch"}}]
        for column, wanted in filters.conditions().items():
            if MAPPING["properties"][column]["type"] == "keyword":
                always.append({"terms": {column: wanted}})
            else:
                always.append({"range": {column: {"gte": wanted[0], "lte": wanted[1]}}})
        ids = np.array(vocabulary.ids(conjunctions.ravel()), object).reshape(conjunctions.shape)
        queries = (
            {"bool": {"filter": [*always, *({"term": {"terms": id}} for id in row)]}}
            for row in ids.tolist()
        )
        return np.fromiter(self.client.counts(queries), np.int64)

    def close(self) -> None:
        self.client.close()

    def _matching(
        self, values: Sequence[str], query: Callable[[Sequence[str]], dict[str, Any]]
    ) -> Iterator[Entry]:
        """A query takes only so many values, so an entry may come more than once."""
        for first in range(0, len(values), _KEYS_IN_A_QUERY):
            yield from self._entries(query(values[first : first + _KEYS_IN_A_QUERY]))

    def _entries(self, query: dict[str, Any]) -> Iterator[Entry]:
        for hits in self.client.scan({"query": query, "_source": Entry.__struct_fields__}):
            yield from (msgspec.convert(hit["_source"], Entry) for hit in hits)


def _index_actions(part: Annotated, batch: str, vocabulary: Vocabulary) -> Iterator[bytes]:
    direct = Ragged(part.mentions.starts, np.ascontiguousarray(part.mentions.values["term"]))
    closed = unions(direct, vocabulary.hierarchy.ancestors)
    # Each id is encoded once for the whole part, not once for each document.
    used = np.flatnonzero(np.bincount(closed.values))
    encoded = np.empty(len(vocabulary), object)
    encoded[used] = [_json(id) for id in vocabulary.ids(used)]
    terms = Ragged(closed.starts, encoded[closed.values])
    for number, (entry, content, row) in enumerate(part.rows(batch)):
        source: dict[str, Any] = {
            "document": msgspec.Raw(content),
            "versions": entry.versions,
            "keys": entry.keys,
            "origins": entry.origins,
        }
        if not entry.withdrawn:
            source |= {
                "batch": batch,
                "source": row.source,
                "year": row.year,
                "terms": msgspec.Raw(b"[%s]" % b",".join(terms.row(number).tolist())),
                "checksum": row.checksum,
                "packed": _pack(row),
            }
        yield b"%s\n%s" % (_json({"index": {"_id": row.id}}), _json(source))
