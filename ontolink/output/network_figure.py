"""A network as a figure for a paper. The axes count in points, as text does."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text

from ontolink.compute.compiled import Array
from ontolink.io.figures import INK, MUTED, figure_at, wrapped
from ontolink.notes import log
from ontolink.options import Colouring
from ontolink.output.network import Drawing

_LINK_POINTS = 38
_WIDEST_POINTS = 1400
_MARGIN = 36
_LINE, _NEGATIVE = "#B4BCC8", "#D9776B"
_HEADS = {1: (">", "raises or causes"), -1: ("|", "lowers or treats")}
_AROUND = np.exp(1j * np.pi / 4 * np.arange(8)).round(2)


def plot_network(network: Drawing, colouring: Colouring, path: Path) -> None:
    terms = network.terms
    places = terms["x"].to_numpy() - 1j * terms["y"].to_numpy()
    places -= places.real.min() + 1j * places.imag.min()
    places *= min(_LINK_POINTS * (1 + 4 / len(places)), _WIDEST_POINTS / abs(places).max())
    width, height = max(places.real.max() + 2 * _MARGIN, 300), places.imag.max() + 2 * _MARGIN
    places += (width - places.real.max()) / 2 + 1j * _MARGIN
    radii = np.minimum(2.4 + 1.5 * np.sqrt(terms["degree"].to_numpy()), 11)
    colours = [network.legends[colouring][group].colour for group in terms[colouring]]
    contexts = network.links["context", "context_name"].unique(maintain_order=True)
    links = network.links.join(contexts.with_row_index("key", 1), "context", maintain_order="left")
    pairs = links.group_by("pair", maintain_order=True).agg(
        pl.first("source", "target", "avoided"),
        pl.max("both"),
        pl.col("stale").any(),
        pl.col("key").sort().cast(pl.String).str.join(","),
    )
    ends = pairs["source", "target"].to_numpy()
    with figure_at(path, width / 72, height / 72) as figure:
        figure.set_dpi(72)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
        axes.set_axis_off()
        _lines(axes, pairs, places[ends])
        _heads(axes, network.links, places, radii)
        axes.scatter(places.real, places.imag, (2 * radii) ** 2, colours, edgecolors="w", zorder=3)
        page, key = _Page(axes, places, radii), ""
        if contexts.height > 1:
            # Lines crowd at a hub, so the numbers keep toward the other end.
            middles = np.average(places[ends], axis=1, weights=radii[ends] ** -0.6)
            for middle, numbers in zip(middles, pairs["key"], strict=True):
                page.tag(wrapped(numbers, 12), middle)
            key = "Contexts: " + "; ".join(
                f"{number}={name or 'none'}"
                for number, name in enumerate(contexts["context_name"], 1)
            )
        unnamed = 0
        for at in np.argsort(-terms["degree"].to_numpy(), kind="stable").tolist():
            others = places[ends[ends[:, ::-1] == at]]
            unnamed += not page.name(terms["name"][at], places[at], radii[at], others)
        if unnamed:
            log.warning("%s terms have no room for a name; a lower --limit helps.", unnamed)
        _surroundings(axes, network, colouring, key, int(width / 3.5))


def _lines(axes: Axes, pairs: pl.DataFrame, ends: Array) -> None:
    lines = LineCollection(
        list(np.stack([ends.real, ends.imag], axis=-1)),
        linewidths=0.3 + 0.3 * np.log2(pairs["both"].to_numpy() + 1),
        colors=[_NEGATIVE if avoided else _LINE for avoided in pairs["avoided"]],
        linestyles=["dashed" if stale else "solid" for stale in pairs["stale"]],
    )
    axes.add_collection(lines)


def _heads(axes: Axes, links: pl.DataFrame, places: Array, radii: Array) -> None:
    """An arrow or a bar at the term that is acted on. A pair whose contexts differ has both."""
    ends = pl.concat_list("source", "target")
    ends = pl.when(pl.col("actor") == "object").then(ends.list.reverse()).otherwise(ends)
    heads = links.filter(pl.col("sign") != 0).select("sign", ends=ends).unique(maintain_order=True)
    shapes = []
    for sign, (actor, target), rank in heads.with_columns(
        rank=pl.int_range(pl.len()).over("ends")
    ).rows():
        back = (way := places[actor] - places[target]) / abs(way)
        outline = [0, 5.5 + 2.6j, 5.5 - 2.6j] if sign > 0 else [3.4j, 1.4 + 3.4j, 1.4 - 3.4j, -3.4j]
        corners = places[target] + back * (radii[target] + 1 + 7 * rank + np.array(outline))
        shapes.append(np.column_stack([corners.real, corners.imag]))
    axes.add_collection(PolyCollection(shapes, facecolors=MUTED, zorder=2.5, gid="signs"))


def _surroundings(
    axes: Axes, network: Drawing, colouring: Colouring, key: str, characters: int
) -> None:
    entries = [
        (Line2D([], [], marker="o", linestyle="", color=colour), wrapped(name, 30))
        for name, colour in network.legends[colouring]
    ]
    if network.links["stale"].any():
        entries.append((Line2D([], [], linestyle="dashed", color=_LINE), "stale"))
    if network.links["avoided"].any():
        entries.append((Line2D([], [], color=_NEGATIVE), "less than expected"))
    for sign, (marker, name) in _HEADS.items():
        if sign in network.links["sign"]:
            entries.append(
                (Line2D([], [], marker=marker, linestyle="", color=MUTED, mew=1.5), name)
            )
    legend = axes.legend(
        *zip(*entries, strict=True),
        loc="upper left",
        bbox_to_anchor=(0, 0),
        ncols=max(2, characters // (max(len(name) for _, name in entries) + 12)),
        handletextpad=0.3,
        columnspacing=1,
        borderpad=0,
        borderaxespad=0,
    )
    note: dict[str, Any] = {"color": MUTED, "size": 7.5, "textcoords": "offset points"}
    key = wrapped(key, characters, 100)
    axes.annotate(key, (0, 0), (0, -7), xycoords=legend, va="top", **note)
    caption = wrapped(f"{network.caption} Wider lines have more documents.", characters, 2)
    above = axes.annotate(caption, (0, 1), (0, 3), xycoords="axes fraction", va="bottom", **note)
    note |= {"color": INK, "size": 11, "weight": "bold"}
    title = wrapped(network.title, characters * 2 // 3, 2)
    axes.annotate(title, (0, 1), (0, 4), xycoords=above, va="bottom", **note)


class _Page:
    """Knows the boxes that terms and text take up, each as its centre and its reach to a corner."""

    def __init__(self, axes: Axes, places: Array, radii: Array) -> None:
        self._axes, self._centres, self._reaches = axes, places, radii * (0.7 + 0.7j)

    def tag(self, words: str, place: complex) -> None:
        backing = {"boxstyle": "round,pad=0.2", "facecolor": "white", "linewidth": 0}
        _, reach = self._write(words, place, size=5.5, color=MUTED, bbox=backing)
        self._take(place, reach * 0.7)

    def name(self, name: str, place: complex, radius: float, others: Array) -> bool:
        """Beside a term, as far from its lines to the `others` as there is room. False if none."""
        backing = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.3}
        text, reach = self._write(wrapped(name, 19, 3), place, size=7.5, bbox=backing)
        from_lines = abs(np.angle(_AROUND[:, None] / (others - place))).min(axis=1)
        for gap, way in product((2, 6), _AROUND[np.argsort(-from_lines, kind="stable")]):
            side = complex(np.sign(way.real) * reach.real, np.sign(way.imag) * reach.imag)
            centre = place + way * (radius + gap) + side
            apart, needed = centre - self._centres, self._reaches + reach
            if ((abs(apart.real) >= needed.real) | (abs(apart.imag) >= needed.imag)).all():
                text.set_position((centre.real, centre.imag))
                self._take(centre, reach + 2 + 1j)
                return True
        text.remove()
        return False

    def _write(self, words: str, place: complex, **look: Any) -> tuple[Text, complex]:
        look |= {"ha": "center", "va": "center", "linespacing": 1.0, "zorder": 4}
        text = self._axes.text(place.real, place.imag, words, **look)
        box = text.get_window_extent()
        return text, complex(box.width, box.height) / 2

    def _take(self, centre: complex, reach: complex) -> None:
        self._centres = np.append(self._centres, centre)
        self._reaches = np.append(self._reaches, reach)
