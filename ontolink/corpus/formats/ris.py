"""RIS, from reference managers and from Embase, Scopus and Web of Science."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry, kinds_in, standard_id
from ontolink.corpus.tagged import Tagged, tagged_records
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import Fit

NAME = "RIS"

_LINE = re.compile(r"\ufeff?([A-Z][A-Z0-9]) {1,2}-(?!\S)")
# RIS has no tag for a PMID. Each database has picked one, where others put other numbers.
_PMID_TAGS = {"embase": "C5", "scopus": "C2", "pubmed": "AN", "medline": "AN", "nlm": "AN"}


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.search(r"(?m)^TY {1,2}- \w+ *$", file.head[:2000]))


def read(file: TextFile) -> Iterator[Item]:
    record = None
    for record in tagged_records(file, _LINE, "TY"):
        title = record.first("TI", "T1", "CT", "BT")
        ids = [standard_id(text) for text in record.all("DO", "AN", "C2", "UR", "L2", "M3", "ID")]
        by_kind = {id_.partition(":")[0]: id_ for id_ in reversed(ids)}
        yield RawEntry(
            record.place,
            pmid=by_kind.get("PMID") or _pmid(record),
            doi=by_kind.get("DOI", ""),
            pmcid=by_kind.get("PMC", ""),
            title=title,
            text="\n".join(record.all("AB") or record.all("N2")),
            date=record.first("PY", "Y1", "DA"),
            keywords=[line for lines in record.get("KW", ()) for line in lines],
            kinds=record.all("M3") + kinds_in(title),
        )
    if record and "ER" not in record:
        raise InputError(file.name, CUT_SHORT, record.place)


def _pmid(record: Tagged) -> str:
    database = " ".join(record.all("DB", "DP")).lower()
    tag = next((tag for name, tag in _PMID_TAGS.items() if name in database), "")
    return record.first(tag)
