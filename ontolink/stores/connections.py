"""Where a workspace's servers are: from the environment, else from what `up` recorded."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ontolink.errors import OntolinkError
from ontolink.stores.server_record import Record, read_record

_NEO4J_SCHEMES = [base + tls for base in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")]


@dataclass(frozen=True)
class Neo4jConnection:
    uri: str
    user: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    ca_file: Path | None = None
    browser_url: str | None = None
    managed: bool = False
    """Whether `ontolink up` starts this server, and so is the cure when it does not answer."""

    @classmethod
    def recorded(cls, record: Record) -> "Neo4jConnection":
        return cls(
            f"bolt{'+s' if record.ca_file else ''}://127.0.0.1:{record.ports['bolt']}",
            password=record.password,
            ca_file=Path(record.ca_file) if record.ca_file else None,
            browser_url=f"http://127.0.0.1:{record.ports['http']}/browser/",
            managed=True,
        )


@dataclass(frozen=True)
class ElasticsearchConnection:
    url: str
    user: str = "elastic"
    password: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    ca_file: Path | None = None
    shards: int = 1
    managed: bool = False
    """Whether `ontolink up` starts this server, and so is the cure when it does not answer."""

    @classmethod
    def recorded(cls, record: Record, shards: int = 1) -> "ElasticsearchConnection":
        return cls(
            f"http{'s' if record.ca_file else ''}://127.0.0.1:{record.ports['http']}",
            password=record.password,
            ca_file=Path(record.ca_file) if record.ca_file else None,
            shards=shards,
            managed=True,
        )


@dataclass(frozen=True)
class Connections:
    """None stands for the embedded store."""

    neo4j: Neo4jConnection | None = None
    elasticsearch: ElasticsearchConnection | None = None


def find_connections(workspace: Path) -> Connections:
    return Connections(_find_neo4j(workspace), _find_elasticsearch(workspace))


def _find_neo4j(workspace: Path) -> Neo4jConnection | None:
    if not _variable("NEO4J_URI"):
        record = read_record(workspace, "neo4j")
        return Neo4jConnection.recorded(record) if record else None
    uri, user, password = _address("NEO4J_URI", _NEO4J_SCHEMES, "bolt://localhost:7687")
    browser_url = None
    if _variable("NEO4J_BROWSER_URL"):
        example = "http://localhost:7474/browser/"
        browser_url, _, _ = _address("NEO4J_BROWSER_URL", ["http", "https"], example)
    return Neo4jConnection(
        uri,
        user=_variable("NEO4J_USER") or user or "neo4j",
        password=_variable("NEO4J_PASSWORD") or password,
        database=_variable("NEO4J_DATABASE"),
        ca_file=_file("NEO4J_CA_FILE"),
        browser_url=browser_url,
    )


def _find_elasticsearch(workspace: Path) -> ElasticsearchConnection | None:
    shards = _variable("ELASTICSEARCH_SHARDS") or "1"
    if not shards.isdecimal() or int(shards) < 1:
        raise OntolinkError("ONTOLINK_ELASTICSEARCH_SHARDS must be a whole number, 1 or more.")
    if not _variable("ELASTICSEARCH_URL"):
        record = read_record(workspace, "elasticsearch")
        return ElasticsearchConnection.recorded(record, int(shards)) if record else None
    url, user, password = _address("ELASTICSEARCH_URL", ["http", "https"], "http://localhost:9200")
    return ElasticsearchConnection(
        url,
        user=_variable("ELASTICSEARCH_USER") or user or "elastic",
        password=_variable("ELASTICSEARCH_PASSWORD") or password,
        api_key=_variable("ELASTICSEARCH_API_KEY"),
        ca_file=_file("ELASTICSEARCH_CA_FILE"),
        shards=int(shards),
    )


def _variable(name: str) -> str | None:
    return os.environ.get(f"ONTOLINK_{name}") or None


def _file(name: str) -> Path | None:
    if not (value := _variable(name)):
        return None
    if not (path := Path(value).expanduser()).is_file():
        raise OntolinkError(f"ONTOLINK_{name} names {path}, which is not a file.")
    return path


def _address(name: str, schemes: list[str], example: str) -> tuple[str, str, str | None]:
    """The variable's URL, safe to print, and the user and password that were in it."""
    scheme, _, rest = (_variable(name) or "").strip().partition("://")
    # Split by hand: a URL parser takes a password with "/" or "#" in it for part of the address.
    credentials, _, address = rest.rpartition("@")
    url = f"{scheme.lower()}://{address}"
    try:
        parts = urlsplit(url)
        valid = parts.scheme in schemes and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        # The value is left out, as it may hold a password.
        raise OntolinkError(
            f"ONTOLINK_{name} must be an address such as {example} (schemes: {', '.join(schemes)})."
        )
    user, _, password = credentials.partition(":")
    return url, unquote(user), unquote(password) or None
