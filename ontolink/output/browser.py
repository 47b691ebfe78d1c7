"""Addresses that open Neo4j Browser with a query ready to run."""

import re
from urllib.parse import quote, urlencode, urlsplit

from ontolink.errors import OntolinkError
from ontolink.stores.connections import Neo4jConnection

LINKS_SHOWN = 30
# Neo4j's web server refuses a request whose address and headers pass 8 KB.
LONGEST_URL = 7000


def browser_url(
    connection: Neo4jConnection,
    term_id: str | None = None,
    context_ids: list[str] | None = None,
    *,
    below: bool = False,
) -> str:
    """Browser, opened on `links_query`. The address holds no password."""
    server = urlsplit(connection.uri)
    host = server.netloc.removesuffix(f":{server.port}")
    page = connection.browser_url or f"http://{host}:7474/browser/"
    if (page_host := urlsplit(page).hostname) in ("localhost", "127.0.0.1"):
        # Under Compose we know the server by a name that the user's own browser cannot resolve.
        host = str(page_host)
    parameters = {
        "dbms": f"{server.scheme}://{quote(connection.user)}@{host}:{server.port or 7687}",
        **({"db": connection.database} if connection.database else {}),
        "cmd": "edit",
        "arg": links_query(term_id, context_ids, below=below),
    }
    url = f"{page}?{urlencode(parameters, quote_via=quote, safe=':,')}"
    if len(url) > LONGEST_URL:
        raise OntolinkError("That is too many contexts for one address. Name a context above them.")
    return url


def links_query(term_id: str | None, context_ids: list[str] | None, *, below: bool = False) -> str:
    """Cypher for the best links of a term (None: of any) in these contexts (None: in any).

    The id "" means no context. With `below`, the server adds all the contexts below those given.
    """
    lines = []
    contexts = f"[{','.join(map(_text, context_ids or []))}]"
    if context_ids is not None and below:
        lines += [
            f"MATCH (top:Term)<-[:IS_A|PART_OF*0..]-(below:Term) WHERE top.id IN {contexts}",
            "WITH collect(DISTINCT below.id) AS contexts",
        ]
        contexts = "contexts"
    if term_id is None:
        lines.append("MATCH (a:Term)-[link:LINKED_TO]->(b:Term)")
    else:
        lines.append(f"MATCH (a:Term {{id: {_text(term_id)}}})-[link:LINKED_TO]-(b:Term)")
    if context_ids is not None:
        lines.append(f"WHERE link.context IN {contexts}")
    lines.append(f"RETURN a, link, b ORDER BY link.relevance DESC LIMIT {LINKS_SHOWN}")
    return "\n".join(lines)


def _text(value: str) -> str:
    """A Cypher string literal, as an address cannot carry parameters.

    Cypher resolves `\\uXXXX` before it looks for quotes, so quotes and backslashes first get their
    own backslash. Writing all punctuation as codes then hides it from Browser, which decodes "%"
    and splits commands at ";".
    """
    escaped = re.sub(r"['\\]", r"\\\g<0>", value)
    return "'" + re.sub(r"[^\w:.\-\x80-\U0010ffff]", lambda m: f"\\u{ord(m[0]):04X}", escaped) + "'"
