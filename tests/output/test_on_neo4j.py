"""What needs Neo4j: `browse` and the py2neo classes. Exports and pages are checked there too."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from ontolink import Workspace
from ontolink.errors import OntolinkError
from ontolink.ogm import Term, connect
from ontolink.operations import export as exporting
from tests.output.odd_world import PLANTED, SCRIPT, fill
from tests.world import wipe


@pytest.fixture(scope="module")
def served(servers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    wipe(servers.connections)
    with Workspace(folder / "workspace", connections=servers.connections) as workspace:
        yield fill(workspace, folder)
    wipe(servers.connections)


def shown(workspace, url):
    """The triples that the address's query returns."""
    [query] = parse_qs(urlsplit(url).query)["arg"]
    ends = "RETURN startNode(link).id, endNode(link).id, link.context"
    return set(workspace.cypher(query.replace("RETURN a, link, b", ends)).rows())


@pytest.mark.parametrize(
    ("term", "context", "count"),
    [(None, None, 4), ("bronchus", None, 2), ("bronchus", "ataxia", 1), (None, "doid", 4)],
)
def test_browser_opens_on_the_same_links_as_links(served, term, context, count):
    links = served.links(term, context).select("subject", "object", "context").rows()
    assert shown(served, served.browser_url(term, context)) == set(links)
    assert len(links) == count


def test_browse_opens_a_browser_or_prints(served, servers, cli, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\nprintf %s "$1" > opened\n')
    browser.chmod(0o755)
    env = servers.env | {"BROWSER": str(browser), "ONTOLINK_WORKSPACE": str(served.path)}
    url = cli("browse", "myelination", "--print", env=env).stdout.strip()
    assert url == served.browser_url("myelination")
    assert not (tmp_path / "opened").exists()
    done = cli("browse", "myelination", env=env)
    assert (tmp_path / "opened").read_text() == url
    assert servers.connections.neo4j.password not in url + done.stderr + done.stdout


def test_an_embedded_workspace_is_told_how_to_move(odd, cli):
    assert "up --copy" in cli("browse", "--workspace", odd.path, fails=True).stderr
    with pytest.raises(OntolinkError, match="up --copy"):
        connect(odd)


@pytest.mark.parametrize("batch", [1, 1000])
def test_exports_equal_the_embedded_ones(served, odd, tmp_path, monkeypatch, batch):
    monkeypatch.setattr(exporting, "BATCH_LINKS", batch)
    served.export(output=tmp_path / "links.parquet")
    exported = pl.read_parquet(tmp_path / "links.parquet").drop("run")
    assert_frame_equal(exported, odd.links().drop("run"), check_row_order=False)


def test_a_page_gets_its_evidence_from_the_servers(served, tmp_path):
    assert served.view("myelination", output=tmp_path / "view.html") == 1
    assert "we saw myelination in the cerebellum" in (tmp_path / "view.html").read_text("utf-8")


def test_py2neo_reads_terms_and_their_hierarchy(served):
    term = connect(served).get(Term, "GO:0000001")
    assert (term.name, term.ontology, term.synonyms) == (SCRIPT, "go", ["pyroptosis"])
    [parent] = term.parents
    assert (parent.name, len(parent.children), len(parent.parts)) == ("bioprocess", 3, 0)


def test_py2neo_takes_a_routing_address(served, servers):
    direct = servers.connections.neo4j
    routed = replace(direct, uri=direct.uri.replace("bolt", "neo4j"))
    with Workspace(served.path, connections=replace(servers.connections, neo4j=routed)) as same:
        assert connect(same).get(Term, "DOID:2").name == "ataxia"


def test_py2neo_keeps_one_pair_in_two_contexts(served):
    repository = connect(served)
    stored = served.links("bronchus")
    for id in "GO:0000001", "UBERON:0000001":
        links = repository.get(Term, id).links()
        assert [link.score for link in links] == stored["score"].to_list()
        found = {(link.subject.id, link.object.id, link.context): link.both for link in links}
        assert found == {triple: count for triple, count in PLANTED.items() if id in triple}
    [link] = repository.get(Term, "GO:0000001").links("DOID:2")
    assert (link.context_name, link.both) == ("ataxia", 12)


def test_saving_a_term_with_py2neo_loses_nothing(served):
    repository, before = connect(served), (served.ontology("go").digest, served.links())
    term = repository.get(Term, "GO:0000001")
    assert list(term.parents)
    repository.save(term)
    assert served.ontology("go").digest == before[0]
    assert_frame_equal(served.links(), before[1])
