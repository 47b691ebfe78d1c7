"""A user's own terms, one to a row. Only the names are needed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ontolink.errors import InputError
from ontolink.io.files import NOT_UTF8, TextFile
from ontolink.io.sniffing import Fit
from ontolink.io.tables import Table, TableRow, headed_table, listing, match_columns
from ontolink.notes import log
from ontolink.ontology.categories import CALLED
from ontolink.ontology.genes import GENES
from ontolink.ontology.iris import Rows, tables
from ontolink.ontology.mappings import EXACT, XREF
from ontolink.ontology.ownership import ALL_PREFIXES
from ontolink.ontology.statements import ABSENT, Statements, file_stem

NAME = "a table of terms"

_HEADINGS = {
    "name": ["name", "label", "preferred label", "preferred name", "pref label", "term name",
             "preferred term", "term label", "concept name", "term", "concept", "names", "terms"],
    "id": ["id", "term id", "class id", "concept id", "identifier", "curie", "iri", "uri", "code"],
    "synonyms": ["synonyms", "synonym", "exact synonyms", "aliases", "alias", "alt labels",
                 "alt label", "alternative names", "other names"],
    "parents": ["parents", "parent", "parent id", "parent ids", "parent name", "is a", "broader",
                "subclass of"],
    "definition": ["definition", "definitions", "description"],
    "obsolete": ["obsolete", "is obsolete", "deprecated"],
    "kind": ["kind", "category", "type", "entity type"],
    "xrefs": ["xrefs", "xref", "cross references", "dbxrefs"],
    "same": ["exact match", "exact matches", "same as"],
}  # fmt: skip


def fit(file: TextFile) -> Fit:
    # In an archive, a table is more likely a note on the ontology beside it.
    named = file.path.suffix.lower() in (".csv", ".tsv")
    return Fit.FALLBACK.when((file.sheet or not file.archived) and (named or _table(file)))


def read(file: TextFile) -> Statements:
    if not (table := _table(file)):
        cause = 'a table of terms needs a header with "name", and may have id, synonyms and parent'
        raise InputError(file.name, cause)
    rows: Rows = defaultdict(list)
    stem, parents = re.sub(r"\W+", "_", file_stem(file.name)), []
    names: dict[str, str] = {}
    for row in _rows(table):
        name, given, synonyms, above, definition, obsolete, kind, xrefs, same = row.cells
        if not (name or given):
            raise InputError(file.name, "the term has no name", row.place)
        id_ = _id(given, stem) or f"{stem}:{'_'.join(name.split())}"
        if name and names.setdefault(id_, name) != name:
            raise InputError(file.name, f'{given} is already "{names[id_]}"', row.place)
        rows["term"].append((id_,))
        rows["synonym"] += [(id_, synonym, "EXACT", "") for synonym in _items(synonyms)]
        rows["definition"] += [(id_, definition)] * bool(definition)
        rows["obsolete"] += [(id_,)] * (obsolete.lower() in ("true", "yes", "1"))
        rows["namespace"] += [(id_, kind.lower())] * bool(kind)
        rows["reference"] += [(id_, other, XREF) for other in _items(xrefs)]
        rows["reference"] += [(id_, other, EXACT) for other in _items(same)]
        parents += [(id_, parent, row.place) for parent in _items(above)]
    rows["name"] = list(names.items())
    ids, by_name = {id_ for id_, *_ in rows["term"]}, defaultdict(list)
    for id_, name in names.items():
        by_name[name.lower()].append(id_)
    for id_, parent, place in parents:
        found = [] if _id(parent, stem) in ids else by_name[parent.lower()]
        if len(found) > 1:
            raise InputError(file.name, f'several terms are named "{parent}"; give an id', place)
        rows["parent"].append((id_, found[0] if found else _id(parent, stem), "is_a"))
    return Statements(tables(rows), prefixes=[ALL_PREFIXES], kind=_kind(rows, file))


def _kind(rows: Rows, file: TextFile) -> str:
    """A kind that is the only one stated holds for the rows that state none too."""
    stated = {kind.replace("_", " ") for _, kind in rows["namespace"]}
    if unknown := sorted(stated - CALLED.keys()):
        log.warning(
            "%s: these kinds of term are not known: %s. Known ones include gene, chemical, "
            "disease, phenotype, process, anatomy, cell and organism.",
            *(file.name, listing(unknown)),
        )
    if unknown or len({CALLED[kind] for kind in stated}) != 1:
        return ""
    return GENES if CALLED[min(stated)] == CALLED[GENES] else min(stated)


def _table(file: TextFile) -> Table | None:
    def known(cells: list[str]) -> int:
        return len(found) if "name" in (found := match_columns(cells, _HEADINGS)) else 0

    table = headed_table(file, known, "\t")
    return table if known(table.header.cells) and file.head.lstrip()[:1] not in "{[<" else None


def _rows(table: Table) -> Iterator[TableRow]:
    """With a cell for each field. Lists may have several numbered columns."""
    file, header = table.file, table.header.cells
    stems = [re.sub(r"[\W_]*\d+$", "", heading) for heading in header]
    found = match_columns(stems, _HEADINGS)
    columns = [
        [at for at, stem in enumerate(stems) if stem in found.get(field, ())]
        if field in ("synonyms", "parents", "xrefs", "same")
        else [stems.index(stem) for stem in found.get(field, ())][:1]
        for field in _HEADINGS
    ]
    used = {at for each in columns for at in each}
    if unused := [heading for at, heading in enumerate(header) if heading and at not in used]:
        log.warning("%s: these columns are not used: %.300s.", file.name, ", ".join(unused))
    for row in table.rows():
        if not re.search(r"\w", "".join(row.cells)):  # A rule or a fence.
            continue
        # NA may be a name, as it is neuraminidase's.
        filled = ["" if c in ABSENT and [at] != columns[0] else c for at, c in enumerate(row.cells)]
        cells = ["|".join(filled[at] for at in each) for each in columns]
        if row.fault or re.search("[\udc80-\udcff]", "".join(cells)):
            raise InputError(file.name, row.fault or NOT_UTF8, row.place)
        yield row._replace(cells=cells)


def _id(given: str, stem: str) -> str:
    """Bare numbers would be the same in every table. pandas writes 7.0 in a column with gaps."""
    number = re.fullmatch(r"(\d+)(\.0)?", given)
    return f"{stem}:{number[1]}" if number else given


def _items(cell: str) -> list[str]:
    """Not parted at commas, which names have."""
    return [item for part in re.split(r"[|;\n]", cell) if (item := part.strip())]
