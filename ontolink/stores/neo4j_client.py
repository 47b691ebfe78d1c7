"""Transactions on one Neo4j database, with failures put in plain words."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError
from neo4j.graph import Entity, Path

from ontolink.errors import InputError, StoreError, refused, unreachable
from ontolink.stores.connections import Neo4jConnection

# The driver logs each failure that it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Client:
    def __init__(self, connection: Neo4jConnection) -> None:
        self._connection = connection
        uri = connection.uri
        options: dict[str, Any] = {"notifications_min_severity": "OFF", "telemetry_disabled": True}
        with self._explained():
            if connection.ca_file:
                # The driver takes a private authority only beside a scheme with no `+s`.
                scheme, _, address = uri.partition("://")
                uri = f"{scheme.partition('+')[0]}://{address}"
                trusted = neo4j.TrustCustomCAs(str(connection.ca_file))
                options |= {"encrypted": True, "trusted_certificates": trusted}
            auth = (connection.user, connection.password) if connection.password else None
            self._driver = neo4j.GraphDatabase.driver(
                uri, auth=auth, connection_timeout=10, **options
            )

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[neo4j.Transaction]:
        with self._session(write) as session, session.begin_transaction() as transaction:
            yield transaction

    def read(self, query: str, /, **parameters: Any) -> list[list[Any]]:
        with self.transaction(write=False) as transaction:
            return transaction.run(query, parameters).values()

    def write(self, query: str, /, **parameters: Any) -> list[list[Any]]:
        with self.transaction(write=True) as transaction:
            return transaction.run(query, parameters).values()

    def cypher(
        self, query: str, parameters: Mapping[str, Any], write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        """A user's own query. Read access alone is not promised to stop a write, so the
        server is first asked what kind of query it is."""
        with self._session(write) as session:
            try:
                if not write:
                    words = query.split(maxsplit=1)
                    planned = len(words) == 2 and words[0].upper() in {"EXPLAIN", "PROFILE"}
                    plan = session.run(f"EXPLAIN {words[1] if planned else query}", {**parameters})
                    if plan.consume().query_type != "r":
                        raise InputError("the Cypher query", _WRITES)
                result = session.run(query, {**parameters})
                return list(result.keys()), [_plain(list(record)) for record in result]
            except Neo4jError as error:
                if ".Statement." not in error.code:
                    raise
                cause = _WRITES if error.code.endswith("AccessMode") else error.message
                raise InputError("the Cypher query", cause) from None

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, write: bool) -> Iterator[neo4j.Session]:
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with (
            self._explained(),
            self._driver.session(
                database=self._connection.database, default_access_mode=mode, fetch_size=10_000
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        where = f"Neo4j at {self._connection.uri}"
        try:
            yield
        except AuthError:
            variables = "ONTOLINK_NEO4J_USER and ONTOLINK_NEO4J_PASSWORD"
            raise StoreError(f"{where} {refused(self._connection.managed, variables)}") from None
        except ConfigurationError as error:
            raise StoreError(f"{where}: {error}") from None
        except Neo4jError as error:
            raise StoreError(f"{where} answered: {error.message}") from None
        except DriverError as error:
            if "SSL" in str(error):
                raise StoreError(
                    f"{where} failed the TLS check. A private authority goes in "
                    "ONTOLINK_NEO4J_CA_FILE"
                ) from None
            advice = unreachable(self._connection.managed, "ONTOLINK_NEO4J_URI")
            raise StoreError(f"{where} {advice}") from None


_WRITES = "it would change the graph, and queries only read unless --write is given"


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return {"nodes": _plain(list(value.nodes)), "edges": _plain(list(value.relationships))}
    if isinstance(value, Entity | dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | int | float | None) else str(value)
