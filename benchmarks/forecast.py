"""How long a forecast takes beside the reading of its releases.

    python benchmarks/forecast.py DATA

The input is the twelve GO releases of 2017 to 2022 in DATA/releases/go. Each job runs in a fresh
process, start-up included, and the best of three runs counts. Reading is `read_ontology` on each
file, in turn or on two threads. The forecast is the whole command, printing every term.
No other tool makes these forecasts, so the peer is the paper's method.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

READ = """
import concurrent.futures, pathlib, sys
from ontolink.ontology import read_ontology
list({}(read_ontology, map(pathlib.Path, sys.argv[1:])))
"""
FORECAST = ["-m", "ontolink", "forecast", "--all", "--format", "tsv"]
JOBS = {
    "reading": ["-c", READ.format("map")],
    "reading, 2 threads": ["-c", READ.format("concurrent.futures.ThreadPoolExecutor(2).map")],
    "forecast, indirect": FORECAST,
    "forecast, direct": [*FORECAST, "--mode", "direct"],
    "paper's method": [*FORECAST, "--method", "paper"],
}


def timed(words: list[str], files: list[Path]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"ONTOLINK_WORKSPACE": str(Path(folder) / "none")}
        start, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([sys.executable, *words, *files], env=env, capture_output=True, check=True)
        return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main() -> None:
    folder = Path(sys.argv[1]) / "releases" / "go"
    files = sorted(path for path in folder.iterdir() if "2017" <= path.name < "2023")
    rounds = [{name: timed(words, files) for name, words in JOBS.items()} for _ in range(3)]
    best = {name: min(run[name] for run in rounds) for name in JOBS}
    print(f"{f'{len(files)} GO releases':20} {'seconds':>8} {'CPU':>6} {'× reading':>10}")
    for name, (seconds, cpu) in best.items():
        print(f"{name:20} {seconds:8.2f} {cpu:6.2f} {seconds / best['reading'][0]:10.2f}")


if __name__ == "__main__":
    main()
