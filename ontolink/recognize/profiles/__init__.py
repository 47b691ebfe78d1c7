"""How each kind of term is named in text. A profile is the TOML file here that is called after a
`Category`, on top of `general.toml`, which explains the keys."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from ontolink.ontology.categories import Category
from ontolink.recognize import wordlists


class Naming(msgspec.Struct, forbid_unknown_fields=True):
    derives: bool
    trusts_related: bool
    clips: str
    technical: str
    shape: str
    unlike: str
    kind_words: list[str]
    usual: list[str]
    never_alone: list[str]
    heads: list[str]
    late_heads: list[str]
    adjective_heads: list[str]
    bridges: list[str]
    suffixes: list[str]
    cues: list[str]
    needs: dict[str, list[str]]
    rewordings: dict[str, list[str]]


@cache
def profile(category: int) -> Naming:
    own = _read(Category(category).name.lower())
    merged: dict[str, Any] = {}
    for part in _read("general"), *map(_read, own.get("extends", ())), own:
        for key, value in part.items():
            if isinstance(value, list):
                value = merged.get(key, []) + value
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    for name in merged.pop("borrows", ()):
        merged["rewordings"] |= _read(name)["rewordings"]
    merged.pop("extends", None)
    return msgspec.convert(merged, Naming)


def is_withheld(word: str, category: int) -> bool:
    """Whether a list keeps a word from counting, always or in some documents."""
    kind = profile(category)
    needy = [line for lines in kind.needs.values() for line in lines]
    general = wordlists.words("everyday") + wordlists.words("polysemous")
    return word.lower().removesuffix("s") in words_of(kind.never_alone + needy + general)


def words_of(lines: list[str]) -> list[str]:
    return " ".join(lines).split()


def is_listed(word: pl.Expr, lines: list[str]) -> pl.Expr:
    """Whether a word, or its singular, is in one of a profile's lists."""
    words = words_of(lines)
    return word.is_in([*words, *(each + "s" for each in words)]).fill_null(False)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
