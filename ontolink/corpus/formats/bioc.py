"""BioC, as XML or JSON. Its mentions are read on request, and its relations never."""

import re
from collections.abc import Iterator
from typing import Any

from ontolink.corpus.columns import DocumentFile
from ontolink.corpus.document import Given
from ontolink.corpus.entry import Item, RawEntry, corpus_entry
from ontolink.corpus.marks import Mark, placed
from ontolink.corpus.markup import Element, read_elements, text_of
from ontolink.corpus.objects import has_key, json_values, select, string, strings
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "BioC"

_ID_KEY = re.compile(r".*identifier|(concept.?)?id|mesh|omim|cui|ncbi.?(gene|taxonomy).*", re.I)
"""BioC leaves it to each corpus what to call a mention's identifier."""


def fit(file: TextFile) -> Fit:
    as_json = has_key(file, "passages") and has_key(file, "infons|offset")
    return Fit.CERTAIN.when(as_json or xml_root(file) == "collection")


def read(file: DocumentFile) -> Iterator[Item]:
    def convert(node: Element, place: str) -> list[Item]:
        return [_entry(_as_json(node, file.wanted.given), place, file.wanted.given)]

    if xml_root(file):
        return read_elements(file, "document", convert)
    values = json_values(file, "documents|PubTator3")
    return (_entry(value, place, file.wanted.given) for place, value in values)


def _as_json(node: Element, marked: bool) -> dict[str, Any]:
    return {
        "offset": node.findtext("offset"),
        "locations": [dict(location.items()) for location in node.iterfind("location")],
        "annotations": [_as_json(each, False) for each in node.iterfind("annotation") if marked],
        "id": text_of(node.find("id")),
        "text": node.findtext("text"),
        "infons": {infon.get("key"): text_of(infon) for infon in node.iterfind("infon")},
        "passages": [_as_json(passage, marked) for passage in node.iterfind("passage")],
        "sentences": [_as_json(sentence, marked) for sentence in node.iterfind("sentence")],
    }


def _entry(document: Any, place: str, marked: bool) -> RawEntry:
    entry = corpus_entry(string(document, "id"), place)
    passages: list[str] = []
    given: list[Given] = []
    shift = 0
    for passage in select(document, "passages"):
        kind = string(passage, "infons.type").lower()
        text = string(passage, "text") or " ".join(strings(passage, "sentences.text"))
        marks = _marks(passage) if marked else ()
        if kind in ("title", "front") and not (entry.title or passages):
            entry.title = text
            given += placed(marks, text, "title", 0)
        elif text and kind != "ref" and string(passage, "infons.section_type") != "REF":
            passages.append(text)
            given += placed(marks, text, "text", shift)
            shift += len(text) + 1
    entry.text, entry.given = "\n".join(passages), given if marked else None
    # A cited paper's passage has a year too, but the article's own comes first.
    entry.date = string(document, "date", "year", "passages.infons.year")
    entry.doi = string(document, "passages.infons.article-id_doi")
    entry.pmcid = string(document, "pmcid", "passages.infons.article-id_pmc")
    # In PubMed Central's own files, a bare id is the number of the PMCID.
    own = entry.pmid if entry.pmid != entry.pmcid.removeprefix("PMC") else ""
    entry.pmid = string(document, "pmid", "passages.infons.article-id_pmid") or own
    if string(document, "passages.infons.section_type"):
        entry.source = "pmc"
    sections = {*strings(document, "passages.infons.section_type")} - {"TITLE", "ABSTRACT"}
    entry.full_text = bool(sections) or "paragraph" in strings(document, "passages.infons.type")
    return entry


def _marks(passage: Any) -> Iterator[Mark]:
    """Offsets count from the document's start, and a passage or a sentence states its own."""
    yield from _own_marks(passage, -_number(passage, "offset"))
    at = 0
    for sentence in select(passage, "sentences"):
        yield from _own_marks(sentence, at - _number(sentence, "offset"))
        at += len(string(sentence, "text")) + 1


def _own_marks(holder: Any, shift: int) -> Iterator[Mark]:
    """A mention in several pieces runs from its first to its last."""
    for annotation in select(holder, "annotations"):
        pieces = select(annotation, "locations")
        if spans := [(_number(piece, "offset"), _number(piece, "length")) for piece in pieces]:
            start, end = min(spans)[0], max(map(sum, spans))
            words = string(annotation, "text") if len(spans) == 1 else ""
            infons = next(iter(select(annotation, "infons")), None)
            keys = filter(_ID_KEY.fullmatch, map(str, infons if isinstance(infons, dict) else ()))
            id_ = string(infons, "identifier", *keys)
            yield Mark(start + shift, end - start, words, id_, string(infons, "type"))


def _number(holder: Any, key: str) -> int:
    text = string(holder, key)
    return int(text) if text.isdecimal() and len(text) < 10 else 0
