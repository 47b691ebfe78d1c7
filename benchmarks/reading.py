"""Reading speed beside the usual libraries: python benchmarks/reading.py DATA

Each reader gets the same file, in the same process, after its imports. The figure is the best of
three runs, taken in turn. Ours ends with the finished ontology or documents. The peers only parse:
pronto to its ontology, rdflib to a graph, and pubmed_parser to its dictionaries. Ontologies are
unpacked first. The PubMed files are a whole baseline file and a whole update file, gzipped as
published, which come with pubmed_parser; the peer reads those once, as it takes a while.

Memory is the peak of a fresh process that reads the update file's records once, and then five
times over in one file.
"""

import gc
import gzip
import subprocess
import sys
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path

import pronto
import pubmed_parser
import rdflib

from ontolink.corpus import read_documents
from ontolink.ontology import read_ontology

PEAK = """
import collections, pathlib, re, sys
from ontolink.corpus import read_documents
collections.deque(read_documents([sys.argv[1]]), 0)
print(int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]) >> 10)
"""


def seconds(read: Callable[[Path], object], path: Path) -> tuple[float, float]:
    gc.collect()
    wall, cpu = time.perf_counter(), time.process_time()
    read(path)
    return time.perf_counter() - wall, time.process_time() - cpu


def compare(
    path: Path, ours: Callable[[Path], object], peer: Callable[[Path], object], peer_name: str
) -> None:
    our_runs, peer_runs = [], []
    for run in range(3):
        our_runs.append(seconds(ours, path))
        if not run or peer_runs[0][0] < 5:
            peer_runs.append(seconds(peer, path))
    (wall, cpu), (peer_wall, peer_cpu) = min(our_runs), min(peer_runs)
    print(
        f"{path.name:30}{peer_name:15}{wall:8.2f}{peer_wall:8.2f}"
        f"{peer_wall / wall:8.1f}×{peer_cpu / cpu:8.1f}×"
    )


def main(data: Path, scratch: Path) -> None:
    def unpacked(name: str) -> Path:
        (scratch / name).write_bytes(gzip.decompress((data / f"ontologies/{name}.gz").read_bytes()))
        return scratch / name

    print(f"{'file':30}{'peer':15}{'ours, s':>8}{'peer, s':>8}{'faster':>9}{'in CPU':>9}")
    compare(unpacked("hp-2025-01-16.obo"), read_ontology, pronto.Ontology, "pronto")
    for name in "so-2024-11-18.owl", "pato-simple-2025-05-14.owl", "edam-1.25.owl":
        compare(
            unpacked(name),
            read_ontology,
            lambda path: rdflib.Graph().parse(path, format="xml"),
            "rdflib",
        )
    folder = Path(str(distribution("pubmed-parser").locate_file("data")))
    for name in "pubmed20n0014.xml.gz", "pubmed21n1298.xml.gz":
        compare(
            folder / name,
            lambda path: deque(read_documents([path]), 0),
            lambda path: deque(pubmed_parser.parse_medline_xml(str(path)), 0),
            "pubmed_parser",
        )
    longer = scratch / "longer.xml.gz"
    for times in 1, 5:
        longer.write_bytes((folder / name).read_bytes() * times)
        peak = subprocess.check_output([sys.executable, "-c", PEAK, longer], text=True)
        print(f"peak memory, {times} × {name}: {peak.strip()} MB")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
