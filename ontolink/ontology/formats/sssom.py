"""Mappings in SSSOM's TSV. They are stored as an ontology that has no terms."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import TextFile
from ontolink.io.sniffing import Fit
from ontolink.io.tables import Table, TableRow, match_columns
from ontolink.ontology.mappings import (
    BROAD,
    CLOSE,
    DIFFERENT,
    EXACT,
    EXPANSION,
    MAPPING_SET,
    PREDICATES,
)
from ontolink.ontology.model import REFERENCES
from ontolink.ontology.statements import ABSENT, Statements

NAME = "SSSOM"

_COLUMNS = "subject_id", "predicate_id", "object_id", "predicate_modifier", "confidence"
_HEADER = re.compile(r'(?im)^(?![ "]*#)(?:.*([\t,;|]))?[ "]*subject[_ ]id[ "]*([\t,;|]|$)')
_RELATIONS = {name.lower(): each for name, each in (PREDICATES | {"subClassOf": BROAD}).items()}
_STEM = re.compile(r"""(?m)^"?#\s*([\w.-]+): *["']*(https?://[^\s"',;]+[/#_=:])(?![^\s"',;])""")
_SURE = 0.8
"""With less confidence, an exact match counts as a close one."""


def fit(file: TextFile) -> Fit:
    # The metadata can be longer than the head.
    described = re.match(r"\s*#", file.head) and re.search(r"(?m)^#\s*curie_map:", file.head)
    return Fit.CERTAIN.when(described or _headed(file.head))


def read(file: TextFile) -> Statements:
    metadata = []
    for number, line in file.lines():
        if header := _HEADER.match(line):
            rows = _rows(file, number, line, header[1] or header[2] or "\t")
            break
        metadata.append(line)
    else:
        raise InputError(file.name, "it has no header with subject_id, predicate_id and object_id")
    mappings: list[tuple[str, str, str]] = []
    skipped: Counter[str] = Counter()
    for row in rows:
        subject, predicate, object, modifier, _ = row.cells
        relation = _RELATIONS.get(re.split("[:#/]", predicate)[-1].lower())
        if not (subject and object) or "sssom:NoTermFound" in (subject, object):
            skipped["rows with no match"] += 1
        elif modifier.lower() == "not" and relation == EXACT:
            mappings.append((subject, DIFFERENT, object))
        elif modifier or not relation:
            skipped["rows with other predicates"] += 1
        else:
            doubted = relation == EXACT and _confidence(row, file) < _SURE
            mappings.append((subject, CLOSE if doubted else relation, object))
    if not mappings:
        raise InputError(file.name, "it holds no mappings with a predicate such as skos:exactMatch")
    text = "".join(metadata)
    mappings += [(prefix, EXPANSION, stem) for prefix, stem in _STEM.findall(text)]
    table = pl.DataFrame(mappings, REFERENCES, orient="row").rename({"target": "value"})
    version = re.search(r"""(?m)^"?#\s*mapping_set_version: *["']*([^\s"',;]+)""", text)
    return Statements(
        {"reference": table}, version[1] if version else "", kind=MAPPING_SET, skipped=skipped
    )


def _headed(head: str) -> bool:
    return any(_HEADER.match(line) for line in head.split("\n") if "bject" in line.lower())


def _rows(file: TextFile, first: int, line: str, separator: str) -> Iterator[TableRow]:
    """Those after the header, which is `line`, with a cell for each of `_COLUMNS`."""
    header = [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    found = match_columns(header, {name: [name] for name in _COLUMNS})
    if missing := [name for name in _COLUMNS[:3] if name not in found]:
        raise InputError(file.name, f"the header has no {missing[0]}", f"line {first}")
    columns = [header.index(found[name][0]) if name in found else None for name in _COLUMNS]
    for number, cells, fault in Table(file, separator, TableRow(0, header)).rows():
        chosen = ["" if at is None or cells[at] in ABSENT else cells[at] for at in columns]
        row = TableRow(first + number, chosen)
        if cells[0].startswith("#"):
            continue
        if fault:
            raise InputError(file.name, fault, row.place)
        yield row


def _confidence(row: TableRow, file: TextFile) -> float:
    try:
        return float(row.cells[-1].replace(",", ".") or 1)
    except ValueError:
        cause = f"the confidence {row.cells[-1]!r:.40} is not a number"
        raise InputError(file.name, cause, row.place) from None
