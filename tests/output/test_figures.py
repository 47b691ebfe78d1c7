import re
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontolink.errors import OntolinkError
from ontolink.output.clusters import clusters_of
from ontolink.output.comparison_figure import plot_comparison
from ontolink.output.layout import layout
from ontolink.output.network import USUAL_COLOURS
from ontolink.servers.neo4j import STATIC
from tests.output.odd_world import CONTEXT, FORMULA

SVG = "{http://www.w3.org/2000/svg}"
# The fonts have no emoji.
pytestmark = pytest.mark.filterwarnings("ignore:Glyph")


@pytest.fixture(scope="module")
def comparison(odd):
    return odd.compare("go", "uberon", "DOID:1", "DOID:2")


def words(path):
    drawing = ElementTree.parse(path)
    assert not list(drawing.iter(f"{SVG}script"))
    return [text.text.strip() for text in drawing.iter(f"{SVG}text") if text.text]


def test_the_network_names_its_terms_and_contexts_as_text(odd, tmp_path):
    assert odd.view(output=tmp_path / "network.svg") == 4
    written = words(tmp_path / "network.svg")
    assert {"myelination", "cerebellum", "GO", "UBERON", "1,2"} <= set(written)
    for text in FORMULA, CONTEXT, "$x^2$", "</script>", "All 4 links, in 2 contexts":
        assert text in " ".join(written)
    assert "stale" not in written


def test_signed_links_get_a_head_and_a_legend(claimed, tmp_path):
    claimed.view(output=tmp_path / "network.svg")
    assert {"raises or causes", "lowers or treats"} <= set(words(tmp_path / "network.svg"))
    heads = ElementTree.parse(tmp_path / "network.svg").find(f".//{SVG}g[@id='signs']")
    assert sorted(path.get("d").count("L") + 1 for path in heads) == [3, 3, 4, 4]


def test_stale_links_are_dashed(stale, tmp_path):
    stale.view("myelination", output=tmp_path / "network.svg")
    assert "stale" in words(tmp_path / "network.svg")
    assert (tmp_path / "network.svg").read_text().count("stroke-dasharray") == 2


def test_the_dot_plot_has_each_pair_with_its_counts(comparison, tmp_path):
    plot_comparison(comparison, tmp_path / "dots.svg")
    written = words(tmp_path / "dots.svg")
    assert {f"{CONTEXT} (300 documents)", "ataxia (300 documents)"} <= set(written)
    assert sum(" – " in text for text in written) == comparison.height >= 3
    names = [text for text in written if " – " in text]
    at = written.index("q") + 1 + 3 * names.index("myelination – cerebellum")
    assert written[at : at + 2] == ["0", "25"]
    assert "No dot: no document has both terms." in written


def test_the_dot_plot_says_what_it_leaves_out(comparison, tmp_path):
    plot_comparison(comparison, tmp_path / "dots.svg", limit=1)
    assert f"The first 1 of {comparison.height} pairs." in words(tmp_path / "dots.svg")
    with pytest.raises(OntolinkError, match="no pairs"):
        plot_comparison(comparison.clear(), tmp_path / "none.svg")
    with pytest.raises(OntolinkError, match="must end in"):
        plot_comparison(comparison, tmp_path / "dots.txt")


@pytest.mark.parametrize(("suffix", "mark"), [(".pdf", b"/FontFile2"), (".PNG", b"\x89PNG")])
def test_other_formats(odd, comparison, tmp_path, suffix, mark):
    odd.view(output=tmp_path / f"network{suffix}", colour="cluster")
    plot_comparison(comparison, tmp_path / f"dots{suffix}")
    assert [mark in path.read_bytes() for path in tmp_path.iterdir()] == [True, True]


@given(st.sets(st.sampled_from(list(combinations(range(24), 2))), min_size=1, max_size=40))
def test_a_layout_is_repeatable_and_keeps_terms_apart(pairs):
    terms, ends = np.unique(np.array(sorted(pairs)).T, return_inverse=True)
    arguments = ends.reshape(2, -1), np.zeros(len(terms), int), 1.0
    places = layout(*arguments)
    assert min(abs(one - two) for one, two in combinations(places, 2)) > 0.5
    assert (places == layout(*arguments)).all()


@pytest.mark.parametrize(
    "graph",
    [
        nx.karate_club_graph(),
        nx.barabasi_albert_graph(400, 2, 0),
        nx.caveman_graph(5, 4),
        nx.path_graph(2),
    ],
)
def test_clusters_are_as_good_as_those_of_networkx(graph):
    clusters = clusters_of(np.array(graph.edges).T)
    ours = [np.flatnonzero(clusters == number) for number in range(clusters.max() + 1)]
    theirs = nx.community.louvain_communities(graph, weight=None, seed=0)
    found, usual = (nx.community.modularity(graph, each, weight=None) for each in (ours, theirs))
    assert found > usual - 0.015
    assert list(map(len, ours)) == sorted(map(len, ours), reverse=True)


def test_ontologies_have_the_colours_that_they_have_in_browser():
    style = (STATIC / "style.grass").read_text()
    assert dict(re.findall(r"node\.([A-Z]+) \{\s+color: (#\w+)", style)) == USUAL_COLOURS
