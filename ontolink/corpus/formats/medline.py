"""MEDLINE text, which PubMed saves as "PubMed format" and as .nbib."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.formats.pubmed import revision
from ontolink.corpus.tagged import tagged_records
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import Fit

NAME = "MEDLINE"

_LINE = re.compile(r"\ufeff?(?=.{4}-)([A-Z]{2,4}) *-")


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.search(r"(?m)^PMID- *\d+ *\n+[A-Z]{2,4} *- ", file.head[:2000]))


def read(file: TextFile) -> Iterator[Item]:
    cited = False
    for record in tagged_records(file, _LINE, "PMID"):
        # PubMed ends each article with its citation.
        if record.unfinished and cited and not record.first("SO", "BTI"):
            raise InputError(file.name, CUT_SHORT, record.place)
        cited = "SO" in record
        dois = [id_ for id_ in record.all("AID", "LID") if id_.endswith(" [doi]")]
        headings = [heading.partition("/")[0].lstrip("*") for heading in record.all("MH")]
        languages = chain(record.all("OABL"), repeat("eng"))
        english = [text for text in record.all("OAB") if next(languages) == "eng"]
        yield RawEntry(
            record.place,
            pmid=record.first("PMID"),
            doi=dois[0].removesuffix(" [doi]") if dois else "",
            pmcid=record.first("PMC"),
            title=record.first("TI", "TT", "BTI"),
            text=record.first("AB") or "\n".join(english),
            date=record.first("DP"),
            keywords=headings + [keyword.lstrip("*") for keyword in record.all("OT")],
            kinds=record.all("PT") + ["retracted"] * ("RIN" in record),
            revised=revision("1", record.first("LR")),
            source="pubmed",
        )
