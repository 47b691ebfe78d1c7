import shlex
from pathlib import Path
from typing import Annotated

from ontolink.cli.align import describe_run
from ontolink.cli.shared.printing import say, show_links
from ontolink.options import WORKSPACE


def demo(
    workspace: Path,
    *,
    files: Annotated[Path | None, "DIR", "Only copy the sample files to this folder."] = None,
) -> None:
    """Find links and brief a disease, on real PubMed records. Downloads 100 MB once."""
    from ontolink.operations.demo import copy_files, demo
    from ontolink.output.briefs import print_brief

    if files:
        print(*copy_files(workspace, files), sep="\n")
        return
    counts, links, page, brief = demo(workspace)
    say(f"\n{describe_run(counts)}")
    say("\nProcesses and phenotypes that go together within a disease:")
    show_links(links, "table")
    print(flush=True)
    print_brief(brief)
    best = links.row(0, named=True)
    elsewhere = f" --workspace {shlex.quote(str(workspace))}" * (workspace != Path(WORKSPACE))
    steps = [
        'brief "Alzheimer\'s disease" --against "Parkinson\'s disease"',
        f"explain {best['subject']} {best['object']} --context {best['context']}",
        'links --context "nervous system disease"',
        "cypher term-links --param term=memory",
    ]
    say(f"\nOpen the network in a browser: {page.as_uri()}")
    say("\nTry next:\n" + "\n".join(f"  ontolink{elsewhere} {step}" for step in steps))
