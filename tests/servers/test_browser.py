"""Neo4j Browser as `up` serves it, driven in headless Chromium."""

import re
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from neo4j import GraphDatabase
from playwright.sync_api import expect

from ontolink.errors import OntolinkError
from ontolink.output.browser import browser_url, links_query
from ontolink.servers.neo4j import STATIC
from ontolink.stores.connections import Neo4jConnection

ODD_IDS = ["X:1'}) DETACH DELETE a //", "X:\\u0027;\n:clear", 'X:100%27 "é😀" &a=+#', "X:\\"]
TERMS = {
    "GO": {"BT:1": "mucus secretion", "BT:2": "inflammatory response", "BT:3": "secretion"},
    "HP": {"BT:4": "Wheezing", "BT:5": "Cough"},
    "DOID": {"BT:6": "asthma", "BT:7": "allergic asthma", "BT:8": "bronchitis"},
    "HOMEMADE": {"BT:9": "night shift"} | dict.fromkeys(ODD_IDS, "odd"),
}
NAMES = {id: name for terms in TERMS.values() for id, name in terms.items()} | {"": ""}
LINKS = [
    *product(["BT:1", "BT:2"], ["BT:4", "BT:5"], ["BT:6", "BT:8", ""]),
    ("BT:9", "BT:1", "BT:6"),
    ("BT:1", "BT:4", "BT:7"),
    *[(id, "BT:5", id) for id in ODD_IDS],
]


@pytest.fixture(scope="module")
def graph(servers):
    connection = servers.connections.neo4j
    with GraphDatabase.driver(connection.uri, auth=(connection.user, connection.password)) as neo4j:
        try:
            for label, terms in TERMS.items():
                neo4j.execute_query(
                    f"UNWIND $terms AS t CREATE (:Term:{label} {{id: t[0], name: t[1]}})",
                    terms=list(terms.items()),
                )
            pair = "UNWIND $rows AS r MATCH (a:Term {id: r[0]}), (b:Term {id: r[1]})"
            neo4j.execute_query(
                f"{pair} CREATE (a)-[:IS_A]->(b)", rows=[("BT:1", "BT:3"), ("BT:7", "BT:6")]
            )
            neo4j.execute_query(
                f"{pair} CREATE (a)-[:LINKED_TO {{context: r[2], context_name: r[3], both: 5,"
                " relevance: r[4], score: 30.0, evidence: ['PMID:1']}]->(b)",
                rows=[(*link, NAMES[link[2]], 1e9 - rank) for rank, link in enumerate(LINKS)],
            )
            yield neo4j
        finally:
            neo4j.execute_query("MATCH (t:Term) WHERE t.id IN $ids DETACH DELETE t", ids=[*NAMES])


@pytest.fixture
def visit(servers, graph, chromium):
    """Open an address and sign in. Afterwards, check that no request was for another machine."""
    context = chromium.new_context(viewport={"width": 1400, "height": 1000})
    context.set_default_timeout(90_000)
    expect.set_options(timeout=90_000)
    asked, stopped = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("requestfailed", lambda r: r.failure == "csp" and stopped.append(r.url))

    def sign_in(url):
        page = context.new_page()
        page.on("websocket", lambda socket: asked.append(socket.url))
        page.goto(url)
        page.get_by_test_id("password").fill(servers.connections.neo4j.password)
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("Explore your ontolink graph")).to_be_visible()
        expect(page.get_by_text("relationship.LINKED_TO")).to_be_attached()
        return page

    yield sign_in
    context.close()
    hosts = {urlsplit(url).hostname for url in asked if url not in stopped} - {None}
    assert hosts and hosts <= {"127.0.0.1", "localhost"}


def run_editor(page):
    """Run what the editor holds, and return the frame of its result."""
    frames = page.get_by_test_id("frame")
    before = frames.count()
    page.get_by_test_id("editor-Run").click()
    expect(frames).to_have_count(before + 1)
    expect(frames.first.locator("g.node, [role=cell], td").first).to_be_visible()
    return frames.first


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_term_opens_styled_and_with_one_context_only(servers, visit, host):
    url = browser_url(servers.connections.neo4j, "BT:1", ["BT:6"])
    frame = run_editor(visit(url.replace("127.0.0.1", host)))
    expect(frame.locator("g.node")).to_have_count(4)
    # Browser would fetch the other links between these terms just after drawing them.
    frame.page.wait_for_timeout(1500)
    assert frame.locator("g.relationship text").all_text_contents() == ["asthma"] * 3
    colours = {
        node.text_content().replace(" ", ""): node.locator("circle.b-outline").get_attribute("fill")
        for node in frame.locator("g.node").all()
    }
    assert colours.keys() == {"mucussecretion", "Wheezing", "Cough", "nightshift"}
    assert colours["mucussecretion"] == "#0072B2"
    assert colours["Wheezing"] == colours["Cough"] == "#E69F00"
    assert len(set(colours.values())) == 3


def test_every_query_of_the_guide_runs(servers, visit):
    page = visit(browser_url(servers.connections.neo4j))
    guide = page.get_by_test_id("frame").filter(has=page.get_by_test_id("carousel"))
    guide = guide.filter(has_text="guide.html")
    slides = (STATIC / "guide.html").read_text().split("<slide")[1:]
    for number, slide in enumerate(slides):
        if number:
            guide.get_by_test_id("nextSlide").last.click()
        expect(guide.locator("h3")).to_have_text(re.search("<h3>(.*)</h3>", slide)[1])
        queries = guide.locator("pre.runnable").all()
        assert len(queries) == slide.count("<pre") > 0
        for query in queries:
            query.click()
            frame = run_editor(page)
            expect(frame.get_by_test_id("frameCommand")).to_contain_text(query.inner_text()[:30])


def test_an_odd_id_survives_the_address_and_the_editor(servers, visit):
    frame = run_editor(visit(browser_url(servers.connections.neo4j, None, ODD_IDS)))
    expect(frame.locator("g.relationship")).to_have_count(len(ODD_IDS))


@pytest.mark.parametrize("id", ODD_IDS)
def test_ids_stay_text(graph, id):
    (row,) = graph.execute_query(links_query(id, [id])).records
    assert row["a"]["id"] == row["link"]["context"] == id


@pytest.mark.parametrize(
    ("contexts", "below", "expected"),
    [
        (None, False, {"", "BT:6", "BT:7", "BT:8"}),
        ([""], False, {""}),
        (["BT:6"], False, {"BT:6"}),
        (["BT:6"], True, {"BT:6", "BT:7"}),
        ([], False, set()),
    ],
)
def test_contexts(graph, contexts, below, expected):
    rows = graph.execute_query(links_query("BT:4", contexts, below=below)).records
    assert {row["link"]["context"] for row in rows} == expected


@pytest.mark.parametrize(
    ("uri", "page", "opened", "server"),
    [
        ("neo4j://graph.example", None, "graph.example:7474", "neo4j://ann@graph.example:7687"),
        ("bolt://neo4j:7687", "http://localhost:80/", "localhost:80", "bolt://ann@localhost:7687"),
    ],
)
def test_the_address_names_the_server_but_not_the_password(uri, page, opened, server):
    url = browser_url(Neo4jConnection(uri, "ann", "hunter22", "links", browser_url=page))
    parameters = parse_qs(urlsplit(url).query)
    assert urlsplit(url).netloc == opened
    assert (parameters["dbms"], parameters["db"]) == ([server], ["links"])
    assert "hunter22" not in url


def test_more_contexts_than_an_address_holds_are_refused():
    with pytest.raises(OntolinkError, match="too many contexts"):
        browser_url(Neo4jConnection("bolt://localhost"), None, [f"D:{n}" for n in range(2000)])
