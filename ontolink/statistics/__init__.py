"""Tests and measures on 2×2 tables."""
