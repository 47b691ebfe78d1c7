"""Every sense that the words of some documents could have, before any is chosen."""

from typing import NamedTuple

import numpy as np

from ontolink.compute.compiled import Array
from ontolink.compute.ragged import Ragged, starts_of
from ontolink.corpus.document import FIELDS
from ontolink.recognize.characters import Characters
from ontolink.recognize.mentions import MENTION, NEGATED
from ontolink.recognize.negation import negated


class Candidates(NamedTuple):
    text: Characters
    """The fields of each document in turn."""
    tokens: Array
    matches: Array
    """`MATCH`es. To steer the choice, drop some, or change their `rank` or `flags`."""

    def mentions(self) -> Ragged:
        """A row for each document, with its matches as `MENTION`s."""
        first = self.tokens.take(self.matches["first"])
        origin = self.text.starts[first["text"]]
        document, field = np.divmod(first["text"], len(FIELDS))
        mentions = np.empty(len(self.matches), MENTION)
        mentions["term"] = self.matches["term"]
        mentions["start"] = first["start"] - origin
        mentions["end"] = self.tokens["end"][self.matches["last"]] - origin
        mentions["sentence"] = first["sentence"]
        mentions["field"] = field
        mentions["flags"] = negated(self.tokens)[self.matches["first"]] * NEGATED
        sizes = np.bincount(document, minlength=len(self.text.starts) // len(FIELDS))
        return Ragged(starts_of(sizes), mentions.take(np.argsort(document, kind="stable")))
