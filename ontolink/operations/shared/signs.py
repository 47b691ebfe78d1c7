"""The documents that give a pair a sign."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ontolink.analysis.reversals import LEAST_CLAIMS
from ontolink.claims.claim import INCREASES, NEITHER
from ontolink.compute.compiled import Array
from ontolink.compute.ragged import group
from ontolink.operations.shared.reader import Reader
from ontolink.operations.shared.testimony import Hearing
from ontolink.operations.shared.witnesses import MOST_READ, shared_documents, witnesses
from ontolink.options import Filters


def signed_claims(
    reader: Reader, pairs: Array, contexts: Sequence[int], filters: Filters
) -> pl.DataFrame:
    """For rows of a subject and an object, each `pair`'s claims in any of the contexts: the
    `document`, the `actor`, and whether it says `up`. That A raises B is no answer to whether B
    lowers A, so only the claims with the pair's usual actor are given."""
    snapshot, pair = reader.snapshot, np.tile(np.arange(len(pairs)), len(contexts))
    triples = np.column_stack([pairs[pair], np.repeat(contexts, len(pairs))]).astype(np.int32)
    documents = shared_documents(snapshot, triples, snapshot.allowed(filters), MOST_READ)
    # Drugs cause some findings and treat others, which is no reversal of "drug" and "finding".
    facts = witnesses(snapshot, triples, documents).facts
    facts = facts[facts["exact"] == 2]
    owners = pair[facts["link"]]
    facts = facts[np.bincount(owners, minlength=len(pairs))[owners] >= 2 * LEAST_CLAIMS]
    documents = group(facts["link"], facts["document"], len(triples))
    claims = Hearing(reader).testimony(triples, documents).claims.values
    rows = pl.DataFrame(
        {
            "pair": pair[facts["link"]],
            "document": documents.values,
            "actor": claims["actor"].copy(),
            "up": claims["kind"] == INCREASES,
        }
    )
    rows = rows.filter(pl.col("actor") != NEITHER)
    rows = rows.unique(["pair", "document"], keep="first", maintain_order=True)
    return rows.filter(pl.col("actor") == pl.col("actor").mode().min().over("pair"))
