"""PubMed XML: baseline and update files, and what E-utilities return."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from ontolink.corpus.columns import DocumentFile
from ontolink.corpus.document import Deletion, Skipped
from ontolink.corpus.entry import Item, RawEntry
from ontolink.corpus.identifiers import standard_id
from ontolink.corpus.markup import Element, read_elements, text_of
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "PubMed XML"
CHECKED_AHEAD = 4 << 20

_RECORDS = "PubmedArticle|PubmedBookArticle|DeleteCitation|DeleteDocument"
_PICKED = "PMID|DateRevised|PubDate|ArticleTitle|VernacularTitle|Abstract|OtherAbstract|ELocationID"
_PICKED += "|ArticleIdList|PublicationType|CommentsCorrections(?=[^>]*RetractionIn)"


def fit(file: TextFile) -> Fit:
    roots = "PubmedArticleSet", "PubmedBookArticleSet", "PubmedArticle"
    return Fit.CERTAIN.when(xml_root(file) in roots)


def read(file: DocumentFile) -> Iterator[Item]:
    # The references are passed over whole. An element that lacks a tag is taken, to be found
    # malformed. Looking ahead spares closing tags the list of names.
    tags = _PICKED + "|DescriptorName|Keyword" * file.wanted.keywords
    elements = re.compile(
        rf"<(?=[A-Z]|/Ab)(?:ReferenceList.*</ReferenceList>|(({tags})(?:\s[^<>]*+)?(?<!/)>"
        r"[^<]*+(?:<(?!/\2>)[^<]*+)*+(?:</\2>)?|/Abstract>))",
        re.S,
    )
    return read_elements(file, _RECORDS, _convert, partial(_trim, elements))


def revision(version: str, day: str) -> str:
    """An older version may be corrected later than a newer one, and is still older."""
    return f"{version:0>3} {day}" if day or version != "1" else ""


def _trim(elements: re.Pattern[str], record: str) -> str:
    """Only what is read of an article, which is a sixth of it. A comment could hide a tag."""
    usual = record.startswith("<PubmedArticle") and record.endswith("</PubmedArticle>")
    if not usual or ("!" in record and "<!" in record):
        return record
    return "<".join(["<_>", *[found for found, _ in elements.findall(record) if found], "/_>"])


def _convert(record: Element, place: str) -> Sequence[Item]:
    parts: dict[object, list[Element]] = defaultdict(list)
    for element in record.iter():
        parts[element.tag].append(element)
    pmids = [standard_id(f"PMID:{text_of(pmid)}") for pmid in parts["PMID"]]
    if record.tag in ("DeleteCitation", "DeleteDocument"):
        return [Deletion(pmid) if pmid else Skipped("no PMID", place) for pmid in pmids]
    entry = RawEntry(place, source="pubmed", pmid=pmids[0] if pmids else "")
    ids = {id_.get("EIdType"): id_ for id_ in parts["ELocationID"] if id_.get("ValidYN") != "N"}
    for listed in parts["ArticleIdList"]:
        if (owner := listed.getparent()) is not None and owner.tag != "Reference":
            for id_ in listed:
                ids[id_.get("IdType")] = id_
    entry.doi, entry.pmcid = text_of(ids.get("doi")), text_of(ids.get("pmc"))
    for title in parts["ArticleTitle"] + parts["VernacularTitle"] + parts["BookTitle"]:
        if (words := text_of(title)) not in ("", "[Not Available]."):
            entry.title = words
            break
    abstracts = parts["Abstract"][:1] or [
        each for each in parts["OtherAbstract"] if each.get("Language", "eng") == "eng"
    ]
    sections = [each for each in parts["AbstractText"] if each.getparent() in abstracts]
    entry.text = "\n".join(filter(None, map(text_of, sections)))
    entry.date = " ".join([text_of(part) for date in parts["PubDate"] for part in date])
    entry.keywords = list(map(text_of, parts["DescriptorName"] + parts["Keyword"]))
    entry.kinds = kinds = list(map(text_of, parts["PublicationType"]))
    for note in parts["CommentsCorrections"]:
        kinds += ["retracted"] * (note.get("RefType") == "RetractionIn")
    day = [(part.text or "").zfill(2) for date in parts["DateRevised"][:1] for part in date]
    entry.revised = revision(parts["PMID"][0].get("Version", "1") if pmids else "1", "".join(day))
    return [entry]
