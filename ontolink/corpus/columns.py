"""Rows whose columns the user named: spreadsheets and JSON objects."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item, RawEntry
from ontolink.errors import InputError, OntolinkError
from ontolink.io.files import TextFile
from ontolink.io.tables import match_columns

# In each field, the earlier name wins.
NAMES = {
    "id": "id, document id, doc id, document, identifier, nct number, nct id",
    "pmid": "pmid, pubmed id, pubmed, medline pmid",
    "doi": "doi",
    "pmcid": "pmcid, pmc id, pmc",
    "title": "title, article title, document title, primary title, study title, brief title, ti",
    "text": "text, abstract, abstract note, abstract text, ab, brief summary, summary, full text, "
    "body, content, contents, description",
    "year": "year, publication year, pub year, py, date, publication date, pub date, start date",
    "source": "source, collection",
    "keywords": "mesh, mesh terms, mesh headings, keywords, author keywords, index keywords, "
    "manual tags, automatic tags, conditions",
    "type": "publication type, publication types, document type",
}
_HEADINGS = {field: names.split(",") for field, names in NAMES.items()}
Layout = dict[str, list[str]]


@dataclass
class DocumentFile(TextFile):
    columns: Mapping[str, str]
    """The user's own column for a field."""

    def lacks(self, header: Iterable[str], fields: Layout) -> InputError | None:
        """The error to raise if these columns cannot make documents."""
        if absent := [name for field, name in self.columns.items() if field not in fields]:
            problem = f"no column is named {absent[0]!r}"
        elif not {"title", "text"} & {*fields}:
            problem = "no column is known as the title or the text, so name one by option"
        else:
            return None
        return InputError(self.name, f"{problem}; it has {', '.join(map(repr, header)):.300}")


def check_columns(columns: Mapping[str, str]) -> None:
    if unknown := sorted({*columns} - {*NAMES}):
        raise OntolinkError(f"{unknown[0]!r} is not a field; the fields are {', '.join(NAMES)}")


def layout(header: Sequence[str], columns: Mapping[str, str]) -> Layout:
    """The columns of this header that can fill each field, best first."""
    found = match_columns(header, _HEADINGS | {field: [name] for field, name in columns.items()})
    # In a database's export, "Source" is the citation, which would set each paper apart.
    if "source" not in columns and match_columns(header, {"authors": ["authors", "author names"]}):
        found["source"] = [name for name in found.get("source", ()) if name.islower()]
    return {field: names for field, names in found.items() if names}


def read_objects(file: DocumentFile, objects: Iterable[tuple[str, Any]]) -> Iterator[Item]:
    """Entries from JSON values, each given with its place. Their keys may differ."""
    fields_of = lru_cache(lambda keys: layout(keys, file.columns))
    seen: Layout = {}
    header: Iterable[str] = ()
    for place, row in objects:
        if isinstance(row, dict):
            header, fields = header or row, fields_of(tuple(row))
            seen |= fields
            yield entry(row, fields, place)
        else:
            yield Skipped("not a JSON object", place)
    if header and (error := file.lacks(header, seen)):
        raise error


def entry(row: Mapping[str, Any], fields: Layout, place: str) -> RawEntry:
    def first(field: str) -> str:
        for name in fields.get(field, ()):
            if value := _text(row[name]):
                return value
        return ""

    def listed(field: str) -> list[str]:
        values = (_text(row[name]) for name in fields.get(field, ()))
        return "\n".join(values).replace(";", "\n").replace("|", "\n").split("\n")

    id_, pmid, doi, pmcid = map(first, ("id", "pmid", "doi", "pmcid"))
    return RawEntry(
        place,
        id="" if id_.isdigit() and (pmid or doi or pmcid) else id_,
        pmid=pmid,
        doi=doi,
        pmcid=pmcid,
        title=first("title"),
        text=first("text"),
        date=first("year"),
        source=first("source"),
        keywords=listed("keywords"),
        kinds=listed("type"),
    )


def _text(value: Any, depth: int = 3) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(_text(part, depth - 1) for part in value if depth)
    # A data frame writes an absent value as NaN, which is not equal to itself.
    return "" if value is None or value != value else str(value)
