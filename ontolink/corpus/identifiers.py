"""Telling what kind of id a record's field holds."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize
from urllib.parse import unquote

_PMID = re.compile(
    r"(?:PMID:?\s*|(?:https?://[\w.]+/)?pubmed[:/]?\s*|https?://pubmed[\w.]+/)0*(\d+)/?", re.I
)
_DOI = re.compile(r"(?:doi:?\s*|(?:https?://)?(?:dx\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.I)
_PMCID = re.compile(r"(?:PMC(?:ID)?:\s*)?PMC(\d+)(?:\.\d+)?", re.I)
_NUMBER = re.compile(r"0*([1-9]\d*|[1-9]\d{0,2}(?:[,.'\s]\d{3})+)(?:[.,]00?)?")
_EXPONENT = re.compile(r"([1-9])[.,](\d+)E\+?(\d\d?)", re.I)
# ClinicalTrials.gov, GEO, the FDA, Web of Science, Scopus and Cochrane.
_REGISTERED = re.compile(r"NCT\d{8}|G(?:SE|DS)\d+|FAERS:\S+|WOS:\w+|2-s2\.0-\d+|CN-\d{8}")
_FIELDS = {"PMID": "pmid", "DOI:": "doi", "PMC:": "pmcid"}
_MEDLINE = re.compile(r"medline|pubmed|\bnlm\b", re.I)


@lru_cache(16)  # A record's id is asked about several times.
def standard_id(text: str) -> str:
    """A PMID, DOI or PMCID in its one spelling, or "" if the text is none of them."""
    if found := _PMID.fullmatch(text):
        return f"PMID:{found[1]}"
    if found := _DOI.fullmatch(text):
        return f"DOI:{(unquote(found[1]) if '://' in text else found[1]).lower()}"
    if found := _PMCID.fullmatch(text):
        return f"PMC:PMC{found[1]}"
    return ""


def numbered(text: str, prefix: str) -> str:
    """In a field of their own these ids are often bare, and may be written 1,234, 1234.0 or
    1.234E+03. An exponent that stands for lost digits, as in 1.2E+03, gives no id."""
    if not text or text[0].isalpha() or ("/" in text and text.isascii()):
        return text.strip()
    if text.isdigit() and text.isascii() and text[0] != "0":
        return prefix + text
    text = normalize("NFKC", text).strip()
    if (found := _EXPONENT.fullmatch(text)) and len(found[2]) == int(found[3]):
        return prefix + found[1] + found[2]
    found = _NUMBER.fullmatch(text)
    return prefix + re.sub(r"\D", "", found[1]) if found else text


def field_for(text: str) -> str:
    """The field of a `RawEntry` that this id is for, if its spelling tells."""
    if _REGISTERED.fullmatch(text):
        return "id"
    return _FIELDS.get(standard_id(text.replace("MEDLINE:", "PMID:"))[:4], "")


def accession(number: str, databases: Iterable[str]) -> str:
    """An accession number is a PMID if its database is MEDLINE. Embase, which names MEDLINE among
    its sources, has numbers that look the same."""
    names = " ".join(databases)
    is_pmid = number.isdigit() and _MEDLINE.search(names) and "embase" not in names.lower()
    return f"PMID:{number}" if is_pmid else number
