"""Relevance: the one order of links, for every command."""

from ontolink.align.ranking.features import Measured, relevance

__all__ = ["Measured", "relevance"]
