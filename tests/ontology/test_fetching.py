import gzip
from datetime import date

import pytest

from ontolink.errors import InputError
from ontolink.ontology import read_ontology
from tests.corpus.stand_in import serving
from tests.ontology.samples import HGNC, HUMAN, MESH, OBO, TURTLE, gene_info

DOWN = (503, "", {})


@pytest.fixture
def host(monkeypatch, tmp_path):
    with serving(lambda request: server.files.get(request.path, (404, "", {}))) as server:
        server.files = {}
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("ontolink.io.web.FIRST_PAUSE", 0)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("ONTOLINK_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("ONTOLINK_OBO_URL", server.url)
        monkeypatch.setenv("ONTOLINK_BIOPORTAL_URL", server.url)
        yield server


def test_an_id_is_fetched_as_obo_or_else_as_owl(host):
    host.files = {"/toy.obo": (302, "", {"Location": "/v2"}), "/v2": OBO, "/other.owl": TURTLE}
    assert read_ontology("TOY").digest == read_ontology("other").digest
    with pytest.raises(InputError, match="typo: no such file, and no ontology"):
        read_ontology("typo")


def test_a_file_comes_before_an_id_and_imports_are_not_fetched(host, tmp_path):
    (tmp_path / "toy").write_text(f"import: {host.url}/a.obo\n{OBO}")
    (tmp_path / "other").write_text(f"{TURTLE}:toy owl:imports <{host.url}/a.owl> .")
    assert len(read_ontology("toy")) == len(read_ontology("other")) == 3
    assert not host.requests


def test_a_copy_serves_only_while_it_is_current_or_the_host_is_down(host, caplog):
    host.files["/toy.obo"] = (200, OBO, {"ETag": '"1"'})
    read_ontology("toy")
    host.files["/toy.obo"] = (304, "", {})
    assert read_ontology("toy").version == "2024-05-01"
    assert host.requests[-1].headers["If-None-Match"] == '"1"'
    host.files["/toy.obo"] = OBO.replace("2024", "2025")
    assert read_ontology("toy").version == "2025-05-01"
    host.files["/toy.obo"] = DOWN
    assert read_ontology("toy").version == "2025-05-01"
    assert "earlier download" in caplog.text


def test_a_broken_download_is_tried_again(host):
    host.files["/a.gz"] = gzip.compress(OBO.encode())
    host.faults = {1: DOWN, 2: (200, OBO[:200], {"Content-Length": len(OBO)})}
    assert len(read_ontology(f"{host.url}/a.gz")) == 3


@pytest.mark.parametrize("reply", [DOWN, (403, "", {}), "<html></html>"])
def test_messages_name_the_url_without_its_secrets(host, reply):
    host.files["/a.obo"] = reply
    with pytest.raises(InputError) as error:
        read_ontology(host.url.replace("//", "//me:s3cret@") + "/a.obo?apikey=s3cret")
    assert str(error.value).startswith(f"{host.url}/a.obo: ")
    assert "s3cret" not in str(error.value)


def test_bioportal_gets_the_key_and_no_other_host_does(host, monkeypatch):
    monkeypatch.delenv("BIOPORTAL_API_KEY", raising=False)
    with pytest.raises(InputError, match="set BIOPORTAL_API_KEY"):
        read_ontology("bioportal:TOY")
    monkeypatch.setenv("BIOPORTAL_API_KEY", "s3cret")
    with serving(lambda _: TURTLE) as storage:
        host.files["/ontologies/TOY/download"] = (302, "", {"Location": storage.url})
        assert len(read_ontology("bioportal:toy")) == 3
    assert host.requests[0].headers["Authorization"] == "apikey token=s3cret"
    assert "Authorization" not in storage.requests[0].headers
    host.files["/ontologies/CLOSED/download"] = (403, "", {})
    with pytest.raises(InputError, match="licence"):
        read_ontology("bioportal:CLOSED")


def test_genes_and_the_newest_mesh_are_fetched_by_name(host, monkeypatch, caplog):
    for name in "HGNC", "NCBIGENE", "MESH":
        monkeypatch.setenv(f"ONTOLINK_{name}_URL", host.url)
    with pytest.raises(InputError, match=r"mesh: .* has no desc"):
        read_ontology("mesh")
    year = date.today().year
    host.files = {
        "/hgnc_complete_set.txt": HGNC,
        "/Mammalia/Homo_sapiens.gene_info.gz": gzip.compress(gene_info(*HUMAN).encode()),
        f"/desc{year + 1}.gz": "<html>Not found</html>",
        f"/desc{year}.gz": gzip.compress(MESH.encode()),
    }
    for name in "hgnc", "ncbigene", "MeSH":
        assert read_ontology(name).name == name.lower()
    host.files = dict.fromkeys(host.files, DOWN)
    assert read_ontology("mesh").version == "2025"
    assert "earlier download" in caplog.text
