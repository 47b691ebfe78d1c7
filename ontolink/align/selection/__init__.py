"""Which significant pairs are worth reading."""

from ontolink.align.selection.rules import ECHO, KEPT, RULES

__all__ = ["ECHO", "KEPT", "RULES"]
