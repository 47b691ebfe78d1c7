"""OBO Graphs JSON."""

import re
from collections import defaultdict
from itertools import permutations

import msgspec
from msgspec import Struct

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, TextFile
from ontolink.io.sniffing import Fit
from ontolink.ontology.iris import (
    CONDITION,
    MAPPED_BY,
    OBO_IN_OWL,
    OWL,
    SCOPES,
    TAGS,
    Rows,
    owl_tables,
)
from ontolink.ontology.mappings import EXACT, XREF
from ontolink.ontology.statements import MAX_ONTOLOGY, Statements

NAME = "OBO Graphs JSON"

_MOST = 20
"""Of one set of equivalent nodes, whose pairs grow with its square."""


class _Value(Struct, rename="camel", gc=False):
    val: str = ""
    pred: str = ""
    synonym_type: str | None = None


class _Meta(Struct, rename="camel", gc=False):
    definition: _Value | None = None
    subsets: list[str] = []
    synonyms: list[_Value] = []
    xrefs: list[_Value] = []
    basic_property_values: list[_Value] = []
    deprecated: bool | None = None
    version: str | None = None


class _Node(Struct, gc=False):
    id: str
    lbl: str | None = None
    type: str | None = None
    meta: _Meta | None = None


class _Edge(Struct, gc=False):
    sub: str
    pred: str
    obj: str
    meta: _Meta | None = None


class _Equivalents(Struct, rename="camel"):
    node_ids: list[str] = []


class _Graph(Struct, rename="camel"):
    id: str | None = None
    nodes: list[_Node] = []
    edges: list[_Edge] = []
    equivalent_nodes_sets: list[_Equivalents] = []
    meta: _Meta | None = None


class _Document(Struct):
    graphs: list[_Graph]


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(re.match(r'\s*\{.*?"graphs"\s*:', file.head, re.S))


def read(file: TextFile) -> Statements:
    rows: Rows = defaultdict(list)
    graphs = _decode(file).graphs
    for graph in graphs:
        for edge in graph.edges:
            tag = "conditional" if edge.meta and _values(edge.meta, CONDITION) else "parent"
            rows[tag].append((edge.sub, edge.obj, edge.pred))
        for each in graph.equivalent_nodes_sets:
            rows["reference"] += [(*pair, EXACT) for pair in permutations(each.node_ids[:_MOST], 2)]
        relations = {edge.pred for edge in graph.edges}
        for node in graph.nodes:
            if node.type == "CLASS" or not (node.type or node.id in relations):
                rows["term"].append((node.id,))
            if node.lbl:
                rows["name"].append((node.id, node.lbl))
            if node.meta:
                _describe(node.id, node.meta, rows)
    header = (graphs and graphs[0].meta) or _Meta()
    return Statements(
        owl_tables(rows),
        version := header.version or "",
        next(iter(_values(header, f"{OBO_IN_OWL}date")), ""),
        claims=[*(graph.id or "" for graph in graphs[:1]), version],
        imports=_values(header, f"{OWL}imports"),
    )


def _values(meta: _Meta, predicate: str) -> list[str]:
    return [each.val for each in meta.basic_property_values if each.pred == predicate]


def _decode(file: TextFile) -> _Document:
    content = bytearray()
    while text := file.stream.read(1 << 22):
        content += text.encode()
        if len(content) > MAX_ONTOLOGY:
            raise InputError(file.name, f"it is over the limit of {MAX_ONTOLOGY >> 30} GB")
    try:
        return msgspec.json.decode(content, type=_Document)
    except (ValueError, RecursionError) as error:
        cause = CUT_SHORT if "truncated" in str(error) else f"malformed OBO Graphs JSON: {error}"
        raise InputError(file.name, cause) from error


def _describe(id_: str, meta: _Meta, rows: Rows) -> None:
    if meta.definition:
        rows["definition"].append((id_, meta.definition.val))
    if meta.deprecated:
        rows["obsolete"].append((id_,))
    rows["subset"] += [(id_, subset) for subset in meta.subsets]
    rows["reference"] += [(id_, xref.val, XREF) for xref in meta.xrefs]
    for synonym in meta.synonyms:
        scope = SCOPES.get(OBO_IN_OWL + synonym.pred, "RELATED")
        rows["synonym"].append((id_, synonym.val, scope, synonym.synonym_type or ""))
    for value in meta.basic_property_values:
        tag = TAGS.get(value.pred)
        if tag == "synonym":
            rows[tag].append((id_, value.val, SCOPES[value.pred], ""))
        elif tag and tag != "obsolete":
            rows[tag].append((id_, value.val))
        elif value.pred in MAPPED_BY:
            rows["reference"].append((id_, value.val, MAPPED_BY[value.pred]))
