"""Which records are one paper, and which text stands for it.

Every origin's record is kept. The documents are a function of those records alone, so no order of
imports and removals changes them: records → `papers` → `assembly` → the entries that are stored.
"""
