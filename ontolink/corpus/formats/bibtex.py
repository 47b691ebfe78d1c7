"""BibTeX and BibLaTeX. Entries are cut from the text and parsed apart, so that memory stays flat,
and so that two may share a key, as they do in Scopus's exports."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from ontolink.corpus.document import Skipped
from ontolink.corpus.entry import Item, RawEntry
from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit

NAME = "BibTeX"

_START = re.compile(r"\ufeff?[ \t]*@(\w+) *[{(]")
_ENTRY = re.compile(r"(?m)^[ \t]*@\w+ *[{(][^\n=]{0,200},\s*[\w-]+\s*=")
# Exporters leave these as they were typed, though TeX would drop them or all that follows.
_UNESCAPED = re.compile(r"(?<!\\)[%&#]")
_SYMBOLS = {"textless": "<", "textgreater": ">", "textquotesingle": "'", "textbar": "|"}


def fit(file: TextFile) -> Fit:
    # An article's text may end with its own citation.
    found = _ENTRY.search(file.head) if "@" in file.head else None
    before = re.sub(r"(?m)^\s*[%@].*", "", file.head[: found.start()]) if found else ""
    return Fit.CERTAIN.when(found and (len(before.split()) < 30 or file.path.suffix == ".bib"))


def read(file: TextFile) -> Iterator[Item]:
    lines: list[str] = []
    place, size = "", 0
    for number, line in file.lines():
        if start := _START.match(line):
            if place:
                yield _entry("".join(lines), place)
            is_entry = start[1].lower() not in ("string", "comment", "preamble")
            lines, place, size = [], f"line {number}" * is_entry, 0
        if place:
            lines.append(line)
            if (size := size + len(line) + 100) > MAX_RECORD:
                raise file.oversized(place)
    if place:
        if (text := "".join(lines)).count("{") > text.count("}"):
            raise InputError(file.name, CUT_SHORT, place)
        yield _entry(text, place)


def _entry(text: str, place: str) -> Item:
    from bibtexparser.model import Entry
    from bibtexparser.splitter import Splitter

    decode = _decoder()
    # EndNote writes no key, and Mendeley repeats a field.
    text = re.sub(r"\A([^{]*\{)(?=\s*[\w-]+\s*=)", r"\1,", text.lstrip("\ufeff"))
    block = next(iter(Splitter(text).split().blocks), None)
    block = getattr(block, "ignore_error_block", block)
    if not isinstance(block, Entry):
        return Skipped("malformed BibTeX", place)
    fields: dict[str, str] = {}
    for field in block.fields:
        value = field.value[1:-1] if field.value[:1] in '{"' else field.value
        key = field.key.lower()
        fields[key] = f"{fields[key]}; {value}" if key in fields else value

    def read(*keys: str) -> str:
        return decode(" ".join("; ".join(filter(None, map(fields.get, keys))).split()))

    def raw(key: str) -> str:
        return re.sub(r"[\\{}]", "", fields.get(key, "")).strip()

    words = read("keywords", "author_keywords", "keywords-plus", "mesh")
    in_pubmed = raw("eprinttype").lower() in ("pubmed", "pmid")
    entry = RawEntry(
        place,
        pmid=raw("pmid") or raw("eprint") * in_pubmed,
        title=read("title"),
        text=read("abstract"),
        date=raw("year") or raw("date"),
        keywords=words.split(";" if ";" in words else ","),
        kinds=raw("type").split(";"),
    )
    return entry.taking(block.key, *map(raw, ("doi", "pmcid", "unique-id", "url", "note")))


@cache
def _decoder() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    for name in "bibtexparser", "pylatexenc":  # Their complaints name no file.
        logging.getLogger(name).addHandler(logging.NullHandler())
    known = get_default_latex_context_db()
    symbols = [MacroTextSpec(name, symbol) for name, symbol in _SYMBOLS.items()]
    known.add_context_category("symbols", macros=symbols, prepend=True)
    convert = LatexNodes2Text(known).latex_to_text

    def decode(text: str) -> str:
        if "\\" in text or "$" in text:
            with suppress(Exception):  # It has no error of its own for a macro that is misused.
                text = convert(_UNESCAPED.sub(r"\\\g<0>", text))
                return re.sub(r"[_^](?=[\d+-])", "", text)  # B$_{12}$ is B12.
        return text.replace("{", "").replace("}", "")

    return decode
