"""Documents in Elasticsearch. Only core features are used, so that any cluster will serve."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, unions
from ontolink.ontology.vocabulary import Vocabulary
from ontolink.options import Filters
from ontolink.snapshot.segments import Row, State
from ontolink.stores.connections import ElasticsearchConnection
from ontolink.stores.documents import Annotated, DocumentIndex, Entry
from ontolink.stores.elasticsearch_client import IndexClient, Reply
from ontolink.stores.identity import FORMAT, check_format

_FILTER = {"type": "keyword", "doc_values": False}
_MAPPING = {
    "dynamic": "strict",
    "_meta": {"format": FORMAT},
    "properties": {
        "document": {"type": "object", "enabled": False},
        "keys": _FILTER,
        "source": {"type": "keyword"},
        "terms": _FILTER,  # closed over the hierarchy
        "origins": {"type": "keyword"},
        "fingerprint": {"type": "keyword"},
        "year": {"type": "integer"},
        "checksum": {"type": "long", "index": False},
        "packed": {"type": "binary", "doc_values": True},  # a Row, as MessagePack
    },
}
_KEYS_IN_A_QUERY = 30_000
_json = msgspec.json.Encoder().encode
_pack, _unpack = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Row).decode


class ElasticsearchIndex(DocumentIndex):
    takes_parallel_writers = True

    def __init__(self, workspace: Path, id: str, connection: ElasticsearchConnection) -> None:
        super().__init__(workspace)
        self._client = IndexClient(connection, f"ontolink-{id}-documents")
        self.location = f"{connection.url} ({self._client.index})"
        check_format(self._client.open_index(_MAPPING)["format"], self.location)

    def state(self) -> State:
        # A writer that was killed leaves documents that no search sees yet.
        self._client.refresh()
        sums = {"checksum": {"sum": {"field": "checksum"}}}
        buckets = list(self._client.buckets("fingerprint", sums))
        return State(_sizes(buckets), sum(round(each["checksum"]["value"]) for each in buckets))

    def write(
        self, parts: Iterable[Annotated], removed: Sequence[str], vocabulary: Vocabulary
    ) -> None:
        def actions() -> Iterator[bytes]:
            for part in parts:
                yield from _index_actions(part, vocabulary)
            # Last, so that a document that changes its id is never absent.
            yield from (_json({"delete": {"_id": id}}) for id in removed)

        self._client.bulk(actions())
        self._client.refresh()

    def find(self, keys: Sequence[str]) -> list[Entry]:
        found: dict[str, Entry] = {}
        for first in range(0, len(keys), _KEYS_IN_A_QUERY):
            some = keys[first : first + _KEYS_IN_A_QUERY]
            query = {"bool": {"should": [{"ids": {"values": some}}, {"terms": {"keys": some}}]}}
            found |= {entry.document.id: entry for entry in self._entries(query)}
        return list(found.values())

    def entries(self, *, origin: str | None = None, unless: str | None = None) -> Iterator[Entry]:
        if origin is not None:
            return self._entries({"term": {"origins": origin}})
        return self._entries({"bool": {"must_not": {"term": {"fingerprint": unless or ""}}}})

    def origins(self) -> dict[str, int]:
        return _sizes(self._client.buckets("origins", {}))

    def sources(self) -> dict[str, int]:
        return _sizes(self._client.buckets("source", {}))

    def rows(self) -> Iterator[Sequence[Row]]:
        fields = {"_source": False, "stored_fields": "_none_", "docvalue_fields": ["packed"]}
        for hits in self._client.scan(fields):
            # The server leaves out the padding, and the decoder ignores any excess.
            yield [_unpack(base64.b64decode(hit["fields"]["packed"][0] + "==")) for hit in hits]

    def count(self, conjunctions: Array, vocabulary: Vocabulary, filters: Filters) -> Array:
        always: list[dict[str, Any]] = [{"term": {"fingerprint": vocabulary.fingerprint}}]
        if filters.years:
            first, last = filters.years
            always.append({"range": {"year": {"gte": first, "lte": last}}})
        if filters.sources:
            always.append({"terms": {"source": filters.sources}})
        ids = np.array(vocabulary.ids(conjunctions.ravel()), object).reshape(conjunctions.shape)
        queries = (
            {"bool": {"filter": [*always, *({"term": {"terms": id}} for id in row)]}}
            for row in ids.tolist()
        )
        return np.fromiter(self._client.counts(queries), np.int64)

    def close(self) -> None:
        self._client.close()

    def _entries(self, query: dict[str, Any]) -> Iterator[Entry]:
        for hits in self._client.scan({"query": query, "_source": Entry.__struct_fields__}):
            yield from (msgspec.convert(hit["_source"], Entry) for hit in hits)


def _sizes(buckets: Iterable[Reply]) -> dict[str, int]:
    return {bucket["key"]["value"]: bucket["doc_count"] for bucket in buckets}


def _index_actions(part: Annotated, vocabulary: Vocabulary) -> Iterator[bytes]:
    direct = Ragged(part.mentions.starts, np.ascontiguousarray(part.mentions.values["term"]))
    closed = unions(direct, vocabulary.hierarchy.ancestors)
    # Each id is encoded once for the whole part, not once for each document.
    used = np.flatnonzero(np.bincount(closed.values))
    encoded = np.empty(len(vocabulary), object)
    encoded[used] = [_json(id) for id in vocabulary.ids(used)]
    terms = Ragged(closed.starts, encoded[closed.values])
    for number, (entry, content, row) in enumerate(part.rows(vocabulary.fingerprint)):
        source = {
            "document": msgspec.Raw(content),
            "keys": entry.keys,
            "source": row.source,
            "terms": msgspec.Raw(b"[%s]" % b",".join(terms.row(number).tolist())),
            "origins": entry.origins,
            "fingerprint": row.fingerprint,
            "year": row.year,
            "checksum": row.checksum,
            "packed": _pack(row),
        }
        yield b"%s\n%s" % (_json({"index": {"_id": row.id}}), _json(source))
