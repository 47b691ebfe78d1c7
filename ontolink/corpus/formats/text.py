"""Plain text: the whole file is one document."""

import re
from collections import Counter
from collections.abc import Iterator

from ontolink.corpus.entry import Item, RawEntry
from ontolink.errors import InputError
from ontolink.io.files import MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit, xml_root

NAME = "text (.txt)"

_ROW = re.compile(
    r"""\s*\S[^\t]*\t+\S  # Cells between tabs,
    | "?[\w:./-]+"?[,;|](?!\d{3}\ |[\d,]+-[A-Za-z])\S  # a first word, but not 1,200 or 2,4-D,
    | ".*"[,;|]\S | [^,;|]*[,;|]"  # a quoted cell,
    | (PMID:?\ ?|PMC)?\d{5,}\W  # an id before the text,
    | \s*[\[{]+\s*["'{]  # or JSON.
    """,
    re.X,
)
_LABEL = re.compile(
    r"""(?mx)^\W{0,3}(?:
    ((?i:title|abstract|reference\ type)|TI|T1|AB)[\ "]*(?::|\ -\ |=)
    | (%[TX]|TI|AB)\ \S
    | (?<=<)()\d+\.?\ ?>\ *$
    | ((?i:record|document))\ \#?\d+(?:\ of\ \d+)?\W*$
    | (Abstract|ABSTRACT)\ *$
    )"""
)
_ENDED = re.compile(r"[.?!。]\W{0,2}\s*$")
_ABSTRACT, _MOST_SECTIONS = 500, 20


def fit(file: TextFile) -> Fit:
    named = file.path.suffix.lower() in (".txt", ".text", ".md") or file.name == "stdin"
    return Fit.FALLBACK.when(named and not xml_root(file))


def read(file: TextFile) -> Iterator[Item]:
    text = file.stream.read(MAX_RECORD)
    if len(text) == MAX_RECORD:
        raise file.oversized()
    if file.path.suffix.lower() != ".md" and (cause := _many_records(file.head)):
        raise InputError(file.name, f"{cause}. If it is one document, give it the suffix .md")
    entry = RawEntry("line 1", text=text, verbatim=True)
    stem = file.path.stem.encode(errors="replace").decode()
    if file.name != "stdin" and not entry.take(stem.replace("_", "").replace("-", "")):
        entry.local_id = stem
    yield entry


def _many_records(head: str) -> str:
    """As one document, they would have every term meet every other."""
    lines = [line for line in head.split("\n") if line.strip()]
    rows = sum(bool(_ROW.match(line)) for line in lines)
    if (rows > 1 and rows >= 0.7 * len(lines)) or re.match(r'\s*[\[{]+\s*("\w+"\s*:|\[)', head):
        return "it looks like a table with no known header; add one, such as pmid, title, abstract"
    labels = Counter(found[found.lastindex or 0] for found in _LABEL.finditer(head))
    for label, count in labels.items():
        # One paper may have an abstract in two languages.
        if count > 1 + (label in ("Abstract", "ABSTRACT")):
            return "it holds many records in an unknown layout; export them as RIS or CSV"
    if _are_abstracts(lines[1:] if lines and " " not in lines[0].strip() else lines):
        return (
            "each of its lines looks like a document. If so, put the header `text` above them and "
            "give it the suffix .tsv"
        )
    return ""


def _are_abstracts(lines: list[str]) -> bool:
    """A paper has a title and headings among its paragraphs. An abstract's sections are few and
    short."""
    long = sum(len(line) >= _ABSTRACT for line in lines)
    prose = sum(len(line) >= _ABSTRACT // 2 or bool(_ENDED.search(line)) for line in lines)
    many = len(lines) >= _MOST_SECTIONS or long >= max(2, 0.6 * len(lines))
    return many and prose >= 0.95 * len(lines)
