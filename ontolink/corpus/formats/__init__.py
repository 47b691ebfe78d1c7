"""One module for each document format, found by being here. A module has:

- `NAME`, for messages;
- `fit(file)`, which says from the file's head how sure it is that the file is its own;
- `read(file)`, which streams the records;
- `CHECKS_ENCODING`, only if a bad byte in a part that it does not read should be let pass;
- `CHECKED_AHEAD`, only if checking so many bytes before the first record tells the encoding.
"""
