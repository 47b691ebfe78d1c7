"""The JDK that runs the servers."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

from ontolink.errors import OntolinkError

INSTALL = (
    "Install it with `apt-get install default-jdk-headless maven`, `brew install maven` or"
    " `conda install -c conda-forge openjdk=21 maven`, or use Docker Compose instead."
)


def java_home() -> Path:
    """The JDK that JAVA_HOME names, else the one on the PATH."""
    named = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=f"{named}/bin" if named else None)
    if not java:
        where = f"in JAVA_HOME ({named})" if named else "on the PATH"
        raise OntolinkError(f"The servers need Java 17 or later, and none is {where}. {INSTALL}")
    return _home_of(java)


@functools.cache
def _home_of(java: str) -> Path:
    # Ask Java itself, as the command is often a wrapper or a link.
    report = subprocess.run(
        [java, "-XshowSettings:properties", "-version"], capture_output=True, text=True
    ).stderr
    properties = dict(re.findall(r"(java\.[\w.]+) = (.*)", report))
    version = properties.get("java.specification.version", "0")
    if float(version) < 17:
        found = f"is version {version}" if properties else "does not run"
        raise OntolinkError(f"The servers need Java 17 or later, and {java} {found}. {INSTALL}")
    return Path(properties["java.home"])
