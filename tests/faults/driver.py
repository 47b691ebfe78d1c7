"""Runs a command in small batches, and says when start-up is over, so that a fault that comes at
a random moment after that lands in the real work."""

import sys

from ontolink.align import alignment
from ontolink.cli import main
from ontolink.operations import index
from ontolink.operations.shared import annotator, old_links
from ontolink.stores import elasticsearch_index, neo4j_graph, sqlite_index  # noqa: F401

if __name__ == "__main__":
    annotator.BATCH_CHARACTERS = index.BATCH_CHARACTERS = 100_000
    alignment._LINKS_IN_A_BATCH = old_links._LINKS_CLEARED_AT_ONCE = 1
    neo4j_graph._BATCH = 3
    alignment.log_factorials(1)  # The first kernel starts Numba, which takes a while.
    print("ready", flush=True)
    sys.argv[0] = "ontolink"
    main()
