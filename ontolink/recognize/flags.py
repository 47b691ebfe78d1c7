"""What is known of a label, and of a match of it, as bits of their `flags`."""

CASED = 1  # matches only as written
DOUBTFUL = 2  # counts only with support from its document
BLOCKED = 4
FINDING = 8  # names a phenotype
GAPPED = 16  # skips a conjunct
PART = 32  # is only part of a longer expression
SYMBOL = 64  # a gene's, which is compared letter by letter
DERIVED = 128  # an adjective or a verb
STRICT = 256  # counts only beside a cue, as a disease's name does for its gene: "the CF gene"

NEIGHBOUR = 128
"""Beside the fields of study that a label `needs`: a cue next to it is support."""

# Lower ranks win. The user's own phrases have rank 0, and each departure adds to a rank.
RANKS = {"NAME": 1, "EXACT": 4, "RELATED": 40, "NARROW": 41, "BROAD": 70}
INFLECTED, REWORDED, GUESSED = 2, 32, 90
