"""The whole job on real sample data."""

import shlex

import typer

from ontolink.cli.linking import describe_run, show_links
from ontolink.cli.options import Format, WorkspaceOption, open_workspace, say

app = typer.Typer()


@app.command()
def demo(workspace: WorkspaceOption = None) -> None:
    """Link GO to HPO within diseases, on real PubMed records. Downloads 100 MB once."""
    from ontolink.operations.demo import check_unused
    from ontolink.sample_data import fetch

    with open_workspace(workspace) as work:
        sample = fetch()
        check_unused(work, sample)
        say("The first run compiles ontolink's kernels, which takes about a minute more.")
        terms = work.load(sample.ontologies)["terms"].sum()
        say(f"Loaded {terms:,} terms of GO, HPO and the Disease Ontology.")
        work.index(sample.documents)
        say(f"Indexed {work.count():,} PubMed records.\n")
        say(describe_run(work.align("go", "hp", "doid")) + "\n")
        links = work.links(limit=15)
    show_links(links, Format.table)
    best = links.row(0, named=True)
    command = "ontolink" + (f" --workspace {shlex.quote(str(workspace))}" if workspace else "")
    steps = [
        f"explain {best['subject']} {best['object']} --context {best['context']}",
        "links --context cancer",
        "related doid:asthma --to go",
        "cypher context-links --param context=cancer",
    ]
    say("\nTry next:\n" + "\n".join(f"  {command} {step}" for step in steps))
