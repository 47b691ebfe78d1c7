"""Elasticsearch, from its makers' minimal distribution."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

import httpx

from ontolink.errors import OntolinkError
from ontolink.io.cache import cached, user_cache
from ontolink.servers import unprivileged
from ontolink.servers.java import java_home
from ontolink.servers.maven import Artifact
from ontolink.servers.server import Server, Tls, environment, shared_settings
from ontolink.stores.connections import ElasticsearchConnection
from ontolink.stores.server_record import Record

VERSION = "8.19.3"
HEAP = "-Xms1g -Xmx1g"
PROGRAM = Artifact(
    f"org.elasticsearch.distribution.integ-test-zip:elasticsearch:{VERSION}:zip",
    "c4b08b70523700efde9f3e4c9287229f085c2c0db1efca5c6a7d65abbdb9f2e1",
)
# Otherwise the server makes an index of its built-in roles, which nothing here asks for.
_NO_ROLE_LIST = "-Des.queryable_built_in_roles_enabled=false"


class Elasticsearch(Server):
    name = "elasticsearch"
    title = "Elasticsearch"
    usual_ports: ClassVar = {"http": 9200, "transport": 9300}

    def fetch(self) -> Path:
        folder = cached(user_cache() / "elasticsearch", VERSION, PROGRAM.install, keep=2)
        return folder / f"elasticsearch-{VERSION}"

    def launch(self, record: Record, settings: Mapping[str, str], tls: Tls | None) -> None:
        java = java_home()
        if not unprivileged.can_reach(java / "bin/java"):
            raise OntolinkError(
                f"Elasticsearch refuses to run as root, and other users cannot reach Java at"
                f" {java}. Set JAVA_HOME to a JDK in a public folder, such as /usr/lib/jvm."
            )
        home = unprivileged.reachable_home(self.home)
        # Its own copy of the program: it writes there, and may be unable to reach our cache.
        program = home / "program"
        shutil.rmtree(program, ignore_errors=True)
        shutil.copytree(self.fetch(), program)
        self._configure(program / "config", record, settings, tls)
        for folder in program, program / "tmp", home / "data":
            folder.mkdir(exist_ok=True)
            folder.chmod(0o700)
        unprivileged.hand_over(program, home / "data")
        env = environment(
            ES_JAVA_HOME=java,
            ES_TMPDIR=program / "tmp",
            ES_JAVA_OPTS=f"{HEAP} {_NO_ROLE_LIST} {self.marker}",
            CLI_JAVA_OPTS=f"-XX:TieredStopAtLevel=1 {self.marker}",
        )
        options = {"cwd": program, "env": env, **unprivileged.account()}
        keystore = ["bash", "bin/elasticsearch-keystore", "add", "-xf", "bootstrap.password"]
        self.run_tool(keystore, input=record.password.encode(), **options)
        self.spawn(["bash", "bin/elasticsearch"], **options)

    def _configure(
        self, config: Path, record: Record, extra: Mapping[str, str], tls: Tls | None
    ) -> None:
        settings = {
            "path.data": "../data",
            "network.host": "127.0.0.1",
            "http.port": str(record.ports["http"]),
            "transport.port": str(record.ports["transport"]),
        }
        if tls:
            shutil.copyfile(tls.certificate, config / "http.crt")
            shutil.copyfile(tls.key, config / "http.key")
            settings["xpack.security.http.ssl.enabled"] = "true"
            settings["xpack.security.http.ssl.certificate"] = "http.crt"
            settings["xpack.security.http.ssl.key"] = "http.key"
        shared = shared_settings("elasticsearch.yml", ": ")
        (config / "elasticsearch.yml").write_text(json.dumps({**shared, **settings, **extra}))

    def probe(self, client: httpx.Client, record: Record) -> httpx.Response:
        return client.get(
            f"{ElasticsearchConnection.recorded(record).url}/_cluster/health",
            params={"wait_for_status": "yellow", "timeout": "1s"},
            auth=("elastic", record.password),
        )

    def stop(self, kill: bool = False) -> None:
        super().stop(kill)
        unprivileged.bring_back(self.home)
        shutil.rmtree(self.home / "program", ignore_errors=True)
