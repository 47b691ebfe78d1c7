"""Finding the significant pairs of each context: exhaustively, or by the paper's walk."""
