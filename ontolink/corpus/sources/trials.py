"""ClinicalTrials.gov, through version 2 of its API."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontolink.corpus.entry import Item
from ontolink.corpus.formats.trials import from_json
from ontolink.corpus.sources.spool import json_object, spooled
from ontolink.errors import InputError
from ontolink.io.web import setting
from ontolink.notes import log

INTERVAL = 1.2
"""Seconds between requests."""


def matching(query: str, folder: Path) -> Iterator[Item]:
    name = f"trials:{query}"
    url = setting("ONTOLINK_TRIALS_URL", "https://clinicaltrials.gov/api/v2") + "/studies"
    asked = {
        "query.term": query,
        "fields": "ProtocolSection,DerivedSection",
        "pageSize": "1000",
        "countTotal": "true",
    }
    ids: set[str] = set()
    tokens: set[str] = set()
    with spooled(name, INTERVAL, folder) as spool:
        page = spool.fetch(url, _page, params=asked)
        if not isinstance(total := page.get("totalCount"), int):
            raise InputError(name, "the reply has no count of studies")
        if not total:
            raise InputError(name, "no study matches")
        log.info("ClinicalTrials.gov has %s studies for %r.", f"{total:,}", query)
        while True:
            for study in page["studies"]:
                entry = from_json(study, f"study {len(ids) + 1}")
                ids.add(entry.id)
                yield entry
            # A page can be empty and yet not be the last.
            token = str(page.get("nextPageToken") or "")
            if not token or token in tokens:
                break
            tokens.add(token)
            page = spool.fetch(url, _page, params=asked | {"pageToken": token})
        if len(ids) < total:
            problem = f"ClinicalTrials.gov counts {total:,} studies but sent {len(ids):,}"
            raise InputError(name, f"{problem}; try again")


def _page(path: Path) -> dict[str, Any]:
    page = json_object(path)
    if not isinstance(page.get("studies"), list):
        raise InputError(path, "the reply is not a page of studies")
    return page
