"""What the papers claim of a pair, in plain words."""

from collections.abc import Mapping
from typing import Any

from ontolink.links.schema import CLAIMS

_VERBS = {"increases": "raises", "decreases": "lowers", "causes": "causes", "treats": "treats"}
_CALLED = {"increases": "a rise", "decreases": "a fall", "no_effect": "no effect"}


def statement(link: Mapping[str, Any], relation: str, actor: str | None) -> str:
    """Such as "metformin treats hyperglycemia"."""
    ends = [link[f"{end}_name"] or link[end] for end in ("subject", "object")]
    if relation in _VERBS:
        return f" {_VERBS[relation]} ".join(reversed(ends) if actor == "object" else ends)
    if relation == "no_effect":
        return "there is no effect between {} and {}".format(*ends)
    return "{} and {} are named together".format(*ends)


def summary(link: Mapping[str, Any]) -> str:
    """A link's relation, and how its documents divide. It is empty if none was read."""
    relation, read = link["relation"], sum(link[claim] or 0 for claim in CLAIMS)
    if not read:
        return ""
    voices = sorted((claim for claim in _CALLED if link[claim]), key=lambda claim: -link[claim])
    if relation != "associated":
        lead = f"The papers say that {statement(link, relation, link['actor'])}."
    elif len(voices) > 1:
        lead = "The papers do not agree on an effect."
    else:
        lead = "The papers state no clear effect."
    sample = f"a sample of {read:,} of the {link['both']:,}" if read < link["both"] else f"{read:,}"
    parts = [
        f"{link[claim]:,} report{'s' * (link[claim] == 1)} {_CALLED[claim]}" for claim in voices
    ]
    if count := link["associated"]:
        parts.append(f"{count:,} only name{'s' * (count == 1)} both")
    last = parts.pop()
    counts = f"{', '.join(parts)} and {last}" if parts else last
    return f"{lead} Of {sample} document{'s' * (link['both'] > 1)}, {counts}."
