"""The JDK that runs the servers, and Maven, which fetches them through the user's own mirror."""

import functools
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from ontolink.errors import OntolinkError
from ontolink.notes import log

_INSTALL = (
    "Install it with `apt-get install default-jdk-headless maven`, `brew install maven` or"
    " `conda install -c conda-forge openjdk=21 maven`, or use Docker Compose instead."
)
_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>ontolink</groupId><artifactId>servers</artifactId><version>1</version>
<dependencies><dependency>
<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
</dependency></dependencies></project>"""


def java_home() -> Path:
    """The JDK that JAVA_HOME names, else the one on the PATH."""
    named = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=f"{named}/bin" if named else None)
    if not java:
        where = f"in JAVA_HOME ({named})" if named else "on the PATH"
        raise OntolinkError(f"The servers need Java 17 or later, and none is {where}. {_INSTALL}")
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
        raise OntolinkError(f"The servers need Java 17 or later, and {java} {found}. {_INSTALL}")
    return Path(properties["java.home"])


def maven() -> str:
    if not (command := shutil.which("mvn")):
        raise OntolinkError(f"Maven fetches the servers, and `mvn` is not on the PATH. {_INSTALL}")
    return command


def fetch_artifact(artifact: str, folder: Path) -> Path:
    """Put one artifact in an empty folder, and return its file."""
    _run_maven(artifact, "copy", folder, f"-Dartifact={artifact}")
    return next(folder.iterdir())


def fetch_with_dependencies(artifact: str, folder: Path) -> None:
    pom = _POM.format(*artifact.split(":"))
    _run_maven(artifact, "copy-dependencies", folder, "-DincludeScope=runtime", pom=pom)


def _run_maven(artifact: str, goal: str, folder: Path, option: str, pom: str = "") -> None:
    # Without --update-snapshots, Maven remembers a failed download and does not try it again.
    command = [maven(), "--batch-mode", "--quiet", "--update-snapshots", "--strict-checksums"]
    log.info("Fetching %s (once only).", artifact)
    with tempfile.TemporaryDirectory() as project:
        if pom:
            Path(project, "pom.xml").write_text(pom)
        done = subprocess.run(
            [*command, f"{_PLUGIN}:{goal}", option, f"-DoutputDirectory={folder.absolute()}"],
            cwd=project,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    if done.returncode:
        cause = re.sub(r"\x1b\[\d*m|(?<=://)\S*@", "", done.stdout).strip().partition("\n")[0]
        raise OntolinkError(
            f"Maven could not fetch {artifact}. Check the network, or set a mirror or proxy in"
            f" ~/.m2/settings.xml.\n  {cause}"
        )
