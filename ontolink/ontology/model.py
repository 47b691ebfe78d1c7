"""An ontology as three tables."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from ontolink.options import RELATIONS

DEFAULT_RELATIONS = RELATIONS
_TEXTS = pl.List(pl.String)
TERMS = pl.Schema(
    {
        "id": pl.String(),
        "name": pl.String(),
        "namespace": pl.String(),
        "definition": pl.String(),
        "subsets": _TEXTS,
        "synonyms": _TEXTS,
        "synonym_scopes": _TEXTS,  # EXACT, NARROW, BROAD or RELATED, one for each synonym
        "synonym_kinds": _TEXTS,  # the ontology's own type, such as "abbreviation", or ""
    }
)
EDGES = pl.Schema({"child": pl.String, "relation": pl.String, "parent": pl.String})
RETIRED = pl.Schema({"id": pl.String, "replacement": pl.String, "merged": pl.Boolean})
REFERENCES = pl.Schema({"id": pl.String, "relation": pl.String, "target": pl.String})


@dataclass(frozen=True, eq=False)
class Ontology:
    """One release. Every table is sorted and has no nulls: what is absent is empty."""

    name: str
    version: str
    terms: pl.DataFrame
    """The live terms that this ontology owns."""
    edges: pl.DataFrame
    """The hierarchy between those terms."""
    retired: pl.DataFrame
    """Obsolete ids, and alternative ones (`merged`), with the live term that replaces each."""
    date: str = ""
    """The header's date, as written."""
    skipped: dict[str, int] = field(default_factory=dict)
    """What the file held that was left out, by reason."""
    references: pl.DataFrame = field(default_factory=REFERENCES.to_frame)
    """What it states beside its hierarchy: cross-references, mappings and other relations."""
    kind: str = ""
    """What its terms are, where that changes how they are named in text."""

    def __len__(self) -> int:
        return self.terms.height

    @cached_property
    def digest(self) -> str:
        """Equal for equal content, whichever file or store it came from."""
        lists = pl.col(_TEXTS).list.join("\x1f")
        content = hashlib.sha256()
        for table in self.terms.with_columns(lists), self.edges, self.retired:
            content.update(table.write_csv().encode())
        content.update((self.references.write_csv(include_header=False) + self.kind).encode())
        return content.hexdigest()[:20]

    def labels(self) -> pl.DataFrame:
        """Every name and synonym: `term` (a row of `terms`), `text`, `scope` and `kind`."""
        terms = self.terms.with_row_index("term")
        names = terms.select("term", text="name", scope=pl.lit("NAME"), kind=pl.lit(""))
        synonyms = (
            terms.filter(pl.col("synonyms").list.len() > 0)
            .select("term", text="synonyms", scope="synonym_scopes", kind="synonym_kinds")
            .explode("text", "scope", "kind")
        )
        return pl.concat([names, synonyms])

    def numbered_edges(self) -> pl.DataFrame:
        """`child` and `parent` as rows of `terms`."""
        ids = self.terms["id"]
        ends = {end: ids.search_sorted(self.edges[end]) for end in ("child", "parent")}
        return pl.DataFrame(ends).cast(pl.Int32)
