"""Which column fills which field, by its name."""

import re
from collections.abc import Mapping, Sequence

from ontolink.errors import OntolinkError
from ontolink.io.tables import match_columns

# Where a field takes one column, the earlier name wins.
NAMES = {
    "id": "id, document id, doc id, document, identifier, nct number, nct id, eid, ut, "
    "ut (unique wos id), central id, accession number, index",
    "pmid": "pmid, pubmed id, pubmed, medline pmid",
    "doi": "doi",
    "pmcid": "pmcid, pmc id, pmc",
    "title": "title, titles, article title, document title, primary title, paper title, "
    "study title, brief title, ti",
    "text": "abstract, abstracts, abstract note, abstract text, ab, abstract inverted index, "
    "brief summary, summary, description, text, texts, content, contents",
    "full_text": "full text, body, body text",
    "year": "year, publication year, year of publication, year published, pub year, py, issued, "
    "date, publication date, pub date, date published, published, start date",
    "source": "source, collection",
    "keywords": "mesh, mesh terms, mesh headings, keywords, keyword, author keywords, "
    "index keywords, keywords plus, manual tags, automatic tags, conditions",
    "type": "publication type, publication types, document type",
}
Layout = dict[str, list[str]]
"""The columns that can fill each field, best first. `note` and `database` only help to find ids."""

_HEADINGS = {field: names.split(",") for field, names in NAMES.items()}
_HEADINGS |= {"note": ["extra", "note", "url"], "database": ["name of database"]}
# Web of Science and Ovid head their columns with tags, among which ID is for keywords.
_TAGS = {
    "id": ["UT", "UI", "AN"],
    "pmid": ["PM"],
    "doi": ["DI", "DO"],
    "year": ["YR"],
    "keywords": ["DE", "ID", "MH", "KW"],
    "type": ["DT", "PT"],
    "database": ["DB"],
}
_OTHER_TAGS = {"AU", "SO", "PT", "DE", "UT", "UI", "DI", "PM"}
_CSL = {"issued", "container-title", "accessed", "citation-key"}
# These may be long, and are not what a paper or a trial found.
_APPARATUS = re.compile(
    r"(?<![a-z])(author|affiliat|address|referenc|cited|citation|funding|funder|acknowledg|rights"
    r"|copyright|licen[cs]e|conflict|disclos|journal|conference|publisher|sponsor|keyword|eligib"
    r"|index terms|attachment|outcome measures|study design|interventions|source$|title$)"
    r"(?!.*(conclusion|summary|abstract))|^(?-i:[A-Z][A-Z\d])$",
    re.I,
)


def check_columns(columns: Mapping[str, str]) -> None:
    if unknown := sorted({*columns} - {*NAMES}):
        raise OntolinkError(f"{unknown[0]!r} is not a field; the fields are {', '.join(NAMES)}")


def layout(header: Sequence[str], columns: Mapping[str, str]) -> Layout:
    """`columns` has the user's own choice for a field: a name, several joined by +, or none."""
    found = match_columns(header, _HEADINGS)
    if "TI" in header and _OTHER_TAGS.intersection(header):
        found["id"] = [name for name in found.get("id", ()) if name not in ("ID", "UT")]
        for field, tags in _TAGS.items():
            found[field] = found.get(field, []) + [tag for tag in tags if tag in header]
    # In an export, "Source" is the citation or the catalogue, which would set papers apart.
    if _CSL.intersection(header) or {"type", "DOI"} <= {*header}:
        found["source"] = []
        # Its id is a reference manager's own key, which must not keep exports of a paper apart.
        found["note"] = found.pop("id", []) + found.get("note", [])
    elif match_columns(header, {"authors": ["authors", "author", "author names"]}):
        found["source"] = [name for name in found.get("source", ()) if name.islower()]
    if "text" in columns:
        found["full_text"] = []
    chosen = {field: _named(header, name) for field, name in columns.items()}
    taken = {name for names in chosen.values() for name in names}
    found = {field: [name for name in names if name not in taken] for field, names in found.items()}
    return {field: names for field, names in (found | chosen).items() if names}


def is_apparatus(name: str, fields: Layout) -> bool:
    """Beside an abstract, notes are a reader's own."""
    if name.lower() in ("notes", "note", "extra"):
        return any("abstract" in text.lower() for text in fields.get("text", ()))
    return bool(_APPARATUS.search(name))


def _named(header: Sequence[str], choice: str) -> list[str]:
    for names in [choice], choice.split("+"):
        found = match_columns(header, {name: [name] for name in names if name})
        if found:
            return [column for [column] in found.values()]
    return []
