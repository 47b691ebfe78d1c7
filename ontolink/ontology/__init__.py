"""Ontologies: one model, and one reader for each format."""

from ontolink.ontology.model import DEFAULT_RELATIONS, Ontology
from ontolink.ontology.source import read_ontology

__all__ = ["DEFAULT_RELATIONS", "Ontology", "read_ontology"]
