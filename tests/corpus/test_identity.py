"""Which records are one paper, whatever the order in which they come and go."""

import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontolink import OntolinkError, Workspace
from ontolink.corpus.identity.likeness import same_text
from ontolink.corpus.identity.records import held_in
from ontolink.ontology import read_ontology
from ontolink.recognize import annotate
from ontolink.stores.connections import Connections
from tests.world import write_documents, write_ontologies

LONG = " ".join(f"Finding {number} of this study concerns asthma." for number in range(12))


@pytest.fixture
def study(embedded, tmp_path):
    """Indexes records as the named file, and returns the outcomes."""
    embedded.load(write_ontologies(tmp_path))

    def index(name, *records, **options):
        counts = embedded.index(write_documents(tmp_path / f"{name}.jsonl", records), **options)
        return {outcome: n for outcome, _, n in counts.rows() if n}

    return index


def stored(workspace):
    entries = (entry for entry in workspace._stores.index.entries() if not entry.withdrawn)
    return sorted((entry.document for entry in entries), key=lambda document: document.id)


def texts(workspace):
    return sorted(document.text for document in stored(workspace))


@pytest.mark.parametrize("together", [True, False], ids=["one file", "two files"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"id": 1, "title": "First"}, {"id": 1, "title": "Second"}),
        ({"id": 1, "title": "Case report"}, {"id": 1, "title": "Case report"}),
        ({"id": "a1"}, {"id": "a1"}),
        ({"id": "N/A"}, {"id": "N/A"}),
        ({"title": "Case report", "year": 2020}, {"title": "Case report", "year": 2020}),
        ({"pmid": 1, "title": "Case report"}, {"title": "Case report"}),
        ({"doi": "10.1000/s1", "title": "Poster 1"}, {"doi": "10.1000/s1", "title": "Poster 2"}),
        ({"doi": "10.1000/s1", "pmid": 1}, {"doi": "10.1000/s1", "pmid": 2}),
        ({"id": "NCT00000001", "title": "Design"}, {"id": "NCT00000001", "title": "Results"}),
    ],
)
def test_a_weak_key_never_merges_different_texts(study, embedded, one, other, together):
    records = one | {"text": "Asthma in a child."}, other | {"text": "Asthma in a man."}
    for name, some in [("both", records)] if together else zip("ab", zip(records), strict=True):
        study(name, *some)
    assert (texts(embedded), embedded.count("asthma")) == ([r["text"] for r in records], 2)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"id": 1, "title": "On asthma"}, {"id": 9, "title": "ON ASTHMA."}),
        ({"pmid": 1, "title": "Ménière", "year": 2020}, {"title": "Meniere", "year": 2021}),
        ({"pmid": 1, "title": "On asthma"}, {"doi": "10.1000/a", "title": "On asthma"}),
        ({"doi": "10.1000/A", "title": "[On asthma]"}, {"doi": "10.1000/a", "title": "Zum Asthma"}),
        ({"id": "N/A", "title": "On asthma"}, {"pmid": 1, "title": "On asthma", "year": 2020}),
        ({"id": "note-1"}, {"id": "note-1"}),
    ],
)
def test_one_paper_from_two_exports_is_one_document(study, embedded, one, other):
    study("a", one | {"text": LONG})
    study("b", other | {"text": f"BACKGROUND: {LONG} © The publisher."})
    assert len(stored(embedded)) == 1
    assert embedded.origins()["documents"].to_list() == [1, 1]


def test_titles_alone_merge_only_where_nothing_else_could_be_meant(study, embedded):
    study("titles", {"title": "CD4+ cells"}, {"title": "CD4- cells"}, {"title": "Case report"})
    study("first", {"pmid": 1, "title": "Case report", "text": "Asthma."})
    assert embedded.count() == 3
    study("second", {"pmid": 2, "title": "Case report", "text": "Ataxia."})
    assert embedded.count() == 5


def test_records_that_the_user_numbered_stay_apart_and_keep_their_names(study, embedded):
    same = {"title": "Study", "text": "Asthma."}
    study("a", *({"id": id} | same for id in (1, 2, "x", "y")))
    assert [document.id for document in stored(embedded)][2:] == ["x", "y"]
    study("b", {"id": "x", "text": "Ataxia."})
    assert sum(document.id.startswith("x@") for document in stored(embedded)) == 2


def test_a_record_with_no_id_and_no_title_is_known_by_its_text(study, embedded):
    study("a", {"text": "Asthma."}, {"text": "Ataxia."}, {"text": "Asthma."})
    assert [document.id[:5] for document in stored(embedded)] == ["text@"] * 2


def test_annotate_keeps_the_rows_of_two_files_apart(tmp_path):
    paths = [write_documents(tmp_path / f"{n}.jsonl", [{"id": 1, "text": "Asthma"}]) for n in "ab"]
    rows = annotate(paths, [read_ontology(path) for path in write_ontologies(tmp_path)])
    assert rows["document"].to_list() == ["1", "1#2"]


def test_the_rows_of_one_paper_are_joined(study, embedded):
    rows = [{"pmid": 1, "text": text} for text in ("Pyroptosis first.", "Ataxia next.", "Ataxia")]
    assert study("sentences", *rows[:2], rows[0]) == {"added": 1, "merged": 2}
    assert texts(embedded) == ["Pyroptosis first.\nAtaxia next."]


def pubmed(path, text, revised):
    path.write_text(
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><DateRevised>"
        f"<Year>{revised}</Year><Month>01</Month><Day>01</Day></DateRevised><Article>"
        f"<ArticleTitle>T</ArticleTitle><Abstract><AbstractText>{text}</AbstractText></Abstract>"
        "</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"
    )
    return path


@pytest.mark.parametrize("step", [1, -1])
def test_level_then_revision_then_length_decide_and_each_removal_uncovers_the_next(
    study, embedded, tmp_path, step
):
    (full := tmp_path / "full.nxml").write_text(
        '<article><front><article-meta><article-id pub-id-type="pmid">1</article-id>'
        "</article-meta></front><body><p>Body.</p></body></article>"
    )
    files = {
        "Body.": full,
        "New.": pubmed(tmp_path / "new.xml", "New.", 2021),
        "Older and longer.": pubmed(tmp_path / "old.xml", "Older and longer.", 2020),
        LONG: write_documents(tmp_path / "long.jsonl", [{"pmid": 1, "text": LONG}]),
        "Short.": write_documents(tmp_path / "short.jsonl", [{"pmid": 1, "text": "Short."}]),
        "": write_documents(tmp_path / "title.jsonl", [{"pmid": 1, "title": LONG * 2}]),
    }
    for path in list(files.values())[::step]:
        embedded.index(path)
    for text, path in files.items():
        assert [each.strip() for each in texts(embedded)] == [text]
        embedded.remove_documents(path)
    assert embedded.count() == 0


@pytest.mark.parametrize("key", [{"pmid": 1}, {"doi": "10.1000/a"}, {"year": 2020}])
@pytest.mark.parametrize("step", [1, -1])
def test_a_retraction_lasts_while_an_origin_states_it(study, embedded, tmp_path, key, step):
    paper = key | {"title": "On asthma", "text": "Asthma."}
    exports = [("old", paper), ("new", paper | {"publication type": "Retracted Publication"})]
    for name, record in exports[::step] * 2:
        study(name, record)
    assert embedded.count() == 0
    embedded.remove_documents(tmp_path / "new.jsonl")
    assert embedded.count("asthma") == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"id": 2, "title": "Ataxai", "text": LONG}, {"id": 2, "title": "Ataxia", "text": LONG}),
        (
            {"id": 2, "title": "Two", "text": "Asthma."},
            {"id": 2, "title": "Two", "text": "Ataxia."},
        ),
        ({"id": 2, "text": "It was seen in asthma."}, {"id": 2, "text": "It was seen in ataxia."}),
        (
            {"id": 3, "title": "Two", "text": "Ataxia."},
            {"id": 2, "title": "Two", "text": "Ataxia."},
        ),
        ({"title": "Ataxai", "text": LONG}, {"title": "Ataxia", "text": LONG}),
        ({"id": "note", "text": LONG}, {"id": "note", "text": "Ataxia."}),
        ({"pmid": 2, "text": LONG}, {"pmid": 2, "text": "Ataxia."}),
    ],
)
def test_an_edited_record_replaces_its_old_self(study, embedded, before, after):
    first = {"id": 1, "title": "One", "text": "Porphyria."}
    study("export", first, before)
    assert study("export", first, after) == {"unchanged": 1, "replaced": 1}
    assert (embedded.count(), embedded.count("ataxia")) == (2, 1)


def test_what_a_file_no_longer_has_is_kept_and_reported_until_sync(study, embedded, caplog):
    papers = [
        {"title": f"On {name}", "text": f"{name}."} for name in ("asthma", "ataxia", "pleura")
    ]
    study("export", papers[0] | {"id": 1}, papers[1] | {"id": 2})
    assert study("export", papers[2] | {"id": 1}) == {"added": 1, "kept": 2}
    assert "2 documents are no longer in" in caplog.text
    study("other", papers[1])
    assert study("export", papers[2] | {"id": 1}, sync=True) == {"unchanged": 1, "deleted": 1}
    assert texts(embedded) == ["ataxia.", "pleura."]


def test_a_stand_in_for_an_abstract_makes_no_paper_the_edit_of_another(study, embedded):
    def export(*titles):
        rows = [{"id": n, "title": t, "text": "None was given."} for n, t in enumerate(titles)]
        return study("export", *rows)

    export("On asthma", "On ataxia")
    assert export("On emphysema", "On porphyria") == {"added": 2, "kept": 2}


def test_less_in_a_file_erases_nothing_until_sync(study, embedded):
    paper = {"pmid": 1, "title": "A study", "text": "Asthma.", "keywords": "ataxia"}
    study("export", paper, keywords=True)
    study("export", paper)
    study("export", {"pmid": 1, "title": "A study"})
    assert embedded.count("asthma", "ataxia") == 1
    study("export", {"pmid": 1, "title": "A study"}, sync=True)
    assert (embedded.count(), embedded.count("asthma")) == (1, 0)


def test_moved_and_edited_text_files_follow(workspace, tmp_path):
    workspace.load(write_ontologies(tmp_path))
    (first := tmp_path / "first").mkdir()
    for name, text in {"1": "Asthma.", "b": "Ataxia.", "c": "Pleura."}.items():
        (first / f"{name}.txt").write_text(text)
    workspace.index(first)
    before = stored(workspace)
    workspace.index(second := first.rename(tmp_path / "second"))
    assert stored(workspace) == before
    assert all("second" in origin for origin in workspace.origins()["origin"])
    (second / "1.txt").write_text("Emphysema.")
    (second / "b.txt").rename(second / "renamed.txt")
    (second / "c.txt").unlink()
    assert workspace.index(second).filter(outcome="kept")["records"].item() == 1
    assert texts(workspace) == ["Ataxia.", "Emphysema.", "Pleura."]
    workspace.index(second, sync=True)
    assert texts(workspace) == ["Ataxia.", "Emphysema."]


def test_a_file_that_fails_is_not_synced(study, embedded, tmp_path):
    study("export", {"pmid": 1, "text": "Asthma."})
    (tmp_path / "export.jsonl").write_text("")
    with pytest.raises(OntolinkError, match="empty"):
        embedded.index(tmp_path / "export.jsonl", sync=True)
    assert embedded.count() == 1


def test_source_names_the_source(study, embedded):
    study("a", {"pmid": 1, "text": "Asthma.", "source": "theirs"}, source="mine")
    assert embedded.sources().rows() == [("mine", 1)]


RECORDS = st.fixed_dictionaries(
    {
        "text": st.sampled_from(
            ["", "Asthma.", "Ataxia.", "Pleura, in asthma.", LONG, LONG + " So."]
        )
    },
    optional={
        "title": st.sampled_from(["Case report", "CASE REPORT.", "On glycolysis"]),
        "id": st.sampled_from([1, 2, "a", "b", "N/A"]),
        "pmid": st.sampled_from([1, 2]),
        "doi": st.sampled_from(["10.1000/a", "10.1000/b"]),
        "year": st.sampled_from([2020, 2021, 2024]),
        "publication type": st.sampled_from(["Review"] * 3 + ["Retracted Publication"]),
    },
).filter(lambda record: record["text"] or "title" in record)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(RECORDS, min_size=1, max_size=4), min_size=4, max_size=4),
    st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=3, max_size=9),
)
def test_any_order_of_index_and_remove_gives_the_remaining_exports(
    workspace, tmp_path, exports, steps
):
    workspace.load(ontologies := write_ontologies(tmp_path))
    if workspace.origins().height:
        workspace.remove_documents(tmp_path)
    paths = [write_documents(tmp_path / f"{n}.jsonl", records) for n, records in enumerate(exports)]
    remaining = set()
    for number, removing in steps:
        if removing and number in remaining:
            workspace.remove_documents(paths[number])
            remaining.remove(number)
        else:
            workspace.index(paths[number])
            remaining.add(number)

    shutil.rmtree(tmp_path / "afresh", ignore_errors=True)
    afresh = Workspace(tmp_path / "afresh", connections=Connections())
    afresh.load(ontologies)
    if remaining:
        afresh.index(paths[number] for number in sorted(remaining))
    assert stored(workspace) == stored(afresh)
    assert workspace.origins().equals(afresh.origins())
    for terms in (), ("asthma",), ("ataxia",), ("pleura", "asthma"), ("glycolysis",):
        assert workspace.count(*terms) == afresh.count(*terms)

    # Every text is kept. It is counted too, unless an id ties it to a better one or a retraction.
    records = held_in(workspace._stores.index.entries())
    given = [r for n in remaining for r in exports[n] if "Retracted" not in str(r)]
    assert {r["text"] for r in given} <= {record.document.text for record in records}
    for record in (r for r in records if r.document.text and not r.entry.withdrawn):
        assert record.shared_ids() or same_text(record.document.text, record.entry.document.text)
