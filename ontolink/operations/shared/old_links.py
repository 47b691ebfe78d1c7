"""The stored links that an alignment replaces."""

from collections.abc import Iterator, Sequence

import polars as pl

from ontolink.compute.workers import batches
from ontolink.errors import OntolinkError
from ontolink.links.run import Run
from ontolink.ontology.vocabulary import Scopes, Vocabulary
from ontolink.operations.shared.names import ALL
from ontolink.options import AlignOptions
from ontolink.stores.graph import LINK_RUNS, GraphStore

_LINKS_CLEARED_AT_ONCE = 20_000


class OldLinks:
    """The stored links in a run's scope, whichever way round they are.

    A run within contexts also stores general pairs, with no context. They give way to the links of
    a run that has no context, and go when a later run takes in their own run's scope. A pair that
    another run has already stored with no context stays that run's.
    """

    def __init__(
        self,
        graph: GraphStore,
        vocabulary: Vocabulary,
        scopes: Scopes,
        later: Sequence[str] = (),
        spared: Sequence[str] = (),
    ) -> None:
        """`later` has the ids of runs that are about to be repeated, whose general pairs go. They
        and the `spared` keep their records, even if they lose all their links."""
        self._spared = {*later, *spared}
        self._graph, self._vocabulary = graph, vocabulary
        ids = self._vocabulary.terms["id"]
        self._subjects, self._objects, self._contexts = (
            ids.gather(scope.members) if scope else pl.Series([""]) for scope in scopes
        )
        counts, runs = graph.link_counts(), graph.runs()
        self._yielding = scopes[2] is not None
        self._covered_runs = [run.id for run in runs if self.covers(run) or run.id in later]
        inside = pl.col("context").is_in(self._contexts.implode())
        self._counts = counts.filter(inside | pl.col("run").is_in(self._covered_runs))
        self.sizes = dict(
            counts.filter(inside).group_by("context").agg(pl.sum("links")).sort("context").rows()
        )
        """How many links of any scope are in each context that is still to be replaced."""

    def exchange(self, new: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The keys to delete and the rows to add, for all the new links of some contexts."""
        contexts = new["context"].unique().to_list()
        old = self._take(contexts)
        if self._yielding and "" in contexts:
            self._yielding, general = False, self._in([""])
            going = pl.col("run").is_in(self._covered_runs)
            theirs = general.filter(~going).select(_pair()).to_series()
            old, new = (
                pl.concat([old, general.filter(going)]),
                new.filter(~_pair().is_in(theirs.implode())),
            )
        return old, new

    def remaining(self) -> Iterator[pl.DataFrame]:
        """The keys to delete in the contexts that got no new link."""
        for contexts in batches(list(self.sizes), _LINKS_CLEARED_AT_ONCE, self.sizes.__getitem__):
            yield self._take(contexts)
        if self._yielding:
            yield self._in([""]).filter(pl.col("run").is_in(self._covered_runs))

    def _take(self, contexts: Sequence[str]) -> pl.DataFrame:
        return self._in([context for context in contexts if self.sizes.pop(context, 0)])

    def check_options(self, options: AlignOptions) -> None:
        others = {run.id: found for run in self._rivals() if (found := run.changes(options))}
        for links in self._of(list(others)):
            if ids := set(links["run"]):
                changes = [f"{name} was {a}, now {b}" for name, (a, b) in others[min(ids)].items()]
                raise OntolinkError(
                    f"this would replace links that were made with other options "
                    f"({'; '.join(changes)}). Add --replace, or use --output FILE to keep both"
                )

    def check_direction(self, new: Run) -> None:
        """Relevance ranks objects for a subject, so a link that is turned round is another."""
        opposed = {
            run.id: run
            for run in self._rivals()
            if {*run.roles["subject"]} & {*new.roles["object"]} and run.scope != new.scope
        }
        kept = pl.col("subject").is_in(self._subjects.implode())
        kept &= pl.col("object").is_in(self._objects.implode())
        for links in self._of(list(opposed)):
            if ids := set(links.filter(~kept)["run"]):
                raise OntolinkError(
                    f"this would turn round the links of `{opposed[min(ids)].command()}`, and "
                    "change their relevance. Add --replace, or use --output FILE to keep both"
                )

    def covers(self, run: Run) -> bool:
        """Whether that run gives way wholly, as all of its scope is within this one."""
        if run.id in self._spared:
            return False

        def inside(role: str, ids: pl.Series) -> bool:
            label, terms = run.scope[role], self._vocabulary.terms
            if label and label not in run.roles[role] and label != ALL:
                return label in ids or label not in terms["id"]
            theirs = terms.filter(pl.col("ontology").is_in(run.roles[role]))["id"]
            return bool(theirs.is_in(ids.implode()).all()) if label else "" in ids

        ends = self._subjects, self._objects
        return inside("context", self._contexts) and any(
            inside("subject", first) and inside("object", second)
            for first, second in (ends, ends[::-1])
        )

    def _rivals(self) -> list[Run]:
        """A run with no context replaces the general pairs of others without asking."""
        return [run for run in self._graph.runs() if self._yielding or not run.scope["context"]]

    def _of(self, runs: Sequence[str]) -> Iterator[pl.DataFrame]:
        theirs = pl.col("run").is_in(runs)
        suspects = self._counts.filter(theirs)["context"].unique().sort()
        for contexts in batches(suspects, _LINKS_CLEARED_AT_ONCE, lambda c: self.sizes.get(c, 1)):
            yield self._in(contexts).filter(theirs)

    def _in(self, contexts: Sequence[str]) -> pl.DataFrame:
        if not contexts:
            return LINK_RUNS.to_frame()
        subjects, objects = self._subjects.implode(), self._objects.implode()
        subject, object = pl.col("subject"), pl.col("object")
        return self._graph.link_keys(contexts).filter(
            subject.is_in(subjects) & object.is_in(objects)
            | subject.is_in(objects) & object.is_in(subjects)
        )


def _pair() -> pl.Expr:
    ends = "subject", "object"
    return pl.concat_str(
        pl.min_horizontal(ends), pl.max_horizontal(ends), "context", separator="\t"
    )
