"""The year of a date, however a spreadsheet or a data frame has written it."""

import re
from datetime import date, timedelta
from functools import lru_cache

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d(?:[0-3]\d)?)?(?!\d)")
_SERIAL = re.compile(r"([1-6]\d{4})([.,]\d+)?")
_EPOCH = re.compile(r"(-?\d{9,13})(\.0)?")
_GROUPED = re.compile(r"([12])[,.'\s](\d{3})([.,]00?)?")
# 3/15/19, 15.03.19, 15-Mar-19, Mar-19 and '19, but not 15-Mar, nor 19-03-15, which has two years.
_SHORT = re.compile(
    r"(?:\d\d?([/.])\d\d?\1|\d\d?-\d\d?-(?=00|3[2-9]|[4-9])|\d\d?-(?=1[3-9]|[23]\d)\d\d-"
    r"|(?:\d\d?\W+)?[^\W\d]{3,9}\W+(?:\d\d?,? )?|['’]?)(\d\d)(?:[ T]\d\d?:.*)?"
)


@lru_cache(4096)
def year_of(text: str) -> int | None:
    text = text.strip()
    if len(text) > 4:
        if found := _SERIAL.fullmatch(text):  # Excel counts days.
            return (date(1899, 12, 30) + timedelta(int(found[1]))).year
        if found := _EPOCH.fullmatch(text):  # pandas counts milliseconds, and Unix seconds.
            seconds = int(found[1]) // (1000 if len(found[1].lstrip("-")) > 10 else 1)
            return (date(1970, 1, 1) + timedelta(seconds=seconds)).year
        if found := _GROUPED.fullmatch(text):
            text = found[1] + found[2]
    if found := _YEAR.search(text):
        return int(found[1])
    if found := _SHORT.fullmatch(text):
        latest = date.today().year + 1  # Journals date an issue ahead.
        return latest - (latest - int(found[2])) % 100
    return None
