"""Forecasts from past releases, scored against what followed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from ontolink import forecast
from ontolink.notes import log
from ontolink.operations.forecast import citations_for


def backtest(
    workspace: Path, releases: Sequence[Path], papers: Sequence[forecast.Paper], **options: Any
) -> pl.DataFrame:
    series = forecast.read_series(releases)
    if (counted := citations_for(papers, workspace, series[-1].ontology.name)) is not None:
        log.warning("PubMed counts follow the workspace's release, which may flatter older steps.")
    return forecast.backtest(series, methods=papers, citations=counted, **options)
