"""Trends, bridges and enrichment, on arrays and frames."""
