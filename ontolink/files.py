"""Opening the files that users bring."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from xopen import xopen

from ontolink.errors import InputError


@contextmanager
def open_binary(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them names the file."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield cast(BinaryIO, stream)
    except EOFError as error:
        raise InputError(path, "the file is cut short; download it again") from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError(path, getattr(error, "strerror", None) or str(error)) from error
