"""From releases to a table of where the ontology will grow."""

from datetime import timedelta
from functools import cache, partial
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from ontolink.errors import OntolinkError
from ontolink.forecast.model import GrowthModel
from ontolink.forecast.paper.features import measure
from ontolink.forecast.paper.method import Paper, note_missing
from ontolink.forecast.paper.usage import Annotations, read_usage
from ontolink.forecast.reasons import feature_reasons, model_reasons, pubmed_queries
from ontolink.forecast.releases import YEAR, Release
from ontolink.forecast.series import Sources, read_series
from ontolink.forecast.signals import observe
from ontolink.forecast.target import check_target, horizon_years, usual_gap
from ontolink.forecast.term_sets import TermSet
from ontolink.notes import log
from ontolink.ontology.lookup import find_term
from ontolink.ontology.vocabulary import Vocabulary


def forecast(
    releases: Sources,
    *,
    mode: str = "indirect",
    extension: str = "refinement",
    horizon: str | None = None,
    terms: str = "all",
    namespace: str | None = None,
    under: str | None = None,
    all: bool = False,
    limit: int = 20,
    method: Paper | None = None,
    annotations: Annotations | None = None,
    citations: pl.DataFrame | None = None,
) -> pl.DataFrame:
    """The branches most likely to grow by the next release, or within a `horizon` such as "6m".
    `all` gives every term, and `method` a configuration of the paper's in place of the default."""
    check_target(extension, mode)
    if method and horizon:
        raise OntolinkError("the paper's method looks ΔFC releases ahead, and takes no horizon")
    if not method and (annotations is not None or citations is not None):
        raise OntolinkError("only the paper's method uses annotations and citations")
    years, term_set = horizon_years(horizon) if horizon else None, TermSet(terms, namespace)
    series = read_series(releases)
    last, ahead = series[-1], method.ahead if method else 1
    years = years or ahead * usual_gap(series)
    if not (members := term_set.members(last, series)).any():
        raise OntolinkError(f"{last} has no terms in the set {term_set}")
    if method:
        usage = read_usage(annotations, citations, last)
        features = cache(partial(measure, usage=usage))
        prediction = method.predict(series, term_set, extension, mode, usage, features)
        note_missing([method], usage)
        expected, likelihood = pl.lit(None, pl.Float64), prediction.probability
        reasons = feature_reasons({n: features(last)[n] for n in method.columns(usage)}, members)
    else:
        model = GrowthModel(observe(series), extension, years)
        _note_quiet_steps(model)
        prediction, likelihood = model.predict(mode), model.scores(model.now)
        expected = pl.lit(pl.Series(np.maximum(model.expected_terms(mode), prediction.probability)))
        reasons = model_reasons(model, mode)
    until = last.date + timedelta(round(years * YEAR))
    window = horizon or ("the next release" if ahead == 1 else f"the next {ahead} releases")
    log.info(
        "Forecast of %s %s in %s from %d releases. Window: %s, %s to %s%s.",
        *(mode, extension, last.ontology.name, len(series), window, last.date),
        *("" if horizon else "about ", until),
    )
    rows = last.ontology.terms.select(
        pl.col("id").alias("term"),
        "name",
        probability=pl.Series(prediction.probability).round_sig_figs(6),
        predicted=prediction.predicted,
        expected_terms=expected.round_sig_figs(3),
        reasons=reasons,
        pubmed_query=pubmed_queries(last, likelihood),
        since=last.date,
        until=until,
    )
    rows = rows.filter(members).sort(["probability", "term"], descending=[True, False])
    return shortlist(rows, last, under=under, all=all, limit=limit)


def shortlist(
    rows: pl.DataFrame, release: Release, *, under: str | None, all: bool, limit: int
) -> pl.DataFrame:
    """Of a whole forecast, the likeliest mid-level branches that do not contain each other.

    Roots and the great branches always grow, which is no news. Mid-level is up to twice the
    square root of the number of terms: 400 terms of GO, and never under 50."""
    hierarchy, terms = release.hierarchy, release.rows(rows["term"])
    size, is_top = hierarchy.descendants.sizes(), hierarchy.parents.sizes() == 0
    scope = len(release)
    if under is not None:
        top = _find(release, under)
        inside = np.isin(terms, hierarchy.descendants.row(top))
        rows, terms, scope, is_top[top] = rows.filter(inside), terms[inside], size[top], True
    if rows.is_empty():
        log.warning("No term of the set is under %s.", under)
    if all:
        return rows
    excluded = is_top | (size > max(2 * isqrt(scope), 50))
    if excluded[terms].all():
        excluded[:] = False
    chosen, covered = [], np.zeros(len(release), bool)
    for at, term in enumerate(terms.tolist()):
        branch = hierarchy.descendants.row(term)
        # Terms have several parents, so two branches can be nearly the same without nesting.
        if not excluded[term] and covered[branch].mean() <= 0.5:
            chosen.append(at)
            excluded[hierarchy.ancestors.row(term)] = covered[branch] = True
            if len(chosen) == limit:
                break
    return rows[chosen]


def _find(release: Release, text: str) -> int:
    """A term by its id, name or synonym, as in every other command."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Vocabulary.write(Path(folder), [release.ontology])
        return find_term(Vocabulary(Path(folder), ""), text)


def _note_quiet_steps(model: GrowthModel) -> None:
    grown = {lesson.step.later for lesson in model.lessons}
    quiet = [str(s.release.date) for s in model.moments[1:] if s.release not in grown]
    if not grown:
        log.warning(
            "No release shows any %s, so the forecast rests on the number of children alone. "
            "Add older releases.",
            model.extension,
        )
    elif quiet:
        log.info("No %s in: %s. That lowers every probability.", model.extension, ", ".join(quiet))
