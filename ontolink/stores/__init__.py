"""The graph store and the document index, each embedded or on a server."""
