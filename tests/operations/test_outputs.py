import json
import os
import stat
from xml.etree import ElementTree

import pytest
import rdflib

from ontolink import Workspace
from ontolink.errors import InputError, OntolinkError
from ontolink.io.sample_data import SampleData
from ontolink.operations import demo
from ontolink.stores.connections import Connections
from tests import world

ODD = "\x01\x0b β-lysis"
PLOTS = (
    ("trend", "PR:3", "bronchus"),
    ("compare", "pr", "ti", "asthma", "ataxia", "--all"),
)


@pytest.fixture
def linked(tmp_path):
    """It is the one that `cli` finds."""
    names = {**world.PROCESSES, 3: (ODD.replace(" ", "pyroptosis "), [2])}
    paths = world.write_ontologies(tmp_path, {**world.ONTOLOGIES, "PR": names})
    paths[0].write_text(
        paths[0].read_text().replace("id: PR:3\n", 'id: PR:3\nsynonym: "pyroptosis" EXACT []\n')
    )
    with Workspace(tmp_path / ".ontolink", connections=Connections()) as workspace:
        workspace.load(paths)
        workspace.index(world.write_documents(tmp_path / "documents.jsonl", world.documents()))
        workspace.align("pr", "ti", "di")
        yield workspace


def writers(workspace, folder):
    """Each file that an operation writes, with that operation."""
    return {
        "a.csv": lambda: workspace.export(output=folder / "a.csv"),
        "b.tsv.provenance.json": lambda: workspace.export(output=folder / "b.tsv"),
        "nodes.tsv": lambda: workspace.export(output=folder, format="kgx"),
        "c.html": lambda: workspace.view(output=folder / "c.html"),
        "d.json": lambda: workspace.align("pr", "ti", "di", output=folder / "d.json"),
    }


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("name", "cause"), [("documents.jsonl", "indexed"), (".ontolink/graph.sqlite", "own file")]
)
def test_no_output_replaces_what_is_precious(linked, tmp_path, link, name, cause):
    before = (precious := tmp_path / name).read_bytes()
    (folder := tmp_path / "out").mkdir()
    for file, write in (ways := writers(linked, folder)).items():
        link(precious, folder / file)
        with pytest.raises(InputError, match=f"{file}.*{cause}"):
            write()
    assert precious.read_bytes() == before
    assert {path.name for path in folder.iterdir()} == {*ways}


def test_a_workspace_s_folder_takes_other_files(linked):
    assert linked.export(output=linked.path / "links.tsv")
    for name in "phrases.tsv", "cache/links.tsv":
        with pytest.raises(InputError, match="own file"):
            linked.export(output=linked.path / name)


def test_no_plot_replaces_an_indexed_file(linked, tmp_path, cli):
    (tmp_path / "plot.svg").symlink_to("documents.jsonl")
    for words in *PLOTS, ("backtest", "pr.obo"):
        assert "indexed here" in cli(*words, "--plot", "plot.svg", fails=True).stderr


def test_the_sample_files_replace_no_indexed_file(linked, tmp_path, monkeypatch):
    (sample := tmp_path / "sample").mkdir()
    (file := sample / "documents.jsonl").write_bytes((tmp_path / "documents.jsonl").read_bytes())
    monkeypatch.setattr(demo, "fetch", lambda: SampleData([], [file]))
    assert demo.copy_files(linked.path, tmp_path) == [tmp_path / file.name]
    file.write_text("other")
    with pytest.raises(InputError, match="indexed here"):
        demo.copy_files(linked.path, tmp_path)
    assert demo.copy_files(linked.path, tmp_path / "new")[0].read_text() == "other"


def test_an_empty_result_replaces_nothing(linked, tmp_path):
    (folder := tmp_path / "out").mkdir()
    names = {"a.tsv": None, "a.parquet": None, "a.graphml": None, "a.ttl": None, "kgx": "kgx"}
    for name, format in names.items():
        linked.export(output=folder / name, format=format)
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    for name, format in names.items():
        with pytest.raises(InputError, match="no links to write"):
            linked.export("duodenum", output=folder / name, format=format)
    with pytest.raises(InputError, match="no links to write"):
        linked.align("pr", "ti", "porphyria", output=folder / "a.tsv")
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    assert linked.export("duodenum", output=folder / "new.tsv") == 0


def test_modes_and_links_are_kept(linked, tmp_path):
    (folder := tmp_path / "out").mkdir()
    for file, write in writers(linked, folder).items():
        (real := tmp_path / file).touch(0o600)
        (folder / file).symlink_to(real)
        write()
        assert (folder / file).is_symlink() and real.stat().st_size
        assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_rows_are_printed_in_any_encoding(linked, cli):
    narrow = {"PYTHONIOENCODING": "cp1252"}
    for words in ("links",), ("related", "bronchus", "--to", "pr"), ("explain", *PLOTS[0][1:]):
        assert r"\u03b2-lysis" in cli(*words, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "β-lysis" in cli("links", "--format", "tsv", env=narrow).stdout
    rows = json.loads(cli(*PLOTS[1], "--format", "json", env=narrow).stdout)
    assert any("β-lysis" in row["subject_name"] for row in rows)


def test_control_characters_break_no_file(linked, tmp_path, cli):
    for words in PLOTS:
        cli(*words, "--plot", f"{words[0]}.svg")
    linked.view(output=tmp_path / "view.svg")
    linked.export(output=tmp_path / "links.graphml")
    for name in "trend.svg", "compare.svg", "view.svg", "links.graphml":
        assert "pyroptosis" in "".join(ElementTree.parse(tmp_path / name).getroot().itertext())
    linked.export(output=tmp_path / "links.ttl")
    labels = rdflib.Graph().parse(tmp_path / "links.ttl").objects(None, rdflib.RDFS.label)
    assert any("\x01\x0b" in label for label in labels)
    linked.export(output=tmp_path / "kgx", format="kgx")
    lines = (tmp_path / "kgx/nodes.tsv").read_text("utf-8").splitlines()
    assert len({line.count("\t") for line in lines}) == 1


def test_links_are_turned_round_only_on_request(linked):
    before = linked.links()
    for scopes in ("ti", "pr", "di"), ("bronchus", "all", "asthma"):
        with pytest.raises(OntolinkError, match="turn round the links of `align pr ti --context"):
            linked.align(*scopes)
    linked.align("ti", "pr")
    assert linked.links(context="di").equals(before)
    linked.align("ti", "pr", "di", replace=True)
    assert set(linked.links(context="di")["subject"]) == set(before["object"])


def test_no_output_replaces_an_ontology_but_our_own_exports(linked, tmp_path):
    for name, content in {
        "terms.csv": "id,name\n1,liver\n",
        "terms.ttl": "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n<urn:a> a owl:Class .\n",
        "terms.obo": "[Term]\nid: A:1\nname: liver\n",
    }.items():
        (path := tmp_path / name).write_text(content)
        with pytest.raises(InputError, match="it is an ontology"):
            linked.export(output=path, format="csv" if "csv" in name else "rdf")
        assert path.read_text() == content
    for name in "a.ttl", "a.ttl.gz", "a.csv", "a.tsv", "a.parquet", "a.graphml", "kgx":
        format = "kgx" if name == "kgx" else None
        assert linked.export(output=tmp_path / name, format=format)
        assert linked.export(output=tmp_path / name, format=format)
