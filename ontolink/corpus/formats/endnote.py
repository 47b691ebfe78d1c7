"""EndNote's tagged text (.enw) and XML."""

import re
from collections.abc import Callable, Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.identifiers import accession
from ontolink.corpus.markup import Element, read_elements
from ontolink.corpus.tagged import tagged_records
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "EndNote"

_LINE = re.compile(r"\ufeff?%(\S)(?!\S)")
# Each tag, with the same in XML.
_PATHS = {
    "T": "titles/title",
    "X": "abstract",
    "D": "dates/year",
    "8": "dates/pub-dates/date",
    "K": "keywords/keyword",
    "9": "work-type",
    "M": "accession-num",
    "R": "electronic-resource-num",
    "2": "custom2",
    "U": "urls/related-urls/url",
    "Z": "notes",
    "~": "remote-database-name",
    "W": "remote-database-provider",
}


def fit(file: TextFile) -> Fit:
    as_xml = xml_root(file) in ("xml", "records") and re.search("<(ref-type|titles)", file.head)
    return Fit.CERTAIN.when(as_xml or re.search(r"(?m)^%0 \w.*\n+%\S ", file.head[:2000]))


def read(file: TextFile) -> Iterator[Item]:
    if xml_root(file):
        return read_elements(file, "record", _from_xml)
    return (_entry(record.lines, record.place) for record in tagged_records(file, _LINE, "0"))


def _from_xml(record: Element, place: str) -> Iterator[Item]:
    def lines(*tags: str) -> list[str]:
        found = ("".join(each.itertext()) for tag in tags for each in record.iterfind(_PATHS[tag]))
        return [line.strip() for text in found for line in text.splitlines() if line.strip()]

    yield _entry(lines, place)


def _entry(lines: Callable[..., list[str]], place: str) -> RawEntry:
    numbers = (accession(number, lines("~", "W")) for number in lines("M"))
    return RawEntry(
        place,
        title=" ".join(lines("T")),
        text="\n".join(lines("X")),
        date=" ".join(lines("D", "8")),
        keywords=lines("K"),
        kinds=lines("9"),
    ).taking(*numbers, *lines("R", "2", "U", "Z"))
