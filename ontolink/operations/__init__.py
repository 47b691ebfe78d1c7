"""One module for each command, under its name. They join the stores to the algorithms.

A question takes a `Reader`, which cannot change anything, and a change takes the `Stores`.
"""
