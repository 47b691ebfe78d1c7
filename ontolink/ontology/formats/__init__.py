"""One reader for each ontology format."""
