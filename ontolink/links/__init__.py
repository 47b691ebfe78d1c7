"""Links and runs, as the stores, the alignment and the outputs all know them."""
