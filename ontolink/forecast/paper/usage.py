"""How much each term had been used by the day of a release."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from ontolink.compute.compiled import Array
from ontolink.errors import OntolinkError
from ontolink.forecast.releases import Release
from ontolink.forecast.series import files_in
from ontolink.ontology.annotations import read_gaf

Annotations = pl.DataFrame | str | Path | Iterable[str | Path]
"""GAF files or folders of them, or a frame as from `read_gaf`."""


@dataclass(frozen=True, eq=False)
class Usage:
    annotations: pl.DataFrame | None = None
    """`gene`, `term`, `manual` and the earliest `date`."""
    citations: pl.DataFrame | None = None
    """`term`, `year` and `documents`."""

    def genes(self, release: Release, *, manual: bool) -> Array:
        """The genes annotated to each term itself, up to the release's date."""
        if self.annotations is None:
            return np.zeros(len(release))
        known = self.annotations.filter(
            pl.col("date") <= release.date, pl.col("manual") | (not manual)
        )
        pairs = known.select("gene", row=release.resolve(known["term"])).unique()
        return np.bincount(pairs["row"].to_numpy() + 1, minlength=len(release) + 1)[1:]

    def documents(self, release: Release) -> Array:
        """Documents have only a year, and part of the release's own year came after it."""
        if self.citations is None:
            return np.zeros(len(release))
        known = self.citations.filter(pl.col("year").is_between(1, release.date.year - 1))
        rows = release.rows(known["term"])
        return np.bincount(rows + 1, known["documents"].to_numpy(), len(release) + 1)[1:]


def read_usage(
    annotations: Annotations | None, citations: pl.DataFrame | None, last: Release
) -> Usage:
    if citations is not None and citations.is_empty():
        citations = None
    if isinstance(annotations, str | Path):
        annotations = [annotations]
    if annotations is not None and not isinstance(annotations, pl.DataFrame):
        sources = list(annotations)
        if sources and not (files := files_in(sources)):
            raise OntolinkError(f"there are no GAF files in {', '.join(map(str, sources))}")
        annotations = pl.concat(map(read_gaf, files)) if sources else None
    if annotations is None:
        return Usage(None, citations)
    if (last.resolve(annotations["term"].unique()) < 0).all():
        raise OntolinkError(f"none of the annotations is to a term of {last}")
    gene = pl.concat_str("database", "gene", separator=":").rank("dense")
    manual = pl.col("evidence") != "IEA"
    return Usage(
        annotations.group_by("term", gene=gene, manual=manual).agg(pl.min("date")), citations
    )
