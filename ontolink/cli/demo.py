"""The whole job on real sample data."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from ontolink.cli.linking import describe_run, show_links
from ontolink.cli.options import Format, WorkspaceOption, open_workspace, say

app = typer.Typer()


@app.command()
def demo(
    files: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Only copy the sample files to this folder.")
    ] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Link GO to HPO within diseases, on real PubMed records. Downloads 100 MB once."""
    from ontolink.io.sample_data import fetch
    from ontolink.operations.demo import check_unused

    sample = fetch()
    if files:
        files.mkdir(parents=True, exist_ok=True)
        for path in *sample.ontologies, *sample.documents:
            print(shutil.copy(path, files))
        return
    with open_workspace(workspace) as work:
        check_unused(work, sample)
        say("The first run compiles ontolink's kernels, so it takes a minute or two.")
        terms = work.load(sample.ontologies)["terms"].sum()
        say(f"Loaded {terms:,} terms of GO, HPO and the Disease Ontology.")
        work.index(sample.documents)
        say(f"Indexed {work.count():,} PubMed records.\n")
        say(describe_run(work.align("go", "hp", "doid")))
        within = work.links(context="doid", limit=10)
        work.view(context="doid", output=(page := work.path / "demo.html"))
        work.align("go", "doid")
        overall = work.links("doid:disease", below=True, limit=10)
    say("\nProcesses and phenotypes that go together within a disease:")
    show_links(within, Format.table)
    say("\nProcesses and the diseases that they go with:")
    show_links(overall, Format.table)
    best = within.row(0, named=True)
    command = "ontolink" + (f" --workspace {shlex.quote(str(workspace))}" if workspace else "")
    steps = [
        f"explain {best['subject']} {best['object']} --context {best['context']}",
        'links --context "nervous system disease"',
        'related "Alzheimer\'s disease" --to go',
        "cypher term-links --param term=memory",
    ]
    say(f"\nOpen the network in a browser: {page.as_uri()}")
    say("\nTry next:\n" + "\n".join(f"  {command} {step}" for step in steps))
