"""The live sources, against a stand-in that follows their documented behaviour."""

import json
import logging
import re
from itertools import pairwise

import pytest

from ontolink.corpus import Skipped, background_origin, pubmed_origin, trials_origin
from ontolink.corpus.sources import pubmed as client
from ontolink.errors import InputError
from tests.corpus.samples import article, article_set, study
from tests.corpus.stand_in import serving

DOWN = (503, "", {})


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("ontolink.io.web.FIRST_PAUSE", 0)
    monkeypatch.setattr("ontolink.corpus.sources.trials.INTERVAL", 0)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("NCBI_API_KEY", raising=False)


@pytest.fixture
def pubmed(monkeypatch):
    """`entered` maps each PMID to its date of entry. Every third record has no abstract."""

    def answer(request):
        asked, entered = request.fields, server.entered
        assert (asked["db"], asked["tool"]) == ("pubmed", "ontolink")
        if request.path == "/efetch.fcgi":
            ids = sorted({*map(int, asked["id"].split(","))} & entered.keys() - server.withheld)
            return article_set(*(article(n, abstract="Wheeze." * bool(n % 3)) for n in ids))
        first, last = asked.get("mindate", "0"), asked.get("maxdate", "9")
        span = re.search(r"(\d+):(\d+)\[uid]", asked["term"])
        low, high = map(int, span.groups()) if span else (0, 10**9)
        ids = [n for n, day in entered.items() if first <= day <= last and low <= n <= high]
        listed = [str(n) for n in ids[::-1][: min(int(asked.get("retmax", 20)), 9_999)]]
        return json.dumps({"esearchresult": {"count": str(len(ids)), "idlist": listed}})

    with serving(answer) as server:
        server.entered, server.withheld = dict.fromkeys(range(1, 451), "2020/01/01"), set()
        monkeypatch.setenv("ONTOLINK_PUBMED_URL", server.url)
        monkeypatch.setattr(client, "INTERVALS", {False: 0, True: 0})
        yield server


@pytest.fixture
def trials(monkeypatch):
    def answer(request):
        asked = dict(request.fields)
        number = int(asked.pop("pageToken", 0))
        assert asked == server.requests[0].fields and int(asked["pageSize"]) <= 1000
        page = {"studies": [study(n) for n in server.pages[number]]}
        page |= {"totalCount": server.total} if not number else {}
        page |= {"nextPageToken": str(number + 1)} if number + 1 < len(server.pages) else {}
        return json.dumps(page)

    with serving(answer) as server:
        server.pages, server.total = [[1, 2], [], [3]], 3
        monkeypatch.setenv("ONTOLINK_TRIALS_URL", server.url)
        yield server


def pmids(origin):
    return [int(each.id.removeprefix("PMID:")) for each in origin.records]


def test_a_search_past_the_limit_is_split_by_date_and_then_by_number(pubmed, tmp_path):
    pubmed.entered = dict.fromkeys(range(1, 10_101), "1975/01/01")
    pubmed.entered |= {n: f"{1990 + n % 30}/06/15" for n in range(20_000, 20_300)}
    origin = pubmed_origin("asthma", spool=tmp_path)
    assert (origin.name, pubmed.requests) == ("pubmed:asthma", [])
    assert pmids(origin) == sorted(pubmed.entered)


def test_a_list_that_falls_short_of_the_count_is_refused(pubmed, tmp_path):
    pubmed.faults[1] = json.dumps({"esearchresult": {"count": "10000", "idlist": []}})
    with pytest.raises(InputError, match="counts 10,000 records but lists 450"):
        pmids(pubmed_origin("asthma", spool=tmp_path))
    assert len(pmids(pubmed_origin("asthma", spool=tmp_path))) == 450


@pytest.mark.parametrize(
    ("number", "fault"),
    [
        (1, (429, '{"error": "API rate limit exceeded"}', {"Retry-After": 0})),
        (1, '{"esearchresult": {"ERROR": "Search Backend failed:\nException"}}'),
        (1, "<html>Maintenance</html>"),
        (2, DOWN),
        (2, "<eFetchResult><ERROR>Unable to obtain query</ERROR></eFetchResult>"),
        (2, article_set(article(1), article(2))[:-40]),
        (2, article_set(article(1), article(2))),
        (2, article_set()),
        (2, (200, article_set(article(1)), {"Content-Length": 10**6})),
    ],
)
def test_a_passing_fault_loses_and_doubles_nothing(pubmed, tmp_path, number, fault):
    pubmed.faults[number] = fault
    assert pmids(pubmed_origin("asthma", spool=tmp_path)) == list(range(1, 451))


def test_an_interrupted_fetch_resumes(pubmed, tmp_path):
    pubmed.faults = dict.fromkeys(range(4, 9), DOWN)
    with pytest.raises(InputError, match=r"503.*Repeat the command"):
        pmids(pubmed_origin("asthma", spool=tmp_path))
    assert pmids(pubmed_origin("asthma", spool=tmp_path)) == list(range(1, 451))
    assert len(pubmed.requests) == 9


def test_records_that_are_listed_but_not_returned_are_never_lost_in_silence(pubmed, tmp_path):
    pubmed.withheld = {7}
    records = list(pubmed_origin("asthma", spool=tmp_path / "a").records)
    assert [each.place for each in records if isinstance(each, Skipped)] == ["PMID:7"]
    pubmed.withheld = set(range(100))
    with pytest.raises(InputError, match="nothing in place of the records"):
        list(pubmed_origin("asthma", spool=tmp_path / "b").records)


def test_no_match_is_said(pubmed, tmp_path):
    pubmed.entered = {}
    with pytest.raises(InputError, match="pubmed:zzz: no record matches"):
        pmids(pubmed_origin("zzz", spool=tmp_path))


def test_requests_keep_to_three_a_second(pubmed, tmp_path, monkeypatch):
    monkeypatch.undo()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("NCBI_API_KEY", "")
    monkeypatch.setenv("ONTOLINK_PUBMED_URL", pubmed.url)
    pmids(pubmed_origin("asthma", spool=tmp_path))
    assert min(b.time - a.time for a, b in pairwise(pubmed.requests)) >= 1 / 3


@pytest.mark.parametrize("fault", [(400, "s3cret", {}), '{"error": "API key s3cret is invalid"}'])
def test_the_key_is_sent_and_never_shown(pubmed, tmp_path, monkeypatch, caplog, fault):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("NCBI_API_KEY", "s3cret")
    pubmed.faults = dict.fromkeys(range(1, 6), fault)
    with pytest.raises(InputError, match=r"(?i)key") as error:
        pmids(pubmed_origin("asthma", spool=tmp_path))
    assert pubmed.requests[0].fields["api_key"] == "s3cret"
    assert "s3cret" not in str(error.value) + caplog.text + pubmed.requests[0].url


def test_a_background_is_a_seeded_sample_of_abstracts(pubmed, tmp_path):
    pubmed.entered = dict.fromkeys(range(1, 3000, 2), "2020/01/01")
    small, large, other = (
        pmids(background_origin(count, spool=tmp_path, seed=seed))
        for count, seed in [(50, 0), (300, 0), (50, 1)]
    )
    assert small == large[:50] != other
    assert len(set(large)) == 300 and all(n % 3 for n in large)
    assert 1300 < sum(large) / 300 < 1700
    with pytest.raises(InputError, match="only 1,000 of 2,000"):
        pmids(background_origin(2000, spool=tmp_path))


def test_trials_are_paged_past_an_empty_page_and_resume(trials, tmp_path):
    trials.faults = dict.fromkeys(range(3, 8), DOWN)
    with pytest.raises(InputError, match="Repeat the command"):
        list(trials_origin("asthma", spool=tmp_path).records)
    found = list(trials_origin("asthma", spool=tmp_path).records)
    assert [each.id for each in found] == ["NCT00000001", "NCT00000002", "NCT00000003"]
    assert len(trials.requests) == 8


def test_an_expired_page_token_does_not_block_the_next_fetch(trials, tmp_path):
    trials.faults[2] = (400, "", {})
    with pytest.raises(InputError, match="400"):
        list(trials_origin("asthma", spool=tmp_path).records)
    assert len(list(trials_origin("asthma", spool=tmp_path).records)) == 3
    assert "pageToken" not in trials.requests[2].fields


def test_fewer_trials_than_counted_are_refused(trials, tmp_path):
    trials.total = 4
    with pytest.raises(InputError, match="counts 4 studies but sent 3"):
        list(trials_origin("asthma", spool=tmp_path).records)
