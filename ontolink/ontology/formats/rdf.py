"""OWL, RDFS and SKOS, as RDF/XML, Turtle or N-Triples. Imports are never fetched."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import starmap
from typing import Any

from ontolink.errors import InputError
from ontolink.io.files import MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit, xml_root
from ontolink.ontology.entities import plain_xml
from ontolink.ontology.iris import (
    CONDITION,
    MAPPED_BY,
    OBO_IN_OWL,
    OWL,
    RDFS,
    SCOPES,
    SKOS,
    TAGS,
    Rows,
    owl_tables,
)
from ontolink.ontology.statements import Statements

NAME = "RDF/XML, Turtle, N-Triples"

_MAX_NESTING = 2000
"""Triples within triples, which the parser follows on the stack."""
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_CLASSES = {f"{OWL}Class", f"{RDFS}Class", f"{SKOS}Concept"}
_RETIRED = {f"{OWL}DeprecatedClass", f"{OBO_IN_OWL}ObsoleteClass"}
_XL = "http://www.w3.org/2008/05/skos-xl#"
_XL_LABELS = "prefLabel", "altLabel", "hiddenLabel"
_STRUCTURE = (
    CONDITION,
    f"{OWL}imports",
    *(_XL + name for name in (*_XL_LABELS, "literalForm")),
    _TYPE,
    f"{RDFS}subClassOf",
    *(SKOS + name for name in ("broader", "narrower")),
    *(OWL + name for name in ("onProperty", "someValuesFrom", "versionIRI", "versionInfo")),
    *(OWL + name for name in ("annotatedSource", "annotatedProperty", "annotatedTarget")),
    *(OBO_IN_OWL + name for name in ("hasSynonymType", "date")),
)
_TURTLE = re.compile(
    r"(?:\s*#.*\n)*\s*(?:@?(?i:prefix|base)\s+[^\s<]*\s*<|(?:<[^\s<>]*>|_:\S+)\s+(?:<\w+:|a\s))"
)
_Triples = dict[str, list[tuple[str, str, str]]]
"""For each predicate: subject, object and the object's language."""


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(_is_xml(file) or _TURTLE.match(file.head))


def read(file: TextFile) -> Statements:
    triples = _triples(file)
    _flatten_labels(triples)
    _keep_one_language(triples)

    def pairs(predicate: str) -> list[tuple[str, str]]:
        return [(subject, value) for subject, value, _ in triples[predicate]]

    rows: Rows = defaultdict(list)
    kinds = _annotated(triples, f"{OBO_IN_OWL}hasSynonymType")
    for predicate, tag in TAGS.items():
        found = pairs(predicate)
        if scope := SCOPES.get(predicate):
            rows[tag] += [(*pair, scope, kinds.get((*pair, predicate), "")) for pair in found]
        elif tag == "obsolete":
            rows[tag] += [(id_,) for id_, value in found if value.lower() in ("true", "1")]
        else:
            rows[tag] += sorted(found)  # Triples have no order, so no syntax may depend on it.
    for predicate, relation in MAPPED_BY.items():
        rows["reference"] += [(*pair, relation) for pair in pairs(predicate) if pair[1][:2] != "_:"]
    below = pairs(f"{RDFS}subClassOf")
    rows["obsolete"] += [(id_,) for id_, kind in pairs(_TYPE) + below if kind in _RETIRED]
    broader = pairs(f"{SKOS}broader") + [pair[::-1] for pair in pairs(f"{SKOS}narrower")]
    declared = [id_ for id_, kind in pairs(_TYPE) if kind in _CLASSES]
    rows["term"] = [(id_,) for id_ in (*declared, *(p[0] for p in broader)) if id_[:2] != "_:"]
    relations, targets = dict(pairs(f"{OWL}onProperty")), dict(pairs(f"{OWL}someValuesFrom"))

    def edge(child: str, parent: str) -> tuple[str, str, str]:
        return child, targets.get(parent, parent), relations.get(parent, "is_a")

    conditional = {edge(child, parent) for child, parent, _ in _annotated(triples, CONDITION)}
    for found_edge in starmap(edge, below + broader):
        if found_edge[1][:2] != "_:":
            rows["conditional" if found_edge in conditional else "parent"].append(found_edge)
    ontologies = {id_ for id_, kind in pairs(_TYPE) if kind == f"{OWL}Ontology"}
    imports = sorted(iri for _, iri in pairs(f"{OWL}imports"))

    def header(*predicates: str) -> str:
        return next((v for each in predicates for id_, v in pairs(each) if id_ in ontologies), "")

    return Statements(
        owl_tables(rows),
        header(f"{OWL}versionIRI", f"{OWL}versionInfo"),
        header(f"{OBO_IN_OWL}date"),
        claims=[*sorted(ontologies - {*imports}), header(f"{OWL}versionIRI")],
        imports=imports,
    )


def _is_xml(file: TextFile) -> bool:
    return xml_root(file).rpartition(":")[2] == "RDF"


class _Feed:
    """The parser's input. It counts what was read since the last triple."""

    def __init__(self, file: TextFile, chunks: Iterator[str]) -> None:
        self.file, self.chunks, self.chunk = file, chunks, io.BytesIO()
        self.unused = self.nested = 0

    def read(self, size: int) -> bytes:
        while not (part := self.chunk.read(size)) and (text := next(self.chunks, "")):
            self.chunk, self.unused = io.BytesIO(text.encode()), self.unused + len(text)
            if self.unused > MAX_RECORD:
                raise self.file.oversized()
            self.nested += text.count("<<(") + text.count('Triple"') + text.count("Triple'")
            if self.nested > _MAX_NESTING:
                raise InputError(self.file.name, "it nests triples too deeply")
        return part


def _triples(file: TextFile) -> _Triples:
    """Only the triples that matter are kept, as most of an OWL file cites sources."""
    import pyoxigraph as ox

    if _is_xml(file):
        syntax, chunks = ox.RdfFormat.RDF_XML, plain_xml(file)
    else:  # N-Triples is Turtle too.
        syntax, chunks = ox.RdfFormat.TURTLE, iter(lambda: file.stream.read(1 << 16), "")
    feed: Any = _Feed(file, chunks)
    triples: _Triples = {predicate: [] for predicate in (*TAGS, *MAPPED_BY, *_STRUCTURE)}
    wanted = {ox.NamedNode(predicate): found for predicate, found in triples.items()}
    xrefs = triples[f"{OBO_IN_OWL}hasDbXref"]

    def text(node: Any) -> str:
        return str(node) if type(node) is ox.BlankNode else getattr(node, "value", "_:")

    try:
        # Lenient, as real releases have IRIs with spaces and malformed language tags.
        for quad in ox.parse(feed, syntax, base_iri="urn:ontolink:/", lenient=True):
            feed.unused = feed.nested = 0
            if (found := wanted.get(quad.predicate)) is not None:
                if found is xrefs and type(quad.subject) is ox.BlankNode:
                    continue
                value = quad.object
                language = (value.language or "") if type(value) is ox.Literal else ""
                found.append((text(quad.subject), text(value), language))
    except SyntaxError as error:
        cause = f"it is malformed or cut short: {' '.join(error.msg.split()):.300}"
        raise InputError(file.name, cause) from error
    except MemoryError as error:  # The parser's word for a token past its own buffer.
        raise file.oversized() from error
    return triples


def _flatten_labels(triples: _Triples) -> None:
    """In SKOS-XL a label is a resource, whose literal form is the plain SKOS label."""
    forms = defaultdict(list)
    for label, text, language in triples[f"{_XL}literalForm"]:
        forms[label].append((text, language))
    for kind in _XL_LABELS:
        triples[SKOS + kind] += [
            (concept, *form) for concept, label, _ in triples[_XL + kind] for form in forms[label]
        ]


def _keep_one_language(triples: _Triples) -> None:
    """English, or else the file's main language. A term with no name in it keeps another."""
    names = [predicate for predicate, tag in TAGS.items() if tag == "name"]
    used = Counter(row[2].partition("-")[0] for predicate in names for row in triples[predicate])
    main = (
        "en"
        if used["en"] + used[""] >= max(used.values(), default=0) / 2
        else max(used, key=used.__getitem__)
    )

    def suits(language: str) -> bool:
        return language.partition("-")[0] in ("", main)

    named = {id_ for each in names for id_, _, language in triples[each] if suits(language)}
    for predicate, tag in TAGS.items():
        triples[predicate] = [
            row
            for row in triples[predicate]
            if not row[2] or suits(row[2]) or (tag == "name" and row[0] not in named)
        ]


def _annotated(triples: _Triples, predicate: str) -> dict[tuple[str, ...], str]:
    """OWL says something of a triple, as that a synonym is an abbreviation, in an axiom that
    repeats it. The keys are its subject, object and predicate."""
    kinds = {axiom: kind for axiom, kind, _ in triples[predicate]}
    parts = [
        {axiom: value for axiom, value, _ in triples[f"{OWL}annotated{part}"] if axiom in kinds}
        for part in ("Source", "Target", "Property")
    ]
    return {tuple(part.get(axiom, "") for part in parts): kind for axiom, kind in kinds.items()}
