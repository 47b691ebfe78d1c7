"""From files to the dated releases of one ontology, oldest first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import pairwise
from pathlib import Path

import polars as pl

from ontolink.compute.progress import progress
from ontolink.compute.workers import in_order, workers
from ontolink.errors import InputError, OntolinkError
from ontolink.forecast.releases import Release
from ontolink.notes import log
from ontolink.ontology import Ontology, read_ontology

Sources = str | Path | Iterable[str | Path | Release]
"""Folders of releases, their files, or releases that are already read."""

_NOT_A_RELEASE = re.compile(
    r"(?i)^(readme|licen[cs]e|changelog)|\.(md|gaf|[ct]sv|png|svg|pdf|html|log|md5|sha\d*)(\.gz)?$"
)
_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)"
_DATES = [
    rf"{_YEAR}([-_./]?)(?P<month>\d\d)\2(?P<day>\d\d)(?!\d)",
    rf"(?<!\d)(?P<day>\d\d):(?P<month>\d\d):{_YEAR}",  # OBO's own order
    rf"{_YEAR}[-_](?P<month>\d\d)(?![-_]?\d)",
]


def read_series(sources: Sources) -> list[Release]:
    """Read at least two releases of one ontology, and put them in order."""
    given = [sources] if isinstance(sources, str | Path) else list(sources)
    series = [source for source in given if isinstance(source, Release)]
    paths = files_in([source for source in given if not isinstance(source, Release)])
    with workers() as pool, progress("Reading releases", len(paths)) as advance:
        wanted = (path for path in paths if not _passed_over(path, given))
        for release in in_order((pool.submit(_read, path) for path in wanted), pool.threads):
            series.append(release)
            advance(1)
    if len(series) < 2:
        raise OntolinkError(
            f"a forecast learns from how releases differ, so it needs at least 2; "
            f"found {len(series)}"
        )
    series.sort(key=lambda release: release.date)
    for earlier, later in pairwise(series):
        _check(earlier, later)
    return series


def files_in(sources: Iterable[str | Path]) -> list[Path]:
    """The given files and those in the given folders, each once, without hidden ones."""
    files = []
    for source in map(Path, sources):
        if not source.exists():
            raise InputError(source, "there is no such file or folder")
        inside = (path for path in sorted(source.rglob("*")) if path.is_file())
        shown = [p for p in inside if not any(s[0] == "." for s in p.relative_to(source).parts)]
        files += shown if source.is_dir() else [source]
    return list({path.resolve(): path for path in files}.values())


def release_date(path: Path, ontology: Ontology) -> date:
    """Headers are often stale, so the file's name comes first. Archives name a folder instead."""
    for text in path.name, ontology.version, ontology.date, path.absolute().parent.name:
        for pattern in _DATES:
            for match in re.finditer(pattern, text):
                day = int(match.groupdict().get("day", 1))
                with suppress(ValueError):
                    return date(int(match["year"]), int(match["month"]), day)
    raise InputError(path, "its header has no valid date; put one in its name, as 2024-01-31")


def _passed_over(path: Path, given: Iterable[object]) -> bool:
    skip = bool(_NOT_A_RELEASE.search(path.name)) and not {path, str(path)} & {*given}
    if skip:
        log.info("Skipped %s, which is not a release.", path)
    return skip


def _read(path: Path) -> Release:
    ontology = read_ontology(path)
    # A long series is all in memory at once, and its prose is most of its size.
    terms = ontology.terms.with_columns(definition=pl.lit(""))
    release = Release(release_date(path, ontology), replace(ontology, terms=terms), str(path))
    _ = release.branches  # Closed here, while other threads still read.
    return release


def _check(earlier: Release, later: Release) -> None:
    sizes = len(earlier), len(later)
    shared = (later.rows(earlier.ontology.terms["id"]) >= 0).sum()
    if shared < min(sizes) / 10:
        names = " and ".join(dict.fromkeys([earlier.ontology.name, later.ontology.name]))
        raise OntolinkError(
            f"{earlier} and {later} share {shared} ids, so they are not releases of one ontology "
            f"({names}); give one ontology at a time"
        )
    if earlier.date == later.date:
        raise OntolinkError(
            f"{earlier} and {later} are both dated {later.date}; keep one, or put each one's "
            "date in its name"
        )
    # The terms that a slim lacks would all count as new in the release after it.
    if sizes[1] < sizes[0] / 2 - 10:
        raise OntolinkError(
            f"{later} has {sizes[1]:,} terms and {earlier} before it has {sizes[0]:,}, so it "
            "looks like a slim or a part of a file; give whole releases only"
        )
    if sizes[1] > 5 * sizes[0] + 10:
        log.warning("%s is over five times the size of %s. Is that one a slim?", later, earlier)
