"""Telling a file's format from its first lines."""

import pkgutil
import re
from enum import IntEnum
from functools import cache
from importlib import import_module
from operator import itemgetter
from types import ModuleType

from ontolink.errors import InputError
from ontolink.io.files import TextFile

_TAG = re.compile(r"<!--(?:.*?-->|.*)|<([A-Za-z_][\w.:-]*)(\s[^<>]*|/)?>", re.S)
_CONVERT = "convert it with `robot convert --input FILE --output converted.owl`"
# What users mistake for a file that can be read. The first that matches is named.
_MISTAKES = {
    r"\A%PDF": "it is a PDF; extract its text first",
    r"(?s)\APK\x03.*(word/|ppt/|opendocument)": "it is an office document; save it as plain text",
    r"\A(PAR1|ARROW1)|\x00": "it is binary, not text",
    r"\Aversion https://git-lfs": "it is a Git LFS pointer; fetch the file with `git lfs pull`",
    r"(?i)\A\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)": "it is a web page; download the raw file",
    r"<Ontology\s[^<>]*owl#": f"it is OWL/XML; {_CONVERT}",
    r"(?m)^(Prefix|Ontology) ?\(": f"it is OWL functional syntax; {_CONVERT}",
    r"(?m)^(Prefix: \w*: |Ontology: )<": f"it is OWL Manchester syntax; {_CONVERT}",
    r'(?m)^(\[Term\]$|@prefix )|<rdf:RDF|"graphs"': "it is an ontology; use `ontolink load`",
    r'\A\s*\[?\s*\{\s*"@(context|graph|id)"': "it is JSON-LD; convert it to Turtle with `rdfpipe`",
    r"(?m)^!gaf-version": "it holds gene annotations (GAF)",
    r'\A(```|//|/\*|#).*\s*[\[{]\s*[{"]': "a comment or a fence stands before its JSON; remove it",
    r"\AScopus\s+EXPORT DATE": "it is Scopus's plain text; export CSV, RIS or BibTeX",
    r"(?s)\A\s*1: .*PMID: \d+.*\n2: ": "it is PubMed's summary; save in the PubMed format",
    r"(?ms)^PMID: \d+.*^PMID: \d+": "it is PubMed's abstract text; save in the PubMed format",
    r"\A(\d+\n){2,}\d*\Z": "it is a list of ids, with no text",
}


class Fit(IntEnum):
    """How sure a reader is that a file is its own."""

    NONE = 0
    FALLBACK = 1
    GENERAL = 2
    CERTAIN = 3

    def when(self, condition: object) -> "Fit":
        return self if condition else Fit.NONE


def reader_for(file: TextFile, package: ModuleType, kind: str) -> ModuleType:
    """The module of `package` that fits the file best."""
    if not file.head.strip():
        raise InputError(file.name, "the file is empty")
    readers = _modules(package)
    fit, best = max(((reader.fit(file), reader) for reader in readers), key=itemgetter(0))
    if fit <= Fit.FALLBACK:
        for sign, cause in _MISTAKES.items():
            if re.search(sign, file.head) and f"is an {kind}" not in cause:
                raise InputError(file.name, cause)
    if fit:
        return best
    known = ", ".join(reader.NAME for reader in readers)
    what = f"XML that starts with <{root}>" if (root := xml_root(file)) else "it"
    raise InputError(file.name, f"{what} is not a known {kind} format ({known})")


def xml_start(file: TextFile) -> re.Match[str] | None:
    """The root element's tag in `file.head`, with its name and its attributes as groups."""
    if not file.head.lstrip().startswith("<"):
        return None
    return next((tag for tag in _TAG.finditer(file.head) if tag[1]), None)


def xml_root(file: TextFile) -> str:
    return start[1] if (start := xml_start(file)) else ""


@cache
def _modules(package: ModuleType) -> list[ModuleType]:
    names = (module.name for module in pkgutil.iter_modules(package.__path__))
    return [import_module(f"{package.__name__}.{name}") for name in names]
