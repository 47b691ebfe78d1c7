"""Where an ontology will grow: series → differences → signals → model → forecast or backtest."""

from ontolink.forecast.backtesting import backtest
from ontolink.forecast.forecasting import forecast, shortlist
from ontolink.forecast.paper.method import Paper
from ontolink.forecast.releases import Release
from ontolink.forecast.series import read_series

__all__ = ["Paper", "Release", "backtest", "forecast", "read_series", "shortlist"]
