"""A network as a figure for a paper. The axes count in points, as text does."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ontolink.compiled import Array
from ontolink.output.figures import MUTED, figure_at, wrapped
from ontolink.output.network import Colouring, Network

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text

log = logging.getLogger(__name__)
_LINK_POINTS = 50
_WIDEST_POINTS = 1400
_MARGIN = 45
_LINE, _NEGATIVE = "#B4BCC8", "#D9776B"
_AROUND = -1j, 1j, 1, -1, 0.7 - 0.7j, -0.7 - 0.7j, 0.7 + 0.7j, -0.7 + 0.7j


def plot_network(network: Network, colouring: Colouring, path: Path) -> None:
    terms = network.terms
    places = terms["x"].to_numpy() - 1j * terms["y"].to_numpy()
    places -= places.real.min() + 1j * places.imag.min()
    places *= min(_LINK_POINTS * (1 + 4 / len(places)), _WIDEST_POINTS / abs(places).max())
    width, height = max(places.real.max() + 2 * _MARGIN, 300), places.imag.max() + 2 * _MARGIN
    places += (width - places.real.max()) / 2 + 1j * _MARGIN
    radii = np.minimum(2.4 + 1.5 * np.sqrt(terms["degree"].to_numpy()), 11)
    colours = [network.legends[colouring][group].colour for group in terms[colouring]]
    pairs = network.links.group_by("pair", maintain_order=True).agg(
        pl.first("source", "target", "context_name", "direction"),
        pl.max("both"),
        pl.col("stale").any(),
        contexts=pl.len(),
    )
    with figure_at(path, width / 72, height / 72) as figure:
        figure.set_dpi(72)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
        axes.set_axis_off()
        _lines(axes, pairs, places)
        axes.scatter(places.real, places.imag, (2 * radii) ** 2, colours, edgecolors="w", zorder=3)
        page = _Page(axes, places, radii)
        order = np.argsort(-terms["degree"].to_numpy(), kind="stable").tolist()
        unnamed = sum(not page.name(terms["name"][at], places[at], radii[at]) for at in order)
        notes = [network.caption, "Wider lines have more documents."]
        if network.links["context"].n_unique() > 1:
            for source, target, name, count in pairs[
                "source", "target", "context_name", "contexts"
            ].rows():
                page.caption(name or "no context", count - 1, places[source], places[target])
            notes.append("Where there is room, a line names its best context.")
        if unnamed:
            log.warning("%s terms have no room for a name; a lower --limit helps.", unnamed)
        _surroundings(axes, network, colouring, " ".join(notes), int(width / 3.6))


def _lines(axes: "Axes", pairs: pl.DataFrame, places: Array) -> None:
    from matplotlib.collections import LineCollection

    ends = places[pairs["source", "target"].to_numpy()]
    lines = LineCollection(
        list(np.stack([ends.real, ends.imag], axis=-1)),
        linewidths=0.3 + 0.3 * np.log2(pairs["both"].to_numpy() + 1),
        colors=[_NEGATIVE if each == "negative" else _LINE for each in pairs["direction"]],
        linestyles=["dashed" if stale else "solid" for stale in pairs["stale"]],
    )
    axes.add_collection(lines)


def _surroundings(
    axes: "Axes", network: Network, colouring: Colouring, notes: str, characters: int
) -> None:
    from matplotlib.lines import Line2D

    entries = [
        (Line2D([], [], marker="o", linestyle="", color=colour), wrapped(name, 30))
        for name, colour in network.legends[colouring]
    ]
    if network.links["stale"].any():
        entries.append((Line2D([], [], linestyle="dashed", color=_LINE), "stale"))
    if (network.links["direction"] == "negative").any():
        entries.append((Line2D([], [], color=_NEGATIVE), "less than expected"))
    axes.legend(
        *zip(*entries, strict=True),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=max(2, characters // (max(len(name) for _, name in entries) + 12)),
        frameon=False,
        handletextpad=0.3,
    )
    lines = wrapped(notes, characters, 4)
    axes.text(0, 1, lines, transform=axes.transAxes, va="bottom", color=MUTED, size=7.5)
    title = wrapped(network.title, characters * 2 // 3, 2)
    axes.set_title(title, loc="left", weight="bold", size=11, pad=16 + 9 * lines.count("\n"))


class _Page:
    """Writes text only where it covers no other text and no term."""

    def __init__(self, axes: "Axes", places: Array, radii: Array) -> None:
        self._axes = axes
        self._centres, self._reaches = places, radii * (0.8 + 0.8j)

    def name(self, name: str, place: complex, radius: float) -> bool:
        text, reach = self._write(wrapped(name, 19, 3), size=7.5, linespacing=1.0, zorder=4)
        for way in _AROUND:
            side = complex(np.sign(way.real) * reach.real, np.sign(way.imag) * reach.imag)
            if self._take(np.array([centre := place + way * (radius + 1.5) + side]), reach):
                text.set_position((centre.real, centre.imag))
                return True
        text.remove()
        return False

    def caption(self, name: str, others: int, start: complex, end: complex) -> None:
        """Along a line. Slanted text is tested as a row of small squares."""
        way = (end - start) / abs(end - start) * (1 if end.real >= start.real else -1)
        suffix = f" +{others}" * bool(others)
        fitting = int((abs(end - start) - 14) / 2.6) - len(suffix)
        look = {"size": 5.5, "style": "italic", "color": MUTED, "zorder": 2}
        text, reach = self._write(wrapped(name, max(fitting, 8), 2) + suffix, **look)
        middle = (start + end) / 2
        squares = middle + way * np.linspace(-1, 1, 9) * max(reach.real - reach.imag, 0)
        if self._take(squares, reach.imag * (0.7 + 0.7j)):
            text.set(position=(middle.real, middle.imag), rotation=np.angle(way, deg=True))
        else:
            text.remove()

    def _write(self, words: str, **look: Any) -> tuple["Text", complex]:
        """The text, and the distance from its centre to its corner."""
        backing = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.4}
        text = self._axes.text(0, 0, words, ha="center", va="center", bbox=backing, **look)
        box = text.get_window_extent()
        return text, complex(box.width / 2 + 1, box.height / 2 + 0.5)

    def _take(self, centres: Array, reach: complex) -> bool:
        apart, needed = centres[:, None] - self._centres, self._reaches + reach
        if ((abs(apart.real) < needed.real) & (abs(apart.imag) < needed.imag)).any():
            return False
        self._centres = np.append(self._centres, centres)
        self._reaches = np.append(self._reaches, [reach] * len(centres))
        return True
