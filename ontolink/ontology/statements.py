"""What every format is read into, and the rules that make an ontology of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from ontolink.errors import InputError
from ontolink.io.files import CUT_SHORT, MAX_RECORD, TextFile
from ontolink.notes import log
from ontolink.ontology.mappings import EXPANSION, MAPPING_SET, XREF
from ontolink.ontology.model import DEFAULT_RELATIONS, EDGES, REFERENCES, RETIRED, TERMS, Ontology
from ontolink.ontology.ownership import ownership, prefix_of
from ontolink.ontology.prefixes import standard

MAX_ONTOLOGY = 2 << 30
"""Characters in a file that is held in memory."""
ABSENT = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "-")
"""What R, pandas and spreadsheets put in a cell that has no value."""
COLUMNS = {
    "term": ["id"],
    "obsolete": ["id"],
    **{tag: ["id", "value"] for tag in ("name", "namespace", "definition", "subset")},
    **{tag: ["id", "value"] for tag in ("alt_id", "replaced_by")},
    "synonym": ["id", "value", "scope", "kind"],
    **{tag: ["id", "value", "relation"] for tag in ("parent", "conditional", "reference")},
    "relation_name": ["id", "value"],
}
"""The tables that a reader fills. `relation_name` gives a relation's other names and ids.
`conditional` has the edges that hold only in some taxon or stage, and `reference` the mappings
to other vocabularies."""

_PART_OF = {"bfo:0000050", "obo_rel:part_of", "ro:part_of", "partof"}
_CITATION = r"(?i)^(https?|ftp|url|pmid|pmc|pmcid|pubmed|doi|isbn|citexplore|patent|agricola):"
_MISSING_WHEN_CUT = 3
_CHUNK = 1 << 22


class Statements(NamedTuple):
    """A file's content."""

    tables: dict[str, pl.DataFrame]
    version: str = ""
    date: str = ""
    open_ended: bool = False
    """Whether the file stops in the middle of a line, in a format with no closing mark."""
    claims: Sequence[str] = ()
    """The names and IRIs that its header gives the ontology, the best first."""
    prefixes: Sequence[str] = ()
    """Those that it owns, where that is known."""
    imports: Sequence[str] = ()
    name: str = ""
    """Where the format settles it."""
    kind: str = ""
    skipped: Mapping[str, int] = {}

    def table(self, tag: str) -> pl.DataFrame:
        empty = pl.DataFrame(schema=dict.fromkeys(COLUMNS[tag], pl.String))
        return self.tables.get(tag, empty).select(COLUMNS[tag])


def chunks(file: TextFile, limited: bool = True) -> Iterator[str]:
    """Whole lines, a few megabytes at a time. The limit is for readers that keep them all."""
    size = 0
    while text := file.stream.read(_CHUNK):
        rest = file.stream.readline(MAX_RECORD)
        if len(rest) == MAX_RECORD:
            raise file.oversized()
        if (size := size + len(text) + len(rest)) > MAX_ONTOLOGY and limited:
            raise InputError(file.name, f"it is over the limit of {MAX_ONTOLOGY >> 30} GB")
        yield text + rest


def assemble(statements: Statements, source: str, relations: Sequence[str]) -> Ontology:
    """Keep the live terms that the ontology owns, and the chosen relations between them."""
    if statements.kind == MAPPING_SET:
        return _mapping_set(statements, source)
    table = statements.table
    declared = table("term").unique()
    named, obsolete = (table(tag)["id"].implode() for tag in ("name", "obsolete"))
    counts = pl.col("id").is_in(named) & ~pl.col("id").is_in(obsolete)
    is_a = table("parent").filter(relation="is_a").drop("relation")
    name, owned, imported = ownership(
        declared.with_columns(counts=counts),
        pl.concat([is_a, table("replaced_by")]),
        statements.claims,
        statements.prefixes,
    )
    live = owned.join(table("obsolete"), on="id", how="anti").sort("id")
    if not live.height:
        others = f" with those prefixes; it has {', '.join(imported):.300}" * bool(imported)
        raise InputError(source, f"it holds no live terms{others}")
    chosen = _chosen(statements, relations, source)
    relation_of = pl.col("relation").replace_strict(chosen, default=None, return_dtype=pl.String)
    edges = (
        table("parent")
        .with_columns(relation_of)
        .drop_nulls()
        .filter(pl.col("id") != pl.col("value"))
        .join(live, on="id", how="semi")
        .select(child="id", relation="relation", parent="value")
        .unique()
    )
    undeclared = edges.select(id="parent").unique().join(declared, on="id", how="anti")
    if statements.open_ended:
        own = owned.select(prefix_of("id")).to_series().unique().implode()
        if undeclared.filter(prefix_of("id").is_in(own)).height >= _MISSING_WHEN_CUT:
            raise InputError(source, CUT_SHORT)
        log.warning("%s: the last line has no line end, so the file may be cut short.", source)
    skipped = {
        **statements.skipped,
        "obsolete terms": owned.height - live.height,
        "imported terms": declared.height - owned.height,
        "undeclared parents": undeclared.height,
        "conditional edges": table("conditional").join(live, on="id", how="semi").height,
    }
    terms = _terms(statements, live)
    if imported:
        others = ", ".join(f"{count:,} of {prefix}" for prefix, count in imported.items())
        log.info("%s: left out as imported: %.300s. `load --prefixes` keeps them.", source, others)
    _report_nameless(terms, statements.imports, source)
    return Ontology(
        name=statements.name or name,
        version=_release(statements.version),
        date=statements.date,
        terms=terms,
        edges=edges.join(live, left_on="parent", right_on="id", how="semi").sort(EDGES.names()),
        retired=_retired(owned, live, table("alt_id"), table("replaced_by")),
        skipped={reason: count for reason, count in skipped.items() if count},
        references=_references(statements, live, [*chosen]),
        kind=statements.kind,
    )


def _mapping_set(statements: Statements, source: str) -> Ontology:
    """Named apart from the ontology that it maps, as `mondo.sssom.tsv` does `mondo`."""
    rows = statements.table("reference")
    target = pl.when(relation=EXPANSION).then("value").otherwise(standard(pl.col("value")))
    rows = rows.select(standard(pl.col("id")), "relation", target=target)
    name = re.sub(r"(?i)[-_]?(sssom|mappings?)\b", "", file_stem(source))
    return Ontology(
        f"{name}_mappings",
        _release(statements.version),
        TERMS.to_frame(),
        EDGES.to_frame(),
        RETIRED.to_frame(),
        skipped=dict(statements.skipped),
        references=rows.unique().sort(REFERENCES.names()),
        kind=MAPPING_SET,
    )


def file_stem(name: str) -> str:
    """Without a release's number or date, so that the next release has the same name."""
    stem = Path(name.removeprefix("bioportal:")).name
    return re.sub(r"[-_]v?(\d+\.\d|\d{4}-\d\d).*", "", stem).partition(".")[0]


def _report_nameless(terms: pl.DataFrame, imports: Sequence[str], source: str) -> None:
    nameless = terms.filter(pl.col("synonyms").list.len() == 0, name="")["id"]
    if len(nameless):
        cause = (
            f" The labels may be in its imports, such as {imports[0]}, which are never fetched: "
            "load a merged release, or make one with `robot merge`."
            if imports
            else ""
        )
        log.warning(
            "%s: %s of %s terms have no name, such as %s, so no text can mention them.%s",
            *(source, f"{len(nameless):,}", f"{terms.height:,}", nameless[0], cause),
        )


def _release(version: str) -> str:
    """The date or number in a path such as "hp/releases/2025-01-16/hp.owl"."""
    found = re.search(r"/v?(\d{4}-\d\d-\d\d|\d+(\.\d+)*)(/|$)", version)
    return found[1] if found else version


def _chosen(statements: Statements, relations: Sequence[str], source: str) -> dict[str, str]:
    """These relations, by whichever of its names the file gives each."""
    names = _relation_names(statements)
    chosen: dict[str, str] = {}
    for relation in map(_plain, relations):
        matches = [id_ for id_ in names if relation in names[id_]]
        chosen = dict.fromkeys(matches, relation) | chosen
        if not matches and relation not in DEFAULT_RELATIONS:
            known = ", ".join(sorted(map(_best_name, names.values())))
            log.warning("%s has no relation %s. It has: %.500s.", source, relation, known)
    return chosen


def _relation_names(statements: Statements) -> dict[str, set[str]]:
    names = {id_: {_plain(id_)} for id_ in statements.table("parent")["relation"].unique()}
    for id_, name in statements.table("relation_name").iter_rows():
        names.get(id_, set()).add(_plain(name))
    return names


def _best_name(names: set[str]) -> str:
    return min(names, key=lambda name: (":" in name, name))


def _references(statements: Statements, live: pl.DataFrame, chosen: list[str]) -> pl.DataFrame:
    """The mappings, without citations, and the relations that are not in the hierarchy."""
    mappings = statements.table("reference").select(
        "id", "relation", target=standard(pl.col("value"))
    )
    target = pl.col("target")
    no_term = target.str.contains(_CITATION) | ~target.str.contains(".:.")
    names = {id_: _best_name(each) for id_, each in _relation_names(statements).items()}
    inside, relation = target.is_in(live["id"].implode()), pl.col("relation")
    relations = (
        statements.table("parent")
        .select("id", "relation", target="value")
        .filter(relation != "is_a")
        .filter(pl.when(inside).then(~relation.is_in(chosen)).otherwise(~no_term))
        .with_columns(relation.replace(names))
    )
    rows = pl.concat([mappings.remove(no_term, relation=XREF), relations])
    rows = rows.filter(pl.col("id") != target).join(live, on="id", how="semi")
    return rows.unique().sort(REFERENCES.names())


def _plain(relation: str) -> str:
    name = re.sub(r"[ -]", "_", re.split("[#/]", relation.strip())[-1].lower())
    return "part_of" if name in _PART_OF else name


def _terms(statements: Statements, live: pl.DataFrame) -> pl.DataFrame:
    terms = live.lazy()
    for tag in "name", "namespace", "definition":
        values = statements.table(tag).lazy().unique("id", keep="first").rename({"value": tag})
        terms = terms.join(values, on="id", how="left", maintain_order="left")
    subsets = statements.table("subset").lazy().unique().sort("value")
    synonyms = (
        statements.table("synonym")
        .lazy()
        .filter(pl.col("value") != "")
        .group_by("id", "value", "scope")
        .agg(pl.col("kind").fill_null("").max())
        .sort("value", "scope")
    )
    for lists in (
        subsets.group_by("id").agg(subsets="value"),
        synonyms.group_by("id").agg(synonyms="value", synonym_scopes="scope", synonym_kinds="kind"),
    ):
        terms = terms.join(lists, on="id", how="left", maintain_order="left")
    filled = pl.col(pl.String).fill_null(""), pl.col(pl.List(pl.String)).fill_null([])
    return terms.with_columns(filled).select(TERMS.names()).collect(engine="in-memory")


def _retired(
    owned: pl.DataFrame, live: pl.DataFrame, alt_ids: pl.DataFrame, replaced_by: pl.DataFrame
) -> pl.DataFrame:
    merged = dict(alt_ids.join(owned, on="id", how="semi").select("value", "id").sort("id").rows())
    successor = dict(replaced_by.sort("value").rows()) | merged
    ends: dict[str, str] = {id_: id_ for id_ in live["id"].to_list()}
    ids = sorted({*owned["id"].to_list(), *merged} - ends.keys())

    def replacement(id_: str) -> str:
        chain = []
        while id_ not in ends:
            ends[id_] = ""  # What a circle of replacements comes to.
            chain.append(id_)
            id_ = successor.get(id_, id_)
        ends.update(dict.fromkeys(chain, ends[id_]))
        return ends[id_]

    columns = [ids, [replacement(id_) for id_ in ids], [id_ in merged for id_ in ids]]
    return pl.DataFrame(columns, schema=RETIRED, orient="col")
