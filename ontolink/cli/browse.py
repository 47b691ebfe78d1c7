from typing import Annotated

from typer import Option

from ontolink.cli.shared.command import Work
from ontolink.cli.shared.parameters import Branch, LinkedTerm
from ontolink.cli.shared.printing import say


def browse(
    work: Work,
    term: LinkedTerm = None,
    *,
    context: Branch = None,
    print_only: Annotated[
        bool, Option("--print", help="Print the address, and open nothing.")
    ] = False,
) -> None:
    """Open Neo4j Browser on the best links."""
    import webbrowser

    from ontolink.stores.server_record import record_path

    url = work.browser_url(term, context)
    if print_only:
        print(url)
        return
    record = record_path(work.path, "neo4j")
    password = f" The password that `up` made is in {record}." * record.exists()
    say(f"Sign in, then run the query that waits in the editor.{password}")
    if not webbrowser.open(url):
        say("No web browser could be started here. Open this address in one:")
        print(url)
