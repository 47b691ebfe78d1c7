"""What the two servers have in common: a folder, a record, ports and a Java process."""

import os
import secrets
import signal
import socket
import ssl
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep
from typing import Any, ClassVar

import httpx
import psutil

from ontolink.errors import OntolinkError
from ontolink.stores.server_record import Record, read_record, record_path, write_record

SETTINGS = Path(__file__).parent / "settings"
START_SECONDS = 300
STOP_SECONDS = 60


@dataclass(frozen=True)
class Tls:
    """PEM files for serving 127.0.0.1 over TLS."""

    certificate: Path
    key: Path
    ca_file: Path


class Server(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    usual_ports: ClassVar[dict[str, int]]

    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace.resolve()
        self.home = self.workspace / "servers" / self.name
        self.log = self.home.with_suffix(".log")
        self.record = read_record(self.workspace, self.name)
        self._set_aside = f"{self.name}.unused"
        self._child: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def fetch(self) -> Path:
        """The folder of the server's program, downloaded on first use."""

    @abstractmethod
    def launch(self, record: Record, settings: Mapping[str, str], tls: Tls | None) -> None:
        """Write the configuration and spawn the process."""

    @abstractmethod
    def probe(self, client: httpx.Client, record: Record) -> httpx.Response:
        """A request that succeeds once the server takes our password and is ready for work."""

    def start(self, usual_ports: bool, settings: Mapping[str, str], tls: Tls | None) -> None:
        old = self.record or read_record(self.workspace, self._set_aside)
        first_choice = self.usual_ports if usual_ports else dict.fromkeys(self.usual_ports, 0)
        self.record = Record(
            id=old.id if old else secrets.token_hex(8),
            password=old.password if old else secrets.token_hex(16),
            ports=free_ports(old.ports if old else first_choice),
            ca_file=str(tls.ca_file.resolve()) if tls else None,
        )
        write_record(self.workspace, self.name, self.record)
        record_path(self.workspace, self._set_aside).unlink(missing_ok=True)
        self.log.write_text("")
        self.launch(self.record, settings, tls)

    def wait(self) -> None:
        assert self.record
        deadline = monotonic() + START_SECONDS
        trusted = ssl.create_default_context(cafile=self.record.ca_file)
        # Without trust_env=False, a proxy in the environment would be sent the password.
        with httpx.Client(verify=trusted, trust_env=False, timeout=30) as client:
            while not self._answers(client, self.record):
                if not (self._child.poll() is None if self._child else self.processes()):
                    raise self.failure("stopped while starting")
                if monotonic() > deadline:
                    raise self.failure(f"did not answer within {START_SECONDS} s")
                sleep(0.25)

    def _answers(self, client: httpx.Client, record: Record) -> bool:
        try:
            reply = self.probe(client, record)
        except httpx.TransportError:
            return False
        if reply.status_code == httpx.codes.UNAUTHORIZED:
            raise OntolinkError(
                f"{self.title} refuses the password in {record_path(self.workspace, self.name)}."
                " If you changed the password, write the new one there."
            )
        return reply.is_success

    def stop(self, kill: bool = False) -> None:
        """Shut the server down, or with `kill` end it as a crash would."""
        if self._child:
            # It may still be the script that leads up to Java.
            self._child.terminate()
        deadline = monotonic() + STOP_SECONDS
        left = self.processes()
        _send(signal.SIGKILL if kill else signal.SIGTERM, left)
        while left := [process for process in left if _is_alive(process)]:
            if monotonic() > deadline:
                _send(signal.SIGKILL, left)
            sleep(0.1)

    def forget(self) -> None:
        """Undo a first start that failed. The record is set aside, not deleted, so that the next
        start has the password that the server may have taken by now."""
        path = record_path(self.workspace, self.name)
        if path.exists():
            path.replace(record_path(self.workspace, self._set_aside))

    @property
    def marker(self) -> str:
        """The Java option by which we know our processes; a stored pid could come to mean another
        program. The inode follows a workspace that is moved, and sets a copy of it apart."""
        assert self.record
        return f"-Dontolink.server={self.record.id}.{self.home.parent.stat().st_ino}"

    def processes(self) -> list[psutil.Process]:
        if not self.record:
            return []
        marker = self.marker
        return [
            process
            for process in psutil.process_iter(["cmdline"])
            if marker in (words := process.info["cmdline"] or []) and Path(words[0]).name == "java"
        ]

    def spawn(self, command: Sequence[str], **options: Any) -> None:
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )

    def run_tool(self, command: Sequence[str], **options: Any) -> None:
        with self.log.open("ab") as log:
            if subprocess.run(command, stdout=log, stderr=log, **options).returncode:
                raise self.failure("could not be set up")

    def failure(self, what: str) -> OntolinkError:
        lines = self.log.read_text(errors="replace").splitlines()
        errors = [line for line in lines if "ERROR" in line or "Exception:" in line]
        telling = [line[:300] for line in (errors or lines)[-4:]]
        return OntolinkError("\n  ".join([f"{self.title} {what}. From {self.log}:", *telling]))


def shared_settings(file: str, separator: str) -> dict[str, str]:
    """The settings that `up` has in common with Docker Compose."""
    lines = (SETTINGS / file).read_text().splitlines()
    return dict(line.split(separator, 1) for line in lines if line and not line.startswith("#"))


def environment(**variables: object) -> dict[str, str]:
    """A server's environment. It inherits none of the user's secrets or Java options."""
    basics = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C.UTF-8"}
    return basics | {name: str(value) for name, value in variables.items()}


def free_ports(wanted: Mapping[str, int]) -> dict[str, int]:
    """Each wanted port if it is free, otherwise (or for 0) any free one."""
    ports = {}
    with ExitStack() as held:
        for name, port in wanted.items():
            try:
                listener = socket.create_server(("127.0.0.1", port))
            except OSError:
                listener = socket.create_server(("127.0.0.1", 0))
            ports[name] = held.enter_context(listener).getsockname()[1]
    return ports


def _send(number: signal.Signals, processes: list[psutil.Process]) -> None:
    # psutil checks that a pid has not passed to another process since we found it.
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _is_alive(process: psutil.Process) -> bool:
    try:
        # A zombie's other threads can still hold its ports and locks.
        ended = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return process.is_running() and not ended
    except psutil.NoSuchProcess:
        return False
