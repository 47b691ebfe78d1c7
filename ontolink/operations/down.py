"""Stopping a workspace's own servers, which needs none of its stores."""

from ontolink.servers import down

__all__ = ["down"]
