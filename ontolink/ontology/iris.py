"""What the IRIs of OWL, SKOS and the OBO Foundry mean, for RDF and for OBO Graphs alike."""

import polars as pl

from ontolink.ontology.mappings import PREDICATES
from ontolink.ontology.prefixes import curie
from ontolink.ontology.statements import COLUMNS

RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
CONDITION = f"{OBO_IN_OWL}gci_filler"
"""On an edge, the taxon or stage in which alone it holds."""

SCOPES = {
    **{f"{OBO_IN_OWL}has{s}Synonym": s.upper() for s in ("Exact", "Narrow", "Broad", "Related")},
    f"{SKOS}altLabel": "EXACT",
    f"{SKOS}hiddenLabel": "RELATED",
    f"{OBO}IAO_0000118": "EXACT",  # alternative label
    f"{OBO_IN_OWL}hasSynonym": "RELATED",
    "http://www.ebi.ac.uk/efo/alternative_term": "EXACT",
    "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#P90": "EXACT",  # FULL_SYN
}
TAGS = {
    f"{SKOS}prefLabel": "name",
    f"{RDFS}label": "name",
    f"{OBO}IAO_0000115": "definition",
    f"{OBO_IN_OWL}hasDefinition": "definition",
    f"{SKOS}definition": "definition",
    f"{OBO_IN_OWL}hasOBONamespace": "namespace",
    f"{OBO_IN_OWL}inSubset": "subset",
    f"{OBO_IN_OWL}hasAlternativeId": "alt_id",
    f"{OBO}IAO_0100001": "replaced_by",
    f"{OBO_IN_OWL}replacedBy": "replaced_by",
    "http://purl.org/dc/terms/isReplacedBy": "replaced_by",
    f"{OWL}deprecated": "obsolete",
    f"{OBO_IN_OWL}shorthand": "relation_name",
    **dict.fromkeys(SCOPES, "synonym"),
}
"""The table of `Statements` that each property fills. Of two for one table, the first wins."""
_HOMES = {name: SKOS for name in PREDICATES if name.endswith("Match")} | {"hasDbXref": OBO_IN_OWL}
MAPPED_BY = {_HOMES.get(name, OWL) + name: relation for name, relation in PREDICATES.items()}
"""The relation that each property of mappings states."""

Rows = dict[str, list[tuple[str, ...]]]

_OPAQUE = r"^[A-Za-z]*[ -]?[\da-f-]*\d[\da-f-]*$"
"""The end of an IRI that is a serial number or a hash, and no name: `c 12`, `C0004096`."""
_BARE = "term", "reference"
"""What a file may say of a class that it only refers to."""
_LANGUAGE_ITSELF = r"^http://www\.(w3\.org|geneontology\.org/formats)/"


def tables(rows: Rows) -> dict[str, pl.DataFrame]:
    """From rows whose ids may be IRIs."""
    id_ = pl.col("id")
    found = {
        tag: pl.DataFrame(rows.get(tag, []), dict.fromkeys(names, pl.String), orient="row")
        .filter(~id_.str.contains(_LANGUAGE_ITSELF))
        .with_columns(pl.all().str.strip_chars())
        .with_columns(curie(id_))
        for tag, names in COLUMNS.items()
    }
    found["parent"] = found["parent"].filter(~pl.col("value").str.contains(_LANGUAGE_ITSELF))
    for tag in "parent", "alt_id", "replaced_by":
        found[tag] = found[tag].with_columns(curie(pl.exclude("id")))
    return found


def owl_tables(rows: Rows) -> dict[str, pl.DataFrame]:
    """The same, by OWL's conventions for stubs and for names."""
    id_, value, found = pl.col("id"), pl.col("value"), tables(rows)
    found["subset"] = found["subset"].with_columns(_last_part(value))
    found["synonym"] = found["synonym"].with_columns(_last_part(curie(pl.col("kind"))))
    names, terms = found["name"], found["term"]
    relations = found["parent"].select(id="relation").unique()
    labels = names.join(relations, on="id", how="semi")
    found["relation_name"] = pl.concat([found["relation_name"], labels])
    if names.join(terms, on="id", how="semi").height:
        # OWL declares each class that it refers to. One that is only declared is a stub.
        described = pl.concat(found[tag].select("id") for tag in COLUMNS if tag not in _BARE)
        found["term"] = terms.join(described, on="id", how="semi")
    else:
        # With no labels at all, the IRIs are the names: HeartValve, heart_valve.
        words = (
            _last_part(id_).str.replace_all("([a-z])([A-Z])", "${1} ${2}").str.replace_all("_", " ")
        )
        names = terms.filter(id_.str.contains("[/#]")).with_columns(value=words)
        found["name"] = names.filter(~value.str.contains(_OPAQUE))
    return found


def _last_part(iri: pl.Expr) -> pl.Expr:
    return iri.str.replace(r"^\w+:.*[/#]", "")
