"""The versions of the stages that make links. Raise one whenever its results change.

They are apart from `align`, so that a reader can tell a stale link without loading a kernel.
"""

SELECTION = 3
CLAIMS = 3
"""What documents claim, which of them are read and quoted, and what their claims add up to."""
RANKING = 2
