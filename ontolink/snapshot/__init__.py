"""Every stored mention as memory-mapped arrays: all that counting reads."""
