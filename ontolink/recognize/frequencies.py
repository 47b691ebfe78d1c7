"""How common a word is in general English, by wordfreq."""

from functools import cache
from importlib.metadata import version

import polars as pl


def frequencies_version() -> str:
    """Changes with the frequencies, which are part of wordfreq's releases."""
    return version("wordfreq")


def frequency(word: pl.Expr) -> pl.Expr:
    """The Zipf frequency in general English: log10 of uses in a billion words, or 0 if rare."""
    # A binary search, because a hash table would be built anew for each use.
    keys, values = _frequencies()
    at = pl.lit(keys).search_sorted(word.hash()).clip(upper_bound=len(keys) - 1)
    return (
        pl.when(pl.lit(keys).gather(at) == word.hash())
        .then(pl.lit(values).gather(at))
        .otherwise(0.0)
    )


@cache
def _frequencies() -> tuple[pl.Series, pl.Series]:
    from wordfreq import get_frequency_list

    # The list has a band of words for each hundredth of a Zipf unit, from 9 down.
    bands = get_frequency_list("en")[:750]
    keys = pl.Series([word for band in bands for word in band]).hash()
    values = pl.Series([9 - at / 100 for at, band in enumerate(bands) for _ in band])
    return keys.sort(), values.gather(keys.arg_sort())
