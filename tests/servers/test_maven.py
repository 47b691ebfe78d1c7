"""Fetching with the real Maven, into a cache of the test's own."""

from dataclasses import replace

import pytest

from ontolink.errors import OntolinkError
from ontolink.servers import elasticsearch, neo4j


@pytest.fixture
def maven_cache(java, tmp_path, monkeypatch):
    """Empty at first."""
    monkeypatch.setenv("MAVEN_OPTS", f"-Dmaven.repo.local={tmp_path / 'maven'}")
    monkeypatch.setenv("ONTOLINK_CACHE", str(tmp_path / "ontolink"))
    return tmp_path / "maven"


def test_both_servers_are_fetched_into_empty_caches(maven_cache, tmp_path):
    graph, index = neo4j.Neo4j(tmp_path).fetch(), elasticsearch.Elasticsearch(tmp_path).fetch()
    assert (graph / f"lib/neo4j-{neo4j.VERSION}.jar").is_file()
    assert (graph / "static/browser/index.html").is_file()
    assert (index / "bin/elasticsearch").is_file()
    assert list(maven_cache.rglob("elasticsearch-*.zip"))


@pytest.mark.parametrize("name", ["neo4j-browser-*.jar", "maven-dependency-plugin-*.jar"])
def test_a_damaged_file_in_mavens_cache_is_passed_over(maven_cache, tmp_path, name):
    neo4j.BROWSER.install(tmp_path / "first")
    (damaged,) = maven_cache.rglob(name)
    damaged.write_bytes(b"cut short")
    neo4j.BROWSER.install(tmp_path / "second")
    assert (tmp_path / "second/browser/index.html").is_file()


def test_a_download_with_another_digest_is_not_used(maven_cache, tmp_path):
    expected = rf"(?s)not the release.*settings\.xml.*Received SHA-256 {neo4j.BROWSER.sha256}"
    with pytest.raises(OntolinkError, match=expected):
        replace(neo4j.BROWSER, sha256="0" * 64).install(tmp_path / "browser")
    assert not (tmp_path / "browser").exists()
