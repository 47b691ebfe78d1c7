"""The steps behind each method of `Workspace`. They join the stores to the algorithms."""
