"""Fetching programs with Maven, which follows the user's mirror and proxy.

The digests are ours. A mirror's own checksums may be missing, and vouch only for that mirror.
"""

import hashlib
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ontolink.errors import OntolinkError
from ontolink.notes import log
from ontolink.servers.java import INSTALL

_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>ontolink</groupId><artifactId>servers</artifactId><version>1</version>
<dependencies><dependency>
<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
</dependency></dependencies></project>"""


@dataclass(frozen=True)
class Artifact:
    """An archive to unpack or, `with_dependencies`, a jar and all the jars that it needs."""

    name: str
    sha256: str
    with_dependencies: bool = False

    def install(self, folder: Path) -> None:
        # Without --update-snapshots, Maven remembers a failed download and does not try it again.
        command = [maven(), "--batch-mode", "--quiet", "--update-snapshots"]
        log.info("Fetching %s (once only).", self.name)
        with tempfile.TemporaryDirectory() as scratch:
            try:
                files = self._fetch(Path(scratch, "first"), command)
            except OntolinkError:
                # Maven never replaces a damaged file in its cache, which is not ours to delete.
                log.info("That failed. Trying again without Maven's cache.")
                command.append(f"-Dmaven.repo.local={scratch}/cache")
                files = self._fetch(Path(scratch, "second"), command)
            if self.with_dependencies:
                shutil.copytree(files, folder)
            else:
                shutil.unpack_archive(next(files.iterdir()), folder, "zip")

    def _fetch(self, project: Path, command: list[str]) -> Path:
        files = project / "files"
        files.mkdir(parents=True)
        if self.with_dependencies:
            (project / "pom.xml").write_text(_POM.format(*self.name.split(":")))
            goal = [f"{_PLUGIN}:copy-dependencies", "-DincludeScope=runtime"]
        else:
            goal = [f"{_PLUGIN}:copy", f"-Dartifact={self.name}"]
        done = subprocess.run(
            [*command, *goal, f"-DoutputDirectory={files}"],
            cwd=project,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        if done.returncode:
            cause = re.sub(r"\x1b\[\d*m|(?<=://)\S*@", "", done.stdout).strip().partition("\n")[0]
            raise OntolinkError(
                f"Maven could not fetch {self.name}. Check the network, or set a mirror or proxy"
                f" in ~/.m2/settings.xml.\n  {cause}"
            )
        if (found := _digest(files)) != self.sha256:
            raise OntolinkError(
                f"A fresh download of {self.name} is not the release that ontolink expects, so it"
                " was not used. A mirror or proxy has damaged or changed it: name another in"
                f" ~/.m2/settings.xml.\n  Expected SHA-256 {self.sha256}"
                f"\n  Received SHA-256 {found}"
            )
        return files


def maven() -> str:
    if not (command := shutil.which("mvn")):
        raise OntolinkError(f"Maven fetches the servers, and `mvn` is not on the PATH. {INSTALL}")
    return command


def _digest(folder: Path) -> str:
    """The SHA-256 of a folder's only file, or else of what `sha256sum *` prints there."""
    sums = {file.name: _sha256(file.read_bytes()) for file in sorted(folder.iterdir())}
    if len(sums) == 1:
        return sums.popitem()[1]
    return _sha256("".join(f"{digest}  {name}\n" for name, digest in sums.items()).encode())


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
