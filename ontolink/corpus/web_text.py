"""Titles and abstracts that kept a publisher's HTML or JATS. An HTML parser would take
"p<a and n>5" for a tag, so only well-formed tags of known names go."""

import re
from html import unescape

_BLOCKS = (
    "p|br|div|h[1-6]|li|ul|ol|tr|td|th|table|sec|section|title|abstract|abstracttext|list-item"
)
_INLINE = (
    "a|b|i|u|em|strong|sub|sup|inf|span|font|small|sc|scp|tt|italic|bold|underline|monospace|list"
    "|tbody|thead|img|xref|ext-link|named-content|styled-content|inline-formula|math|m[inos]|mrow"
    "|msub|msup|html|body"
)
_TAG = re.compile(
    rf"</?(?:(?:\w+:)?({_BLOCKS})|{_INLINE}|(?:jats|mml|ce|o):[\w-]+)"
    r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[\w#%]+))*\s*/?>""",
    re.I,
)
# `unescape` alone would also read "&not" in "Wnt&notch".
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_BREAKS = re.compile("\u2029[\\s\u2029]*")


def plain_text(text: str) -> str:
    """Characters come first, as some exporters escape the tags too."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        bare, tags = _TAG.subn(lambda tag: "\u2029" if tag[1] else "", text)
        if tags:
            return _BREAKS.sub("\n", bare).strip()
    return text


def _character(entity: re.Match[str]) -> str:
    character = unescape(f"&{entity[1]};")
    return character if len(character) <= 2 else entity[0]
