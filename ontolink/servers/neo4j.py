"""Neo4j Community and its Browser, from their makers' artifacts."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

import httpx

from ontolink.io.cache import cached, user_cache
from ontolink.servers.java import java_home
from ontolink.servers.maven import Artifact
from ontolink.servers.server import Server, Tls, environment, shared_settings
from ontolink.stores.server_record import Record

VERSION = "5.26.30"
PROGRAM = Artifact(
    f"org.neo4j:neo4j:{VERSION}",
    "b39dcc8742460b796812b2494bde19cb6474ab73862fe3ac9af878e5012afeb8",
    with_dependencies=True,
)
BROWSER = Artifact(
    "org.neo4j.client:neo4j-browser:5.24.0",
    "064b3291c4236002c9ea04c89592ebebc80fe1f790eda36642599c9a1ee80bb8",
)
STATIC = Path(__file__).parent / "static"

_JAVA_OPTIONS = [
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dlog4j2.disable.jmx=true",
    "-XX:+ExitOnOutOfMemoryError",
]


def on_connect(page: str) -> str:
    """What Browser runs at sign-in. With autoComplete, it would add the links of every context
    between the terms on screen."""
    files = f"{page}ontolink"
    return f"config {{autoComplete: false}}; style {files}/style.grass; play {files}/guide.html"


class Neo4j(Server):
    name = "neo4j"
    title = "Neo4j"
    usual_ports: ClassVar = {"bolt": 7687, "http": 7474}

    def fetch(self) -> Path:
        def download(folder: Path) -> None:
            PROGRAM.install(folder / "lib")
            BROWSER.install(folder / "static")

        return cached(user_cache().absolute() / "neo4j", VERSION, download, keep=2)

    def launch(self, record: Record, settings: Mapping[str, str], tls: Tls | None) -> None:
        self.home.mkdir(mode=0o700, exist_ok=True)
        self._configure(record, settings, tls)
        # Neo4j serves Browser from one folder, so ours joins it there.
        program = self.fetch()
        shutil.copytree(STATIC, program / "static/browser/ontolink", dirs_exist_ok=True)
        java = [str(java_home() / "bin/java"), "-cp", f"{program}/lib/*:{program}/static"]
        if not (self.home / "data/dbms/auth.ini").exists():
            self._set_password(java, record.password)
        main = ["org.neo4j.server.CommunityEntryPoint", "--console-mode"]
        folders = [f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        command = [*java, self.marker, *_JAVA_OPTIONS, *main, *folders]
        self.spawn(command, cwd=self.home, env=environment())

    def _configure(self, record: Record, extra: Mapping[str, str], tls: Tls | None) -> None:
        bolt, http = record.ports["bolt"], record.ports["http"]
        settings = {
            "server.default_listen_address": "127.0.0.1",
            "server.default_advertised_address": "127.0.0.1",
            "server.bolt.listen_address": f":{bolt}",
            "server.bolt.advertised_address": f":{bolt}",
            "server.http.listen_address": f":{http}",
            "server.http.advertised_address": f":{http}",
            "browser.post_connect_cmd": on_connect(f"http://127.0.0.1:{http}/browser/"),
        }
        if tls:
            folder = self.home / "certificates/bolt"
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(tls.certificate, folder / "public.crt")
            shutil.copyfile(tls.key, folder / "private.key")
            settings["server.bolt.tls_level"] = "REQUIRED"
            settings["dbms.ssl.policy.bolt.enabled"] = "true"
        shared = shared_settings("neo4j.conf", "=")
        (self.home / "conf").mkdir(exist_ok=True)
        (self.home / "conf/neo4j.conf").write_text(
            "".join(f"{key}={value}\n" for key, value in {**shared, **settings, **extra}.items())
        )

    def _set_password(self, java: list[str], password: str) -> None:
        # An argument file keeps the password out of the process list.
        with tempfile.NamedTemporaryFile("w") as arguments:
            arguments.write(f"org.neo4j.cli.AdminTool dbms set-initial-password {password}\n")
            arguments.flush()
            command = [*java, f"@{arguments.name}"]
            self.run_tool(command, cwd=self.home, env=environment(NEO4J_HOME=self.home))

    def probe(self, client: httpx.Client, record: Record) -> httpx.Response:
        return client.post(
            f"http://127.0.0.1:{record.ports['http']}/db/neo4j/query/v2",
            json={"statement": "RETURN 1"},
            auth=("neo4j", record.password),
        )
