"""Runs a command, and kills it just before the given write to a store or to the workspace."""

import itertools
import os
import signal
import sqlite3
import sys

from ontolink.cli import main
from ontolink.stores import elasticsearch_client, identity, neo4j_client

fatal, writes = int(sys.argv.pop(1)), itertools.count(1)


def before_write():
    if next(writes) == fatal:
        os.kill(os.getpid(), signal.SIGKILL)


def watch(owner, name):
    method = getattr(owner, name)
    setattr(owner, name, lambda *given, **named: before_write() or method(*given, **named))


class Connection(sqlite3.Connection):
    def execute(self, statement, *values):
        of_most_rows = statement.startswith("UPDATE texts") and values[0][-1] % 500
        if statement.startswith(("UPDATE", "REPLACE", "COMMIT")) and not of_most_rows:
            before_write()
        return super().execute(statement, *values)


connect = sqlite3.connect
sqlite3.connect = lambda *given, **named: connect(*given, **{"factory": Connection} | named)
elasticsearch_client._PAGE = 400
watch(identity, "write_id")
watch(elasticsearch_client.IndexClient, "put_mapping")
watch(elasticsearch_client.IndexClient, "bulk")
watch(neo4j_client.Client, "write")
watch(neo4j_client.Client, "cypher")
main()
