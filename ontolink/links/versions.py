"""The versions of the stages that make links. Raise one whenever its results change.

They are apart from `align`, so that a reader can tell a stale link without loading a kernel.
"""

SELECTION = 3
RANKING = 2
