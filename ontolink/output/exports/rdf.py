"""RDF as Turtle: each link is a Biolink association, and each run a PROV activity.

rdflib writes the terms, the runs and every IRI and text. The links' statements are joined a column
at a time, as its serializer needs them all in memory, and rounds doubles to seven digits.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl
from rdflib import PROV, RDF, RDFS, XSD, Graph, Literal, Namespace, URIRef

from ontolink.ontology.iris import OBO, OBO_IN_OWL
from ontolink.output.addresses import document_url, term_iri
from ontolink.output.exports.biolink import NEGATED, SLOTS, Categories, oriented, statement
from ontolink.output.exports.contents import Contents, link_ids, text_file, write_lines

BIOLINK = Namespace("https://w3id.org/biolink/vocab/")
ONTOLINK = Namespace("urn:ontolink:")
_TEXTS = "direction", "kind", "relation", "actor", "quote", "quote_url"
_PREFIXES = {"biolink": BIOLINK, "ontolink": ONTOLINK, "rdf": RDF, "xsd": XSD}


def write_rdf(contents: Contents, path: Path) -> None:
    categories = Categories(contents.vocabulary)
    with text_file(path) as stream:
        stream.writelines(f"@prefix {name}: <{iri}> .\n" for name, iri in _PREFIXES.items())
        for rows in map(oriented, contents.links()):
            start = pl.format("\n<{}> a rdf:Statement, biolink:Association", "id")
            statements = (
                pl.format(f" ;\n    {name} {{}}", value)
                for name, value in _statements(rows, categories)
            )
            parts = [start, *statements, pl.lit(" .")] if rows.height else []
            write_lines(rows.with_columns(link_ids(rows)), parts, stream)
        stream.write("\n" + _terms_and_runs(contents, categories).serialize(format="turtle"))


def _statements(rows: pl.DataFrame, categories: Categories) -> Iterator[tuple[str, pl.Expr]]:
    """Each property of a link, with its value as Turtle. A null value is left out."""
    term = _spelling(pl.concat([rows[end] for end in ("subject", "object", "context")]), _term)
    yield "rdf:subject", term(pl.col("subject"))
    yield "rdf:predicate", (said := statement()).pop("predicate")
    yield "biolink:qualified_predicate", said.pop("qualified_predicate")
    yield "rdf:object", term(pl.col("object"))
    yield "ontolink:context", term(pl.col("context"))
    yield from ((f"biolink:{name}", term(each)) for name, each in categories.qualifiers().items())
    yield from ((f"biolink:{name}", pl.format('"{}"', value)) for name, value in said.items())
    yield "biolink:negated", pl.when(NEGATED).then(True)
    for name, kind in rows.schema.items():
        slot = f"biolink:{SLOTS[name]}" if name in SLOTS else f"ontolink:{name}"
        if kind.is_float():
            yield slot, pl.format('"{}"^^xsd:double', name)
        elif kind.is_integer() or kind == pl.Boolean:
            yield slot, pl.col(name)
        elif name in _TEXTS:
            yield slot, _spelling(rows[name], _text)(pl.col(name))
        elif kind == pl.List:
            items = pl.format('"{}"^^xsd:double', pl.element())
            if kind == pl.List(pl.String):
                items = _spelling(rows[name].explode(), _text)(pl.element())
            yield slot, pl.format("( {} )", pl.col(name).list.eval(items).list.join(" "))
    evidence, documents = pl.col("evidence"), rows["evidence"].explode()
    pages = evidence.list.eval(_spelling(documents, _document)(pl.element()))
    yield "biolink:publications", pages.list.join(", ").replace("", None)
    run = _spelling(rows["run"], lambda id: _run(id).n3())
    yield PROV.wasGeneratedBy.n3(), run(pl.col("run"))


def _spelling(
    values: pl.Series, spell: Callable[[str], str | None]
) -> Callable[[pl.Expr], pl.Expr]:
    """Spells each distinct value once."""
    distinct = values.drop_nulls().unique()
    spelt = pl.Series([spell(value) if value else None for value in distinct], dtype=pl.String)
    return lambda column: column.replace_strict(distinct, spelt, default=None)


def _text(value: str) -> str:
    return Literal(value).n3()


def _term(id: str) -> str:
    return URIRef(term_iri(id)).n3()


def _document(id: str) -> str | None:
    return (url := document_url(id)) and URIRef(url).n3()


def _run(id: str) -> URIRef:
    return ONTOLINK[f"run:{id}"]


def _terms_and_runs(contents: Contents, categories: Categories) -> Graph:
    graph = Graph()
    for prefix, iri in {**_PREFIXES, "obo": OBO, "oboInOwl": OBO_IN_OWL}.items():
        graph.bind(prefix, str(iri))
    terms = contents.terms("subject", "object", "context")
    for id, name, ontology, kind in terms.with_columns(kind=categories.of("id")).iter_rows():
        term = URIRef(term_iri(id))
        graph.add((term, URIRef(OBO_IN_OWL + "id"), Literal(id)))
        graph.add((term, RDFS.label, Literal(name)))
        graph.add((term, ONTOLINK.ontology, Literal(ontology)))
        graph.add((term, BIOLINK.category, BIOLINK[kind.removeprefix("biolink:")]))
    provenance = contents.provenance()
    graph.add((ONTOLINK.export, ONTOLINK.provenance, Literal(json.dumps(provenance))))
    for run in provenance["runs"]:
        node = _run(run["id"])
        graph.add((node, RDF.type, PROV.Activity))
        graph.add((node, RDFS.label, Literal(run["command"])))
        graph.add((node, PROV.startedAtTime, Literal(run["started"], datatype=XSD.dateTime)))
        graph.add((node, ONTOLINK.software, Literal(run["software"])))
        graph.add((node, ONTOLINK.documents, Literal(run["documents"])))
        for name, version in run["ontologies"].items():
            graph.add((node, ONTOLINK.release, Literal(f"{name} {version}".strip())))
    return graph
