"""Why a term is likely to grow, and what to read about it."""

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.forecast.model import GrowthModel
from ontolink.forecast.releases import Release
from ontolink.forecast.signals import Topic

_MOST, _RECENT_STEPS = 3, 3
_NOTABLE = 0.1
"""In log odds: a tenth more likely."""
_WORDING = {
    Topic.YOUTH: "recently added",
    Topic.RELATIVES: "nearby branches are growing",
    Topic.WORDS: "terms with similar names are growing",
    Topic.EDITS: "being reorganised",
    Topic.SITTINGS: "extended on separate occasions",
    Topic.PATTERNS: "lacks kinds of children that siblings have",
}


def model_reasons(model: GrowthModel, mode: str) -> pl.Series:
    """The topics that raise each term's odds the most."""
    release, recent = model.now.release, model.moments[-1 - _RECENT_STEPS :]
    gained = np.zeros(len(recent[0].release))
    for moment in recent[1:]:
        assert moment.step
        step = moment.step
        gained = step.carry(gained)
        gained += step.gained_children() if mode == "direct" else step.growth_below - step.new
    if mode == "direct":
        size = _counted(release.hierarchy.children.sizes(), "child", "children")
        growth = _counted(gained, "new child", "new children")
    else:
        size = _counted(release.hierarchy.descendants.sizes() - 1, "term below", "terms below")
        growth = _counted(gained, "new term", "new terms")
    wording = {topic: pl.lit(text) for topic, text in _WORDING.items()}
    wording[Topic.SIZE] = size
    wording[Topic.GROWTH] = growth + f" since {recent[0].release.date}"
    evidence = model.evidence(mode)
    evidence[Topic.GROWTH] *= gained > 0
    return _strongest([evidence[topic] for topic in wording], list(wording.values()))


def feature_reasons(features: dict[str, Array], members: Array) -> pl.Series:
    """The paper's learners give no reasons, so these are the features that stand out most."""
    logs = [np.log1p(values) for values in features.values()]
    scores = [(x - x[members].mean()) / (x[members].std() + 1e-9) for x in logs]
    values = (
        pl.lit(pl.Series(x, dtype=pl.Float64).round(2)).cast(pl.String) for x in features.values()
    )
    texts = [
        f"{name} " + x.str.strip_suffix(".0") for name, x in zip(features, values, strict=True)
    ]
    return _strongest(scores, texts)


def pubmed_queries(release: Release, chance: Array) -> pl.Series:
    """Papers since the release that name the term, or the likeliest term below it to grow."""
    order = np.argsort(chance, kind="stable")
    rank = np.argsort(order)
    likeliest = np.full(len(release), -1)
    np.maximum.at(likeliest, release.parent, release.branch_max(rank)[release.child])
    # Quotes, brackets and * are PubMed's syntax; it reads punctuation as a space anyway.
    names = (
        release.ontology.terms["name"].str.replace_all(r'["“”\[\]()*\s]+', " ").str.strip_chars()
    )
    phrases = pl.DataFrame(
        {"own": names, "below": names[order[likeliest]], "inner": likeliest >= 0}
    )
    own, below = (pl.format('"{}"[tiab]', pl.col(c).replace("", None)) for c in ("own", "below"))
    either = pl.concat_str(own, pl.when("inner").then(below), separator=" OR ", ignore_nulls=True)
    query = pl.format(f"({{}}) AND {release.date:%Y/%m/%d}:3000[dp]", either.replace("", None))
    return phrases.select(query).to_series()


def _counted(counts: Array, one: str, many: str) -> pl.Expr:
    count = pl.lit(pl.Series(counts.astype(np.int64)))
    noun = pl.when(count == 1).then(pl.lit(one)).otherwise(pl.lit(many))
    return pl.when(count > 0).then(pl.format("{} {}", count, noun))


def _strongest(scores: list[Array], texts: list[pl.Expr]) -> pl.Series:
    table, size = np.column_stack(scores), len(scores[0])
    best = np.argsort(-table, axis=1, kind="stable")[:, :_MOST]
    notable = np.take_along_axis(table, best, axis=1) > _NOTABLE
    rows = pl.DataFrame({"term": np.arange(size)})
    all_texts = pl.concat(rows.with_columns(text=text)["text"] for text in texts)
    chosen = [
        pl.when(pl.Series(keep)).then(all_texts[topic * size + np.arange(size)])
        for topic, keep in zip(best.T, notable.T, strict=True)
    ]
    return pl.select(pl.concat_str(chosen, separator="; ", ignore_nulls=True)).to_series()
