from pathlib import Path


def down(workspace: Path) -> None:
    """Stop the servers that `up` started. Their data stays."""
    from ontolink.operations.down import down

    stopped = " and ".join(down(workspace))
    print(f"Stopped {stopped}." if stopped else f"No server is running for {workspace}.")
