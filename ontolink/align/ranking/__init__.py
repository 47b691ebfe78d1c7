"""Relevance: the one order of links, for every command."""
