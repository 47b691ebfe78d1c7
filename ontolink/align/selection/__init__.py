"""Which significant pairs are worth reading."""
