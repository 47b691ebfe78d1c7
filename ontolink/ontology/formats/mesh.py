"""MeSH's descriptors in XML, one record at a time. Their tree numbers make the hierarchy."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ontolink.errors import InputError
from ontolink.io.files import MAX_RECORD, TextFile
from ontolink.io.sniffing import Fit, xml_root
from ontolink.ontology.entities import plain_xml
from ontolink.ontology.iris import Rows, tables
from ontolink.ontology.mappings import XREF
from ontolink.ontology.statements import Statements

if TYPE_CHECKING:
    from lxml.etree import _Element

NAME = "MeSH descriptor XML"

# The trees' roots have no records. They are named as PubMed names them.
_ROOTS = {
    "A": "Anatomy",
    "B": "Organisms",
    "C": "Diseases",
    "D": "Chemicals and Drugs",
    "E": "Analytical, Diagnostic and Therapeutic Techniques and Equipment",
    "F": "Psychiatry and Psychology",
    "G": "Phenomena and Processes",
    "H": "Disciplines and Occupations",
    "I": "Anthropology, Education, Sociology and Social Phenomena",
    "J": "Technology and Food and Beverages",
    "K": "Humanities",
    "L": "Information Science",
    "M": "Persons",
    "N": "Health Care",
    "V": "Publication Type",
    "Z": "Geographical Locations",
}
_SCOPES = {"NRW": "NARROW", "BRD": "BROAD"}
_ABBREVIATIONS, _BRANDS = ("ABB", "ACR"), ("TRD", "LAB")
_REGISTRIES = {
    "CAS": r"(\d+-\d\d-\d)",
    "EC": r"EC (\S+)",
    "NCBITaxon": r"txid(\d+)",
    "UNII": r"([A-Z\d]{10})",
}
_QUALIFIERS = "<AllowableQualifiersList>", "</AllowableQualifiersList>"


def fit(file: TextFile) -> Fit:
    return Fit.CERTAIN.when(xml_root(file) == "DescriptorRecordSet")


def read(file: TextFile) -> Statements:
    rows: Rows = defaultdict(list)
    for number, record in enumerate(_records(file), 1):
        id_, name = record.findtext("DescriptorUI"), record.findtext("DescriptorName/String")
        if not (id_ and name):
            raise InputError(file.name, "a descriptor has no id or no name", f"record {number}")
        _describe(f"MESH:{id_.strip()}", name.strip(), record, rows)
    for letter in sorted({tree[:1] for _, tree in rows["subset"]} & _ROOTS.keys()):
        rows["name"].append((f"MESH:{letter}", f"{_ROOTS[letter]} Category"))
        rows["subset"].append((f"MESH:{letter}", letter))
    rows["term"] = [(id_,) for id_, _ in rows["name"]]
    holders = {tree: id_ for id_, tree in rows["subset"]}
    for id_, tree in rows["subset"]:
        # An excerpt lacks some levels.
        while len(tree) > 1 and (tree := tree.rpartition(".")[0] or tree[0]) not in holders:
            pass
        if tree in holders:
            rows["parent"].append((id_, holders[tree], "is_a"))
    year = re.search(r"(?:desc|recordset_)(\d{4})\d*\.dtd", file.head)
    return Statements(tables(rows), year[1] if year else "", kind="mesh")


def _records(file: TextFile) -> Iterator["_Element"]:
    from lxml import etree

    parser = etree.XMLPullParser(["end"], tag="DescriptorRecord", resolve_entities=False)
    unused = count = 0
    try:
        for text in plain_xml(file):
            if (unused := unused + len(text)) > MAX_RECORD:
                raise file.oversized(f"record {count + 1}")
            parser.feed(_trimmed(text).encode())
            for _, record in parser.read_events():
                assert isinstance(record, etree._Element)
                yield record
                record.clear()
                unused, count = 0, count + 1
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = f"malformed XML: {error.msg.partition(', line ')[0]:.200}"
        raise InputError(file.name, cause, f"after record {count}") from error


def _trimmed(text: str) -> str:
    """Without the lists of qualifiers that are whole in it, which are most of the file."""
    first, *parts = text.split(_QUALIFIERS[0])
    cut = (part.partition(_QUALIFIERS[1]) for part in parts)
    return first + "".join(after if end else _QUALIFIERS[0] + rest for rest, end, after in cut)


def _describe(id_: str, name: str, record: "_Element", rows: Rows) -> None:
    rows["name"].append((id_, name))
    for tree in _texts(record, "TreeNumberList/TreeNumber"):
        rows["subset"].append((id_, tree))
        rows["reference"].append((id_, f"MESH:{tree}", XREF))
    actions = "PharmacologicalActionList/PharmacologicalAction/DescriptorReferredTo/DescriptorUI"
    rows["parent"] += [(id_, f"MESH:{role}", "has_role") for role in _texts(record, actions)]
    scopes = {
        each.findtext("Concept2UI"): _SCOPES.get(each.get("RelationName", ""), "RELATED")
        for each in record.iter("ConceptRelation")
    }
    for concept in record.iter("Concept"):
        scope = scopes.get(concept.findtext("ConceptUI"), "RELATED")
        if concept.get("PreferredConceptYN") == "Y":
            scope = "EXACT"
            rows["definition"] += [(id_, note) for note in _texts(concept, "ScopeNote")]
            rows["reference"] += [(id_, each, XREF) for each in _registered(concept)]
        rows["synonym"] += [(id_, *each) for each in _entries(concept, scope) if each[0] != name]


def _entries(concept: "_Element", scope: str) -> Iterator[tuple[str, str, str]]:
    """The text, scope and kind of each entry term, and of its words in their natural order."""
    for term in concept.iter("Term"):
        text, tag = (term.findtext("String") or "").strip(), term.get("LexicalTag")
        parts = text.split(", ")
        # A program made "Mellitus, Diabetes", for the printed index.
        if len(parts) > 1 and term.get("IsPermutedTermYN") == "Y":
            continue
        # MeSH files a drug's brands as narrower concepts.
        own = "EXACT" if tag in _BRANDS and scope == "NARROW" else scope
        kind = "abbreviation" if tag in _ABBREVIATIONS else ""
        yield text, own, kind
        # "Hand, Foot and Mouth Disease" is a list.
        if len(parts) > 1 and not re.search(r" (and|or|&) ", parts[-1]):
            yield " ".join(reversed(parts)), own, kind


def _registered(concept: "_Element") -> Iterator[str]:
    for number in _texts(concept, ".//RegistryNumber"):
        for prefix, pattern in _REGISTRIES.items():
            if found := re.fullmatch(pattern, number):
                yield f"{prefix}:{found[1]}"


def _texts(element: "_Element", path: str) -> list[str]:
    return [text for each in element.iterfind(path) if (text := (each.text or "").strip())]
