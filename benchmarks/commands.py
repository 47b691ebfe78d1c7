"""Every command, through the command line and from Python, on one corpus.

    python benchmarks/commands.py DATA CORPUS NEW_WORKSPACE [MIN_DOCUMENTS MIN_SCORE]

The workspace uses servers if the environment names them. Kernels and the dictionary are warm.
Writing commands run once, from the command line; the first `align` includes the bulk read.
Reading commands give the best of three runs, and Python keeps one `Workspace` open.
"""

import logging
import sys
import tempfile
from pathlib import Path

from job import best_time, ontology_files, run_command

from ontolink import Workspace

PAIR = "GO:0003094", "UBERON:0002113"  # glomerular filtration, kidney
CONTEXT, OTHER = "DOID:10763", "DOID:9351"  # hypertension, diabetes
GENES = ["INS", "INSR", "GCK", "PDX1", "SLC2A2", "KCNJ11", "ABCC8", "HNF1A", "GCG", "IRS1"]


def reading_commands(w, data, scratch):
    (genes := scratch / "genes.txt").write_text("\n".join(GENES))
    gaf = data / "releases" / "go-annotations" / "human" / "2019-01-14.gaf.gz"
    page, table, within = scratch / "view.html", scratch / "links.tsv", ["--context", CONTEXT]
    return [
        (["status"], w.status),
        (["links", *within], lambda: w.links(context=CONTEXT, limit=20)),
        (["count", *PAIR, *within], lambda: w.count(*PAIR, context=CONTEXT)),
        (["brief", CONTEXT], lambda: w.brief(CONTEXT)),
        (["related", CONTEXT, "--to", "chebi"], lambda: w.related(CONTEXT, to="chebi")),
        (["explain", *PAIR, *within], lambda: w.explain(*PAIR, CONTEXT)),
        (
            ["compare", "go", "uberon", CONTEXT, OTHER],
            lambda: w.compare("go", "uberon", CONTEXT, OTHER),
        ),
        (
            ["cypher", "term-links", "--param", f"term={PAIR[1]}"],
            lambda: w.cypher("term-links", {"term": PAIR[1]}),
        ),
        (["trend", *PAIR, *within], lambda: w.trend(*PAIR, CONTEXT)),
        (["bridge", *within], lambda: w.bridge(context=CONTEXT)),
        (
            ["enrich", genes, "--gaf", gaf, "--to", "uberon", "--context", OTHER],
            lambda: w.enrich(genes, gaf=gaf, to="uberon", context=OTHER),
        ),
        (["view", *within, "--output", page], lambda: w.view(context=CONTEXT, output=page)),
        (
            ["export", "--format", "tsv", "--output", table],
            lambda: w.export(format="tsv", output=table),
        ),
    ]


def main(data, corpus, folder, min_documents=3, min_score=20):
    logging.disable()
    align = ["align", "go", "uberon", "--context", "doid"]
    align += ["--min-documents", min_documents, "--min-score", min_score]
    print(f"{'command':10}{'CLI s':>8}{'MB':>8}{'Python s':>10}")
    for words in ["load", *ontology_files(data)], ["index", corpus], align, align:
        seconds, megabytes, output = run_command(folder, *words)
        print(f"{words[0]:10}{seconds:8.2f}{megabytes:8,.0f}", flush=True)
    with Workspace(folder) as workspace, tempfile.TemporaryDirectory() as scratch:
        commands = reading_commands(workspace, Path(data), Path(scratch))
        # A child starts with its parent's peak memory, so all children go first.
        timings = [min(run_command(folder, *words) for _ in range(3)) for words, _ in commands]
        for (words, call), (seconds, megabytes, _) in zip(commands, timings, strict=True):
            print(f"{words[0]:10}{seconds:8.2f}{megabytes:8,.0f}{best_time(call)[0]:10.3f}")
    print(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
