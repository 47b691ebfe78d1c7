"""One module for each document format, found by being here. A module has:

- `NAME`, for messages;
- `fit(file)`, which says from the file's head how sure it is that the file is its own;
- `read(file)`, which streams the records.
"""
