"""Which records are retracted papers, and which are notices about another paper."""

import re
from collections.abc import Collection

RETRACTED = "retracted"
NOTICE = "erratum or retraction notice"

_RETRACTED_KINDS = {"retracted publication", "retracted"}
_NOTICE_KINDS = {"published erratum", "erratum", "correction", "retraction"}
_NOTICE_KINDS |= {"retraction of publication", "retraction notice"}

# A mark is followed by a whole title. A plain word in lower case continues the authors' own, as in
# "Retraction: a cause of eyelid pain".
_THEN_TITLE = r"\s*(?::|\s[-–—]\s)(?!\s*(?-i:[a-z]+)(?:\s|$))"
_RETRACTED_START = re.compile(
    r"\W*+(?:(?-i:RETRACTED|WITHDRAWN)\s*:|(?:retracted|withdrawn) (?:article|chapter)\s*:"
    rf"|(?:retracted|withdrawn)(?: article)?(?:{_THEN_TITLE}|[\])]))",
    re.I,
)
_RETRACTED_END = re.compile(r"[\[(]retracted(?: article[.)\]]| in\b ?:| by |[\])]\W*$)", re.I)
_NOTICE = re.compile(
    r"\W*+(?:(?:(?:author|publisher)(?:['’]s)? correction|erratum|corrigendum|retraction"
    r" not(?:ic)?e|(?:notice|statement) of retraction)"
    r"(?:\s*:|\s[-–—]\s| (?:to|for|regarding)\b|\W*$)"
    rf"|(?:correction|retraction)(?:{_THEN_TITLE}|\W*$| (?:to|for|of)\s*:"
    r"| (?:to|for) \S+(?: \S+)? et al\b"
    r"| (?:to|for|of) [\"“'‘].{20,500}[\"”'’]\W*(?:$|[\[(]|by )))",
    re.I,
)


def standing(kinds: Collection[str], title: str) -> str:
    """`RETRACTED`, `NOTICE` or "", by publication type or by the publisher's mark on the title.
    The mark comes before any type does, and reference managers keep no other sign."""
    said = " ".join([title, *kinds]).lower()
    if not ("retract" in said or "corr" in said or "errat" in said or "withdrawn" in said):
        return ""  # As for nearly all, and quickly.
    kinds = {kind.strip().lower() for kind in kinds}
    if kinds & _RETRACTED_KINDS or _RETRACTED_START.match(title):
        return RETRACTED
    # Web of Science ends the title of a notice, too, with "(Retracted article. See ...)".
    if kinds & _NOTICE_KINDS or _NOTICE.match(title):
        return NOTICE
    return RETRACTED if _RETRACTED_END.search(title) else ""
