"""The one way that a figure is styled and written."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontolink.io.atomic import check_path, drafted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SUFFIXES = ".svg", ".pdf", ".png"
INK, MUTED = "#1c2430", "#667085"
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"),
    *("#6A51A3", "#8C6D31", "#8DBF3C", "#A63D40"),
)
"""Six of Okabe and Ito's colours, which colour-blind readers can tell apart, and four more."""
BLUE, RED = PALETTE[0], PALETTE[4]
_STYLE: dict[Any, Any] = {
    "font.family": ["sans-serif", "DejaVu Sans"],
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 8,
    "text.color": INK,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "legend.frameon": False,
    # Text stays text, which journals ask for and editors can change.
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
}


@contextmanager
def figure_at(path: Path, width: float, height: float, **options: Any) -> Iterator["Figure"]:
    """A figure of about this many inches, saved when the block ends. `options` are its own."""
    from matplotlib import style
    from matplotlib.figure import Figure

    check_path(path, SUFFIXES)
    with style.context(["default", _STYLE]), drafted(path) as draft:
        figure = Figure(figsize=(width, height), **options)
        yield figure
        figure.savefig(draft, dpi=300, bbox_inches="tight", pad_inches=0.12)


def wrapped(text: str, width: int, lines: int = 1) -> str:
    """Printable, and cut with an ellipsis if it needs more lines than these."""
    plain = "".join(c if c.isprintable() else " " for c in text)
    parts = textwrap.wrap(plain, width) or [""]
    last = " ".join(parts[lines - 1 :])
    last = last if len(last) <= width else last[: width - 1].rstrip() + "…"
    return "\n".join([*parts[: lines - 1], last]).rstrip()
