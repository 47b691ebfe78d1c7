"""Forecasts made as of past releases, scored against what followed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.compute.progress import progress
from ontolink.errors import OntolinkError
from ontolink.forecast.differences import Difference
from ontolink.forecast.model import GrowthModel
from ontolink.forecast.paper.features import measure, unevenness
from ontolink.forecast.paper.method import Measure, NothingToLearn, Paper, note_missing
from ontolink.forecast.paper.usage import Annotations, Usage, read_usage
from ontolink.forecast.plots import RECALLS, plot_curves
from ontolink.forecast.prediction import Prediction
from ontolink.forecast.scoring import precision_at, scores
from ontolink.forecast.series import Sources, read_series
from ontolink.forecast.signals import Moment, observe
from ontolink.forecast.target import check_target, usual_gap
from ontolink.forecast.term_sets import TermSet, UnknownSubset
from ontolink.io.atomic import check_path
from ontolink.io.figures import SUFFIXES
from ontolink.notes import log

_CONFIGURATION = ["terms", "ahead", "method", "features", "time"]
_Label = tuple[str, str | None, str | None]


def backtest(
    releases: Sources,
    *,
    mode: str = "indirect",
    extension: str = "refinement",
    terms: str | Sequence[str] = "all",
    namespace: str | None = None,
    methods: Sequence[Paper] = (),
    annotations: Annotations | None = None,
    citations: pl.DataFrame | None = None,
    last: int | None = None,
    by_step: bool = False,
    plot: str | Path | None = None,
) -> pl.DataFrame:
    """Mean scores of the default, of each of the paper's `methods` and of the baselines, on each
    term set. Rows with the same term set and `ahead` are scored on the same steps: all that are
    possible, or the `last` few."""
    check_target(extension, mode)
    specs = [terms] if isinstance(terms, str) else terms
    term_sets = [TermSet(spec, namespace) for spec in dict.fromkeys(specs)]
    if plot:
        check_path(Path(plot), SUFFIXES)
    series, methods = read_series(releases), list(dict.fromkeys(methods))
    usage = read_usage(annotations, citations, series[-1])
    for term_set in term_sets:
        term_set.members(series[-1], series)
    for method in methods:
        method.columns(usage)
    note_missing(methods, usage)
    origins = list(_origins(len(series), methods, last))
    trial = _Trial(observe(series), extension, mode, usage, cache(partial(measure, usage=usage)))
    results: list[dict[str, Any]] = []
    with progress("Backtesting", len(origins)) as advance:
        for ahead, origin in origins:
            rivals = [method for method in methods if method.ahead == ahead]
            results += trial.run(origin, ahead, term_sets, rivals)
            advance(1)
    if not results:
        raise OntolinkError(
            f"no step has {extension} of some terms of the set but not of all, so there is "
            "nothing to score; try more releases or another term set"
        )
    steps = pl.DataFrame(results, infer_schema_length=None).cast(
        {"features": pl.String, "time": pl.String}
    )
    steps = steps.sort(
        pl.col("terms").cast(pl.Enum([t.spec for t in term_sets])), maintain_order=True
    )
    if plot:
        plot_curves(steps, Path(plot), f"{series[-1].ontology.name.upper()}: {mode} {extension}")
    if by_step:
        return steps.drop("curve")
    groups = steps.group_by(_CONFIGURATION, maintain_order=True)
    return groups.agg(pl.len().alias("steps"), pl.col(pl.Float64).mean())


def _origins(size: int, methods: Sequence[Paper], last: int | None) -> Iterator[tuple[int, int]]:
    """Each distance ahead, with each release that a forecast can be made and checked from."""
    for ahead in sorted({method.ahead for method in methods} or {1}):
        needed = max([2, *(method.releases_needed for method in methods if method.ahead == ahead)])
        if size < needed + ahead:
            raise OntolinkError(
                f"this backtest needs at least {needed + ahead} releases, {needed} to learn from "
                f"and {ahead} to check against; found {size}"
            )
        yield from product([ahead], range(needed - 1, size - ahead)[-(last or 0) :])


@dataclass
class _Trial:
    moments: list[Moment]
    extension: str
    mode: str
    usage: Usage
    measure: Measure

    def run(
        self, origin: int, ahead: int, term_sets: list[TermSet], rivals: list[Paper]
    ) -> Iterator[dict[str, Any]]:
        known = self.moments[: origin + 1]
        series = [moment.release for moment in known]
        step = Difference(series[-1], self.moments[origin + ahead].release)
        outcome = step.growth(self.extension, self.mode) > 0
        default = GrowthModel(known, self.extension, ahead * usual_gap(series)).predict(self.mode)
        for terms in term_sets:
            skipped = f"Skipped {step.earlier.date} to {step.later.date} for {terms}"
            try:
                members = terms.members(series[-1], series)
            except UnknownSubset:
                log.info("%s: no release had the subset yet.", skipped)
                continue
            if (grew := outcome[members]).all() or not grew.any():
                log.info("%s: %s term grew.", skipped, "every" if grew.any() else "no")
                continue
            predictions: dict[_Label, Prediction] = {("default", None, None): default}
            for paper in rivals:
                predictions[paper.learner, paper.features, paper.time] = self._paper(
                    paper, known, terms
                )
            for name, baseline in self._baselines(known, ahead, terms).items():
                predictions[name, None, None] = baseline
            for label, (ranking, predicted) in predictions.items():
                yield {
                    **dict(zip(_CONFIGURATION, (terms.spec, ahead, *label), strict=True)),
                    "since": step.earlier.date,
                    "until": step.later.date,
                    **scores(ranking[members], predicted[members], grew),
                    "curve": precision_at(RECALLS, ranking[members], grew).tolist(),
                }

    def _paper(self, paper: Paper, known: list[Moment], terms: TermSet) -> Prediction:
        series = [moment.release for moment in known]
        try:
            return paper.predict(series, terms, self.extension, self.mode, self.usage, self.measure)
        except NothingToLearn as error:
            log.info("%s predicts nothing: %s.", paper.learner, str(error).partition(", so")[0])
            return Prediction(np.zeros(len(series[-1])), np.zeros(len(series[-1]), bool))

    def _baselines(self, known: list[Moment], ahead: int, terms: TermSet) -> dict[str, Prediction]:
        """Each predicts its top terms, as large a share as grew over the window before."""
        series = [moment.release for moment in known]
        now, before = series[-1], series[max(len(series) - 1 - ahead, 0)]
        step, members = Difference(before, now), terms.members(now, series)
        growth = step.growth(self.extension, self.mode)
        grew = growth[terms.members(before, series)] > 0
        count = max(1, round(members.sum() * grew.sum() / max(len(grew), 1)))
        size = now.hierarchy.descendants.sizes()
        rankings = {"branch size": size, "last growth": step.carry(growth) + size / (len(now) + 1)}
        if self.mode == "direct":
            rankings["children"] = now.hierarchy.children.sizes()
        if self.usage.annotations is not None:
            rankings["uniformity"] = unevenness(self.measure(now))
        rankings["every term"] = np.ones(len(now))

        def top(ranking: Array) -> Prediction:
            return Prediction(ranking, ranking >= np.sort(ranking[members])[-count])

        return {name: top(ranking) for name, ranking in rankings.items()}
