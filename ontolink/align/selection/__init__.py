"""Which significant pairs are worth reading."""

from ontolink.align.selection.judging import ECHO, KEPT, RULES

__all__ = ["ECHO", "KEPT", "RULES"]
