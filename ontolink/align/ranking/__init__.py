"""Relevance: the one order of links, for every command."""

from ontolink.align.ranking.features import Measured
from ontolink.align.ranking.model import relevance

__all__ = ["Measured", "relevance"]
