"""PubMed, through NCBI's E-utilities."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ontolink.corpus.columns import DocumentFile, Wanted
from ontolink.corpus.document import Document, Skipped
from ontolink.corpus.entry import Item, RawEntry, records
from ontolink.corpus.formats import pubmed
from ontolink.corpus.sources.spool import Reply, Spool, json_object, spooled
from ontolink.errors import InputError
from ontolink.io.files import text_files
from ontolink.io.web import Refused, setting
from ontolink.notes import log

MOST_LISTED = 9_999
"""A search lists no more ids than this, however it is paged."""
BATCH = 200
INTERVALS = {False: 1 / 3, True: 1 / 10}
"""Seconds between requests, without and with a key."""

_HIGHEST_PMID = 2**27
_FRUITLESS_BATCHES = 50
_MOST_WITHDRAWN = 20
"""More listed records than this, missing from one batch, are a fault of the service."""


class _Found(NamedTuple):
    total: int
    pmids: list[int]
    ignored: list[str]


def matching(query: str, folder: Path) -> Iterator[Item]:
    with _session(f"pubmed:{query}", folder) as spool:
        found = _search(spool, term=query)
        for phrase in found.ignored:
            log.warning("PubMed does not know %r, and searched without it.", phrase)
        if not found.total:
            raise InputError(spool.service.name, "no record matches")
        pmids = set(found.pmids)
        if found.total > MOST_LISTED:
            pmids |= _by_date(spool, query, date(1700, 1, 1), date(2200, 1, 1))
        if len(pmids) < found.total:
            problem = f"PubMed counts {found.total:,} records but lists {len(pmids):,}"
            raise InputError(spool.service.name, f"{problem}; try again, or narrow the query")
        log.info("PubMed has %s records for %r.", f"{len(pmids):,}", query)
        ordered = sorted(pmids)
        for start in range(0, len(ordered), BATCH):
            yield from _all_of(spool, ordered[start : start + BATCH])


def sample(count: int, folder: Path, seed: int) -> Iterator[Document]:
    """PMIDs are serial numbers with gaps, so random numbers draw each record equally often."""
    with _session("PubMed background", folder) as spool:
        newest = max(_search(spool, term="all[sb]").pmids, default=0)
        draws, left, fruitless = _distinct(newest, seed), count, 0
        while left:
            batch = list(islice(draws, BATCH))
            if not batch or fruitless == _FRUITLESS_BATCHES:
                problem = f"only {count - left:,} of {count:,} abstracts were found"
                raise InputError(spool.service.name, problem)
            found = records(_fetch(spool, batch), "pubmed")
            usable = {each.id: each for each in found if isinstance(each, Document) and each.text}
            # In the order of the draw, as the reply's own would favour old or new records.
            chosen = [usable[id_] for pmid in batch if (id_ := f"PMID:{pmid}") in usable][:left]
            left, fruitless = left - len(chosen), 0 if chosen else fruitless + 1
            yield from chosen


def _distinct(highest: int, seed: int) -> Iterator[int]:
    """Drawn from a power of two, so that the sequence barely changes as PubMed grows."""
    generator = random.Random(seed)
    seen: set[int] = set()
    while len(seen) < highest:
        number = generator.getrandbits(highest.bit_length())
        if 0 < number <= highest and number not in seen:
            seen.add(number)
            yield number


def _by_date(spool: Spool, query: str, first: date, last: date) -> set[int]:
    """Halve the period until each part can be listed. A record has one date of entry, where it
    may have two of publication."""
    period = {"datetype": "edat", "mindate": f"{first:%Y/%m/%d}", "maxdate": f"{last:%Y/%m/%d}"}
    found = _search(spool, term=query, **period)
    if found.total <= MOST_LISTED:
        return set(found.pmids)
    if first == last:
        return _by_number(spool, query, period, 1, _HIGHEST_PMID)
    middle = first + (last - first) // 2
    earlier = _by_date(spool, query, first, middle)
    return earlier | _by_date(spool, query, middle + timedelta(1), last)


def _by_number(spool: Spool, query: str, period: dict[str, str], low: int, high: int) -> set[int]:
    """For a day on which a whole archive was entered."""
    found = _search(spool, term=f"({query}) AND {low}:{high}[uid]", **period)
    if found.total <= MOST_LISTED:
        return set(found.pmids)
    if high - low < MOST_LISTED:
        raise InputError(spool.service.name, "the result cannot be split; narrow the query")
    middle = (low + high) // 2
    lower = _by_number(spool, query, period, low, middle)
    return lower | _by_number(spool, query, period, middle + 1, high)


def _all_of(spool: Spool, pmids: Sequence[int]) -> Iterator[Item]:
    """A reply can leave records out and look whole, so those are asked for again."""
    while pmids:
        items = _fetch(spool, pmids, listed=len(pmids) > _MOST_WITHDRAWN)
        yield from (item for item in items if isinstance(item, RawEntry))
        returned = {item.pmid for item in items if isinstance(item, RawEntry)}
        missing = [pmid for pmid in pmids if f"PMID:{pmid}" not in returned]
        if len(missing) == len(pmids):
            break
        pmids = missing
    if len(pmids) > _MOST_WITHDRAWN:
        problem = f"PubMed lists {len(pmids)} records that it does not return; try again later"
        raise InputError(spool.service.name, problem)
    for pmid in pmids:
        yield Skipped("listed by PubMed, but withdrawn or unreadable", f"PMID:{pmid}")


def _search(spool: Spool, **terms: str) -> _Found:
    def parse(path: Path) -> _Found:
        reply = json_object(path)
        try:
            result = reply.get("esearchresult", {})
            if error := reply.get("error") or result.get("ERROR"):
                raise InputError(path, f"PubMed reports: {_without_key(str(error)):.200}")
            ignored = [
                *result.get("errorlist", {}).get("phrasesnotfound", ()),
                *result.get("errorlist", {}).get("fieldsnotfound", ()),
            ]
            return _Found(int(result["count"]), list(map(int, result["idlist"])), ignored)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise InputError(path, "the reply is not a search result") from None

    return _ask(spool, "esearch", parse, retmode="json", retmax=str(MOST_LISTED), **terms)


def _fetch(spool: Spool, pmids: Sequence[int], listed: bool = False) -> list[Item]:
    def parse(path: Path) -> list[Item]:
        for text in text_files(path):
            file = DocumentFile(**vars(text), wanted=Wanted())
            if pubmed.fit(file) and ((items := list(pubmed.read(file))) or not listed):
                return items
        raise InputError(path, "PubMed sent an error or nothing in place of the records")

    return _ask(spool, "efetch", parse, retmode="xml", id=",".join(map(str, pmids)))


def _ask(spool: Spool, utility: str, parse: Callable[[Path], Reply], **fields: str) -> Reply:
    """Always a POST: it takes any number of ids, and keeps the key out of URLs and logs."""
    base = setting("ONTOLINK_PUBMED_URL", "https://eutils.ncbi.nlm.nih.gov/entrez/eutils")
    sender = {"tool": "ontolink", "email": os.environ.get("NCBI_EMAIL"), "api_key": _key()}
    data = {"db": "pubmed", **fields} | {name: value for name, value in sender.items() if value}
    try:
        return spool.fetch(f"{base}/{utility}.fcgi", parse, data=data)
    except Refused as error:
        hint = "; check the query and NCBI_API_KEY" if _key() else ""
        raise InputError(error.source, error.cause + hint) from None


def _session(name: str, folder: Path) -> AbstractContextManager[Spool]:
    return spooled(name, INTERVALS[bool(_key())], folder)


def _key() -> str:
    return os.environ.get("NCBI_API_KEY", "").strip()


def _without_key(text: str) -> str:
    return text.replace(_key(), "(the key)") if _key() else text
