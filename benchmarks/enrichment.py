"""Enrichment beside GOATOOLS: python benchmarks/enrichment.py DATA

Both test 300 human genes against all genes of the GAF of 2019-01-14, for every term of the GO
release of 2019-01-27, over is_a and part_of, with Benjamini and Hochberg's correction. Half of the
genes are random, and half are from muscle contraction and the cell cycle. Files are unpacked first.

Each job is a fresh process that goes from files to a table of all tests, start-up included, and
the best of two runs counts. GOATOOLS reads the ontology every time, so ours is timed both with
`ontolink load` into an empty workspace and with GO already loaded. The last lines compare the
two tables.
"""

import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

from ontolink.ontology.annotations import read_gaf

PEER = """
from pathlib import Path
from goatools.anno.gaf_reader import GafReader
from goatools.go_enrichment import GOEnrichmentStudy
from goatools.obo_parser import GODag
study, background = (Path(name).read_text().split() for name in ("study.txt", "background.txt"))
results = GOEnrichmentStudy(
    background,
    GafReader("human.gaf").get_id2gos_nss(),
    GODag("go.obo", optional_attrs={"relationship"}),
    relationships={"part_of"},
    methods=["fdr_bh"],
).run_study(study)
rows = [f"{each.GO},{each.p_uncorrected},{each.p_fdr_bh}" for each in results]
Path("peer.csv").write_text("\\n".join(["term,p,q", *rows]))
"""
LOAD = "-m ontolink load go.obo"
ENRICH = "-m ontolink enrich study.txt --gaf human.gaf --to go --background background.txt"
ENRICH += " --all --limit 0 --format csv"


def prepare(releases: Path, folder: Path) -> None:
    packed = {
        "go.obo": "go/2019-01-27.obo.gz",
        "human.gaf": "go-annotations/human/2019-01-14.gaf.gz",
    }
    for name, path in packed.items():
        (folder / name).write_bytes(gzip.decompress((releases / path).read_bytes()))
    rows, rng = read_gaf(folder / "human.gaf"), random.Random(0)
    # GOATOOLS counts each id of a symbol as a gene, so those few symbols are left out.
    rows = rows.filter(pl.col("gene").n_unique().over("symbol") == 1)
    everyone = sorted(set(rows["gene"]))
    themed = sorted(set(rows.filter(pl.col("term").is_in(["GO:0006936", "GO:0007049"]))["gene"]))
    study = rng.sample(themed, 150)
    study += rng.sample(sorted(set(everyone) - set(study)), 150)
    (folder / "study.txt").write_text("\n".join(study))
    (folder / "background.txt").write_text("\n".join(everyone))


def timed(folder: Path, *jobs: list[str]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU. The last job's output is left in `out.csv`."""
    start, before = time.perf_counter(), sum(os.times()[2:4])
    for words in jobs:
        done = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, check=True)
        (folder / "out.csv").write_bytes(done.stdout)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, rounds = Path(scratch), []
        prepare(Path(sys.argv[1]) / "releases", folder)
        for number in range(2):
            load, enrich = ([*job.split(), "--workspace", f"w{number}"] for job in (LOAD, ENRICH))
            rounds.append(
                {
                    "GOATOOLS": timed(folder, ["-c", PEER]),
                    "ontolink load, enrich": timed(folder, load, enrich),
                    "ontolink enrich": timed(folder, enrich),
                }
            )
        ours, theirs = pl.read_csv(folder / "out.csv"), pl.read_csv(folder / "peer.csv")
    best = {name: min(run[name] for run in rounds) for name in rounds[0]}
    print(f"{'':22} {'seconds':>8} {'CPU':>6} {'speed':>6}")
    for name, (seconds, cpu) in best.items():
        print(f"{name:22} {seconds:8.2f} {cpu:6.2f} {best['GOATOOLS'][0] / seconds:5.1f}×")
    both = ours.join(theirs, on="term")
    print(f"Terms tested: {ours.height:,} here, {theirs.height:,} there, {both.height:,} by both")
    for name in "p", "q":
        gap = (both[name] / both[f"{name}_right"] - 1).abs().max()
        print(f"Largest relative difference in {name}: {gap:.1e}")


if __name__ == "__main__":
    main()
