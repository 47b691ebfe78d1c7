"""Finding the significant pairs of each context: exhaustively, or by the paper's walk."""

from ontolink.align.search.search import Search

__all__ = ["Search"]
