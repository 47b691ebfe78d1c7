import shlex
from pathlib import Path
from typing import Annotated

from ontolink.cli.align import describe_run
from ontolink.cli.shared.printing import LINK, say, show_best
from ontolink.options import WORKSPACE


def demo(
    workspace: Path,
    *,
    files: Annotated[Path | None, "DIR", "Only copy the sample files to this folder."] = None,
) -> None:
    """Link GO to HPO within diseases, on real PubMed records. Downloads 100 MB once."""
    from ontolink.operations.demo import copy_files, demo

    if files:
        print(*copy_files(workspace, files), sep="\n")
        return
    counts, within, overall, page = demo(workspace)
    say(f"\n{describe_run(counts)}")
    say("\nProcesses and phenotypes that go together within a disease:")
    show_best(within, "table", LINK)
    say("\nProcesses and the diseases that they go with:")
    show_best(overall, "table", LINK)
    best = within.row(0, named=True)
    elsewhere = f" --workspace {shlex.quote(str(workspace))}" * (workspace != Path(WORKSPACE))
    steps = [
        f"explain {best['subject']} {best['object']} --context {best['context']}",
        'links --context "nervous system disease"',
        'related "Alzheimer\'s disease" --to go',
        "cypher term-links --param term=memory",
    ]
    say(f"\nOpen the network in a browser: {page.as_uri()}")
    say("\nTry next:\n" + "\n".join(f"  ontolink{elsewhere} {step}" for step in steps))
