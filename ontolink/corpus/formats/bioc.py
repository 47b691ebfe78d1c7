"""BioC, as XML or JSON. Its own annotations are left out: documents are annotated afresh."""

from collections.abc import Iterator
from typing import Any

from ontolink.corpus.entry import Item, RawEntry, corpus_entry
from ontolink.corpus.markup import Element, read_elements, text_of
from ontolink.corpus.objects import has_key, json_values, select, string, strings
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "BioC"


def fit(file: TextFile) -> Fit:
    as_json = has_key(file, "passages") and has_key(file, "infons|offset")
    return Fit.CERTAIN.when(as_json or xml_root(file) == "collection")


def read(file: TextFile) -> Iterator[Item]:
    if xml_root(file):
        return read_elements(file, "document", lambda node, place: [_entry(_as_json(node), place)])
    return (_entry(value, place) for place, value in json_values(file, "documents|PubTator3"))


def _as_json(node: Element) -> dict[str, Any]:
    return {
        "id": text_of(node.find("id")),
        "text": node.findtext("text"),
        "infons": {infon.get("key"): text_of(infon) for infon in node.iterfind("infon")},
        "passages": [_as_json(passage) for passage in node.iterfind("passage")],
        "sentences": [_as_json(sentence) for sentence in node.iterfind("sentence")],
    }


def _entry(document: Any, place: str) -> RawEntry:
    entry = corpus_entry(string(document, "id"), place)
    passages: list[str] = []
    for passage in select(document, "passages"):
        kind = string(passage, "infons.type").lower()
        text = string(passage, "text") or " ".join(strings(passage, "sentences.text"))
        if kind in ("title", "front") and not (entry.title or passages):
            entry.title = text
        elif text and kind != "ref" and string(passage, "infons.section_type") != "REF":
            passages.append(text)
    entry.text = "\n".join(passages)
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
