"""Files in and out: opening, sniffing, tables, downloads, caches and the one atomic write."""
