"""The page of `ontolink view`, driven offline in headless Chromium."""

import random

import polars as pl
import pytest
from playwright.sync_api import expect

from ontolink.errors import OntolinkError
from ontolink.links.schema import CLAIMED
from ontolink.operations.shared.evidence import SENTENCES
from ontolink.output.network import SCREEN, network
from ontolink.output.page import write_page
from tests.output.odd_world import CONTEXT, FORMULA, QUOTED, SCRIPT, SENTENCE


@pytest.fixture
def visit(chromium):
    """Open a file. Afterwards, check that it raised no error and asked for nothing else."""
    context = chromium.new_context(viewport={"width": 1400, "height": 900}, offline=True)
    asked, problems = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("console", lambda note: problems.append(note.text))

    def open_page(path):
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not problems
    assert len(asked) == 1 and asked[0].startswith("file:")


@pytest.fixture
def page(odd, visit, tmp_path):
    assert odd.view(output=tmp_path / "view.html") == 4
    return visit(tmp_path / "view.html")


def column(page, number):
    return page.locator(f"#links tbody td:nth-child({number})").all_text_contents()


def drawn(page):
    """The numbers of terms and lines, once the next frame has applied the styles."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate("['node', 'edge'].map(kind => graph.cy.$(`${kind}:visible`).length)")


def search(page, text):
    """With real keys: `fill` would get past a handler that cancels them."""
    page.get_by_label("Search").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def click_on_network(page, place):
    spot = page.evaluate(place)
    page.locator("#graph").click(position=spot)


def test_search_and_filters_narrow_the_network_and_the_table(page):
    assert drawn(page) == [5, 3]
    search(page, "CEREB")
    assert (drawn(page), sorted(column(page, 1))) == ([3, 2], [FORMULA, "myelination"])
    page.get_by_label("Context").select_option(label="ataxia (2)")
    assert (drawn(page), column(page, 1)) == ([2, 1], ["myelination"])
    expect(page.get_by_role("status")).to_have_text("1 of 4 links")
    search(page, "go:0000001")
    assert column(page, 5) == ["12"]
    search(page, "absent")
    expect(page.get_by_text("No link passes these filters.")).to_be_visible()
    page.get_by_role("button", name="Reset").click()
    assert (drawn(page), len(column(page, 1))) == ([5, 3], 4)
    page.get_by_label("Score").press("End")
    assert (drawn(page), column(page, 5)) == ([2, 1], ["40"])


def test_the_filters_work_by_keyboard_alone(page):
    keys = page.keyboard
    keys.press("Tab")
    keys.type("cerebx")
    keys.press("Backspace")
    keys.press("Enter")
    expect(page.get_by_label("Search")).to_have_value("cereb")
    expect(page.get_by_role("status")).to_have_text("2 of 4 links")
    keys.press("Tab")
    keys.type("ataxia")
    assert column(page, 4) == ["ataxia"]
    for key in "Tab", "Tab", "Tab", "Enter":
        keys.press(key)
    expect(page.get_by_role("status")).to_have_text("4 links")
    keys.press("Tab")
    for pressed in "true", "false":
        keys.press("Space")
        expect(page.locator("#legend :focus")).to_have_attribute("aria-pressed", pressed)


def test_the_table_works_by_keyboard_alone(page):
    keys, rows = page.keyboard, page.locator("#links tbody tr")
    page.locator("#links").get_by_role("button", name="Relevance").focus()
    for key in "Tab", "Tab", "Tab", "Shift+Tab", "Enter":
        keys.press(key)
    expect(rows.nth(1)).to_have_class("chosen")
    expect(page.locator("#panel")).to_contain_text("Evidence")
    keys.press("Escape")
    expect(page.locator("#links tr.chosen")).to_have_count(0)


def test_text_can_be_copied_and_pasted(page):
    cell = page.locator("#links").get_by_role("cell", name="myelination").first
    cell.click()
    cell.select_text()
    page.keyboard.press("ControlOrMeta+c")
    page.get_by_label("Search").press("ControlOrMeta+v")
    expect(page.get_by_label("Search")).to_have_value("myelination")
    assert set(column(page, 1)) == {"myelination"}


def test_the_table_sorts(page):
    page.locator("#links").get_by_role("button", name="Documents").click()
    assert column(page, 5) == ["40", "25", "18", "12"]
    page.locator("#links").get_by_role("button", name="Documents").click()
    assert column(page, 5) == ["12", "18", "25", "40"]


def test_the_legend_follows_the_colouring(page):
    legend = page.locator("#legend button")
    colours = "terms.map(term => graph.cy.$id(`t${term.number}`).data('colour'))"
    assert legend.all_text_contents() == ["GO", "UBERON"]
    assert page.evaluate(colours) == ["#0072B2"] * 3 + ["#009E73"] * 2
    page.get_by_label("Colour by").select_option("cluster")
    assert legend.all_text_contents() == ["cerebellum", SCRIPT]
    script, formula, myelination, quoted, cerebellum = page.evaluate(colours)
    assert script == quoted != formula == myelination == cerebellum
    legend.first.click()
    assert column(page, 3) == ["cerebellum"] * 2


def test_a_click_on_a_line_leads_to_counts_and_evidence(odd, page):
    click_on_network(page, "graph.cy.$('edge[source = \"t0\"]').renderedMidpoint()")
    panel = page.locator("#panel")
    panel.get_by_role("button", name="ataxia").click()
    link = odd.links("GO:0000001", "ataxia").row(0, named=True)
    assert panel.locator(".counts td").all_text_contents() == ["12", "0", "0", "288"]
    quotes = panel.locator(".quote")
    assert quotes.locator("a").all_text_contents() == link["evidence"] != []
    number = link["evidence"][0].removeprefix("PMID:")
    first = quotes.first
    expect(first.locator("a")).to_have_attribute(
        "href", f"https://pubmed.ncbi.nlm.nih.gov/{number}/"
    )
    expect(first.locator("p").first).to_have_text(SENTENCE.format("pyroptosis", "bronchus"))
    assert first.locator("mark").all_text_contents() == ["pyroptosis", "bronchus"]


def test_a_click_on_a_term_lists_its_links(page):
    click_on_network(page, "graph.cy.$id('t4').renderedPosition()")
    expect(page.locator("#panel h2")).to_have_text("cerebellum UBERON:0000002")
    page.locator("#panel").get_by_role("button", name="myelination").click()
    expect(page.locator("#links tr.chosen")).to_contain_text("myelination")
    page.keyboard.press("Escape")
    expect(page.locator("#panel")).to_contain_text("ontolink align go uberon --context doid")


def test_names_stay_text(odd, visit, tmp_path):
    odd.view("GO:0000001", "DOID:1", output=tmp_path / "view.html")
    page = visit(tmp_path / "view.html")
    assert page.locator("h1").text_content() == f"Links of {SCRIPT} in {CONTEXT}"
    assert [column(page, number) for number in (1, 3, 4)] == [[SCRIPT], [QUOTED], [CONTEXT]]
    page.locator("#links tbody tr").click()
    assert page.locator("#panel h2 button").all_text_contents() == [SCRIPT, QUOTED]
    assert page.locator("script").count() == 2
    assert page.locator("img, u, #panel i, header b, .where b b").count() == 0
    assert page.evaluate("window.hacked") is None


def test_stale_links_are_marked(stale, visit, tmp_path):
    stale.view(output=tmp_path / "view.html")
    page = visit(tmp_path / "view.html")
    expect(page.locator("#stale")).to_have_text("4 stale")
    assert page.evaluate("graph.cy.edges().map(e => e.style('line-style'))") == ["dashed"] * 3
    page.locator("#links tbody tr").first.click()
    expect(page.locator("#panel")).to_contain_text("This link is stale")


def test_evidence_that_has_been_removed_is_said_to_be(own, visit, tmp_path):
    own.remove_documents(own.origins()["origin"][0])
    own.view(output=tmp_path / "view.html")
    page = visit(tmp_path / "view.html")
    page.locator("#links tbody tr").first.click()
    expect(page.locator(".quote").first).to_contain_text("no longer stored")


def test_links_with_no_context_can_be_chosen_alone(own, visit, tmp_path):
    own.align("go", "uberon")
    own.view(output=tmp_path / "view.html")
    page = visit(tmp_path / "view.html")
    page.get_by_label("Context").select_option(label="no context (3)")
    assert column(page, 4) == ["no context"] * 3
    page.locator("#links tbody tr").first.click()
    expect(page.locator("#panel")).to_contain_text("in the whole corpus")
    expect(page.locator("#panel mark").first).to_be_visible()


def test_arrows_and_bars_point_at_what_is_acted_on(claimed, visit, tmp_path):
    claimed.view(output=tmp_path / "view.html")
    page = visit(tmp_path / "view.html")
    heads = """graph.cy.edges().toArray().flatMap(edge => ['source', 'target'].map(end =>
        [edge[end]().data('term').name, edge.style(`${end}-arrow-shape`)]))"""
    assert {name: shape for name, shape in page.evaluate(heads) if shape != "none"} == {
        **dict.fromkeys(["hyperglycemia", "apoptosis"], "tee"),
        **dict.fromkeys(["lactic acidosis", "myopathy"], "triangle"),
    }
    assert sorted(column(page, 2)) == ["causes", "causes", "is lowered by", "no effect", "treats"]
    line = "graph.cy.edges().filter(edge => edge.target().data('term').name == 'hyperglycemia')"
    click_on_network(page, f"{line}.renderedMidpoint()")
    expect(page.locator("#panel")).to_contain_text("say that metformin treats hyperglycemia")
    assert page.locator(".quote b").all_text_contents() == [*["treats · "] * 4, "no effect · "]


def test_a_characteristic_link_is_shown_by_its_own_score(odd, visit, tmp_path):
    links = odd.links(limit=1).with_columns(
        *(pl.lit(None, kind).alias(name) for name, kind in CLAIMED.items()),
        kind=pl.lit("characteristic"),
        direction=pl.lit("negative"),
        score=-1.0,
        context_score=77.0,
    )
    drawing = network(links, odd.reader().vocabulary.terms, "One", "", SCREEN)
    write_page(drawing, SENTENCES.to_frame(), {"runs": []}, "ontology", tmp_path / "one.html")
    page = visit(tmp_path / "one.html")
    page.locator("#links tbody tr").click()
    assert (column(page, 2), column(page, 6)) == ([""], ["77"])
    expect(page.locator(".figures")).to_contain_text("77score")
    assert "than expected" not in page.locator("body").inner_text()


def test_current_links_are_not(page):
    assert "stale" not in page.locator("body").inner_text()


def test_two_thousand_links_are_all_drawn_and_listed_as_needed(odd, visit, tmp_path):
    rng = random.Random(0)
    pairs = [divmod(number, 400) for number in rng.sample(range(400 * 400), 2000)]
    ids = [f"{prefix}:{number:03}" for prefix in "AB" for number in range(400)]
    links = odd.links().sample(2000, with_replacement=True, seed=0)
    links = links.with_columns(
        subject=pl.Series([ids[one] for one, _ in pairs]),
        object=pl.Series([ids[400 + two] for _, two in pairs]),
    )
    terms = pl.DataFrame({"id": ids, "name": ids, "ontology": [id[0] for id in ids]})
    large = network(links, terms, "Large", "", SCREEN)
    write_page(large, SENTENCES.to_frame(), {"runs": []}, "ontology", tmp_path / "large.html")
    page = visit(tmp_path / "large.html")
    rows = page.locator("#links tbody tr")
    assert drawn(page)[1] == 2000
    listed = rows.count()
    assert listed < 100
    rows.last.scroll_into_view_if_needed()
    expect(rows).to_have_count(2 * listed)
    search(page, "A:007")
    assert drawn(page)[1] == rows.count() == sum(one == 7 for one, _ in pairs) > 0


def test_the_command_says_that_it_shows_only_the_best(odd, cli, visit, tmp_path):
    done = cli("view", "--workspace", odd.path, "--limit", 2, "--output", "best.html")
    assert "These are the best 2 links" in done.stderr
    page = visit(tmp_path / "best.html")
    expect(page.locator("header")).to_contain_text("The best 2 links")
    assert column(page, 5) == [str(count) for count in odd.links(limit=2)["both"]]


@pytest.mark.parametrize(
    ("name", "options", "problem"),
    [
        ("view.docx", {}, "must end in one of .html"),
        ("absent/view.html", {}, "folder does not exist"),
        ("view.html", {"limit": 5001}, "up to 5,000"),
        ("view.html", {"context": "porphyria"}, "no links to show"),
        ("view.svg", {"colour": "size"}, "by ontology or by cluster"),
    ],
)
def test_refusals_write_nothing(odd, tmp_path, name, options, problem):
    with pytest.raises(OntolinkError, match=problem):
        odd.view(output=tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
