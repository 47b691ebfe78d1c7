"""Requests to one index that end in a whole answer or an error. Elasticsearch answers 200 when
single items or shards fail, so each reply is checked."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import elasticsearch
import msgspec
from elasticsearch.serializer import JsonSerializer

from ontolink.compute.workers import batches, in_order
from ontolink.errors import StoreError, refused, unreachable
from ontolink.io.retry import retried
from ontolink.stores.connections import ElasticsearchConnection

Reply = dict[str, Any]
_ATTEMPTS, _FIRST_PAUSE = 8, 0.25
_BUSY = {429, 503}
_PAGE = 5000
_BULK_BYTES = 8_000_000
_SEARCHES_IN_A_REQUEST = 500
_REQUESTS_AT_ONCE = 2
_TIMEOUT_SECONDS = 300


class _Busy(StoreError):
    """The server may take the same request a little later."""


class _FastJson(JsonSerializer):
    def json_loads(self, data: bytes) -> Any:
        return msgspec.json.decode(data)


class IndexClient:
    def __init__(self, connection: ElasticsearchConnection, index: str) -> None:
        self.index, self._connection = index, connection
        options: dict[str, Any] = {"request_timeout": _TIMEOUT_SECONDS, "serializer": _FastJson()}
        if connection.api_key:
            options["api_key"] = connection.api_key
        elif connection.password:
            options["basic_auth"] = connection.user, connection.password
        if connection.ca_file:
            options["ca_certs"] = str(connection.ca_file)
        try:
            self._api = elasticsearch.Elasticsearch(connection.url, **options)
        except ValueError as error:
            raise StoreError(f"Elasticsearch at {connection.url}: {error}") from error

    def open_index(self, mapping: Reply | None) -> Reply:
        """Return the index's `_meta`. With a `mapping`, make the index if it is absent."""
        indices = self._api.indices
        if mapping and not self._call(indices.exists, index=self.index):
            # Several processes may try at once.
            self._call(
                self._api.options(ignore_status=400).indices.create,
                index=self.index,
                mappings=mapping,
                settings={
                    "number_of_shards": self._connection.shards,
                    "auto_expand_replicas": "0-1",
                    "refresh_interval": "30s",
                },
            )
        mappings = self._call(indices.get_mapping, index=self.index)[self.index]["mappings"]
        if "format" not in mappings.get("_meta", {}):
            raise StoreError(f"the Elasticsearch index {self.index} was not made by ontolink")
        return dict(mappings["_meta"])

    def put_mapping(self, mapping: Reply) -> None:
        self._call(self._api.indices.put_mapping, index=self.index, body=mapping)

    def refresh(self) -> None:
        self._whole(self._call(self._api.indices.refresh, index=self.index))

    def buckets(self, field: str, aggregations: Reply) -> Iterator[Reply]:
        """One bucket for each value. Unlike `terms`, `composite` is exact across shards."""
        page: Reply = {"size": _PAGE, "sources": [{"value": {"terms": {"field": field}}}]}
        while True:
            body = {"size": 0, "aggs": {"values": {"composite": page, "aggs": aggregations}}}
            values = self._search(body, index=self.index)["aggregations"]["values"]
            yield from values["buckets"]
            if len(values["buckets"]) < _PAGE:
                return
            page["after"] = values["after_key"]

    def scan(self, request: Reply) -> Iterator[list[Reply]]:
        """Every hit, in pages, from one point in time."""
        opened = self._call(self._api.open_point_in_time, index=self.index, keep_alive="15m")
        pit = {"id": opened["id"], "keep_alive": "15m"}
        body = {**request, "pit": pit, "size": _PAGE, "sort": ["_shard_doc"]}
        try:
            while True:
                reply = self._search(body | {"track_total_hits": False})
                pit["id"] = reply["pit_id"]
                if hits := reply["hits"]["hits"]:
                    yield hits
                if len(hits) < _PAGE:
                    return
                body["search_after"] = hits[-1]["sort"]
        finally:
            with suppress(elasticsearch.ApiError, elasticsearch.TransportError):
                self._api.close_point_in_time(id=pit["id"])

    def counts(self, queries: Iterable[Reply]) -> Iterator[int]:
        def send(searches: list[bytes]) -> list[Reply]:
            kept = ["status", "error", "timed_out", "_shards.failed", "hits.total.value"]
            paths = [f"responses.{path}" for path in kept]
            reply = self._once(
                self._api.msearch, index=self.index, searches=searches, filter_path=paths
            )
            return list(reply["responses"])

        header = b'{"allow_partial_search_results":false,"request_cache":false}\n'
        searches = (
            header + msgspec.json.encode({"size": 0, "track_total_hits": True, "query": query})
            for query in queries
        )
        for answer in self._each(send, batches(searches, _SEARCHES_IN_A_REQUEST)):
            yield self._whole(answer)["hits"]["total"]["value"]

    def bulk(self, actions: Iterable[bytes]) -> None:
        def send(operations: list[bytes]) -> list[Reply]:
            paths = ["items.*.status", "items.*.error"]
            reply = self._once(
                self._api.bulk, index=self.index, operations=operations, filter_path=paths
            )
            return [outcome for item in reply["items"] for outcome in item.values()]

        for _ in self._each(send, batches(actions, _BULK_BYTES, len)):
            pass

    def close(self) -> None:
        self._api.close()

    def _each(
        self, send: Callable[[list[bytes]], list[Reply]], requests: Iterable[list[bytes]]
    ) -> Iterator[Reply]:
        """The answer to every item. Those that the server was too busy for are sent again."""

        def answer(items: list[bytes]) -> list[Reply]:
            answers: dict[int, Reply] = {}
            waiting = list(range(len(items)))

            def attempt() -> list[Reply]:
                answers.update(zip(waiting, send([items[at] for at in waiting]), strict=True))
                waiting[:] = [at for at in waiting if answers[at]["status"] in _BUSY]
                if errors := [each["error"] for each in answers.values() if "error" in each]:
                    what = f"refused {len(errors):,} items: {_reason(errors[0])}"
                    raise self._error(what, busy=bool(waiting))
                return list(answers.values())

            return retried(attempt, _Busy, _ATTEMPTS, _FIRST_PAUSE)

        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
            for answers in in_order((pool.submit(answer, r) for r in requests), _REQUESTS_AT_ONCE):
                yield from answers

    def _search(self, body: Reply, **target: str) -> Reply:
        reply = self._call(
            self._api.search, body=body, allow_partial_search_results=False, **target
        )
        return self._whole(reply)

    def _whole(self, reply: Reply) -> Reply:
        if reply.get("timed_out") or reply["_shards"]["failed"]:
            raise self._error("answered for only some of its shards; nothing was counted")
        return reply

    def _call(self, method: Callable[..., Any], **arguments: Any) -> Any:
        return retried(lambda: self._once(method, **arguments), _Busy, _ATTEMPTS, _FIRST_PAUSE)

    def _once(self, method: Callable[..., Any], **arguments: Any) -> Any:
        try:
            return method(**arguments).body
        except elasticsearch.AuthenticationException:
            variables = "ONTOLINK_ELASTICSEARCH_USER and _PASSWORD, or _API_KEY"
            raise self._error(refused(self._connection.managed, variables)) from None
        except elasticsearch.SSLError as error:
            raise self._error(
                f"failed the TLS check ({error.errors[0] if error.errors else error.message}). "
                "A private authority goes in ONTOLINK_ELASTICSEARCH_CA_FILE"
            ) from None
        except elasticsearch.TransportError:
            advice = unreachable(self._connection.managed, "ONTOLINK_ELASTICSEARCH_URL")
            raise self._error(advice) from None
        except elasticsearch.ApiError as error:
            detail = error.body.get("error") if isinstance(error.body, Mapping) else None
            what = f"answered {error.status_code}: {_reason(detail or error)}"
            raise self._error(what, busy=error.status_code in _BUSY) from None

    def _error(self, what: str, busy: bool = False) -> StoreError:
        return (_Busy if busy else StoreError)(f"Elasticsearch at {self._connection.url} {what}")


def _reason(error: object) -> str:
    return str(error.get("reason") if isinstance(error, Mapping) else error)
