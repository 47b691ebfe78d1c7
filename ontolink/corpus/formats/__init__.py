"""One module for each document format. A module has:

- `NAME`, for messages;
- `fit(file)`, which looks at the file's head and says how sure it is that the file is its own;
- `read(file, columns)`, which streams the records.
"""
