"""Rows whose columns the user named: spreadsheets and JSON objects."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ontolink.corpus.entry import Entry
from ontolink.errors import OntolinkError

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
Layout = dict[str, list[str]]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


_KNOWN = {field: [_plain(name) for name in names.split(",")] for field, names in NAMES.items()}


def check_columns(columns: Mapping[str, str]) -> None:
    if unknown := sorted({*columns} - {*NAMES}):
        raise OntolinkError(f"{unknown[0]!r} is not a field; the fields are {', '.join(NAMES)}")


def layout(header: Iterable[str], columns: Mapping[str, str]) -> Layout:
    """The columns of this header that can fill each field, best first."""
    present = {_plain(name): name for name in reversed(list(header))}
    chosen = {field: [_plain(name)] for field, name in columns.items()}
    found = {
        field: [present[name] for name in names if name in present]
        for field, names in (_KNOWN | chosen).items()
    }
    return {field: names for field, names in found.items() if names}


def entry(row: Mapping[str, Any], fields: Layout, place: str) -> Entry:
    def first(field: str) -> str:
        for name in fields.get(field, ()):
            if value := _text(row[name]):
                return value
        return ""

    def listed(field: str) -> list[str]:
        values = (_text(row[name]) for name in fields.get(field, ()))
        return "\n".join(values).replace(";", "\n").replace("|", "\n").split("\n")

    return Entry(
        place,
        id=first("id"),
        pmid=first("pmid"),
        doi=first("doi"),
        pmcid=first("pmcid"),
        title=first("title"),
        text=first("text"),
        date=first("year"),
        source=first("source"),
        keywords=listed("keywords"),
        kinds=listed("type"),
    )


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    # A data frame writes an absent value as NaN, which is not equal to itself.
    return "" if value is None or value != value else str(value)
