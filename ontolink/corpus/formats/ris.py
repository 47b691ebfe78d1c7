"""RIS, from reference managers and from Cochrane, Embase, Ovid, Scopus and Web of Science."""

import re
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.identifiers import accession
from ontolink.corpus.tagged import Tagged, tagged_records
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import Fit

NAME = "RIS"

_LINE = re.compile(r"\ufeff?([A-Z][A-Z0-9]) {1,2}-(?!\S)")


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.search(r"\nTY {1,2}- +\w[\w ]*\n", "\n" + file.head))


def read(file: TextFile) -> Iterator[Item]:
    record = None
    for record in tagged_records(file, _LINE, "TY"):
        ids = record.all("DO", "AN", "C2", "UR", "L2", "M3", "ID")
        yield RawEntry(
            record.place,
            title=record.first("TI", "T1", "CT", "BT"),
            text="\n".join(record.all("AB") or record.all("N2")),
            date=record.first("PY", "Y1", "DA"),
            keywords=record.lines("KW"),
            kinds=record.split("M3"),
        ).taking(*ids, *record.first("C3").split(","), _pmid(record))
    if record and "ER" not in record:
        raise InputError(file.name, CUT_SHORT, record.place)


def _pmid(record: Tagged) -> str:
    """RIS has no tag for a PMID. Each database has picked one, where others put other numbers."""
    databases = " ".join(record.all("DB", "DP")).lower()
    if "embase" in databases or "scopus" in databases:
        tags = ("C5", "PM") if "embase" in databases else ("C2",)
        return "PMID:" + record.first(*tags).partition(" ")[0]
    # A reference manager puts its own number in ID, and writes the title as TI.
    from_ovid = "ovid" in databases and "T1" in record
    return accession(record.first("AN", "ID" * from_ovid), [databases])
