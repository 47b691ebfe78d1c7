"""What is forecast: which kind of growth, and how far ahead."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import median

from ontolink.errors import OntolinkError
from ontolink.forecast.releases import YEAR, Release

EXTENSIONS = "refinement", "enrichment", "extension"
MODES = "direct", "indirect"
_DAYS = {"d": 1, "w": 7, "m": YEAR / 12, "y": YEAR}
_LENGTH = re.compile(r"(\d+(?:\.\d+)?) *(d|w|m|y|(?:day|week|month|year)s?)")
_MAX_YEARS = 20


def check_choice(kind: str, given: str, choices: Collection[str]) -> None:
    if given not in choices:
        raise OntolinkError(f"there is no {kind} {given!r}; use one of {', '.join(choices)}")


def check_target(extension: str, mode: str) -> None:
    check_choice("extension type", extension, EXTENSIONS)
    check_choice("mode", mode, MODES)


def horizon_years(text: str) -> float:
    """From a length such as "6m"."""
    match = _LENGTH.fullmatch(text.strip().lower())
    days = float(match[1]) * _DAYS[match[2][0]] if match else 0
    if not 1 <= days <= _MAX_YEARS * YEAR:
        raise OntolinkError(
            f"{text!r} is not a horizon; give 1 day to {_MAX_YEARS} years, as 30d, 8w, 6m or 2y"
        )
    return days / YEAR


def usual_gap(series: Sequence[Release]) -> float:
    """Years until the next release, if it keeps to the last five gaps."""
    return median(later.years_since(earlier) for earlier, later in pairwise(series[-6:]))
