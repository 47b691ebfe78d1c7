"""The one way that kernels are compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
_SOURCES = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
_EDITION = zlib.crc32(b"".join(source for source in _SOURCES if b"@kernel" in source))


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL, so plain
    threads spread them over the cores."""
    # Numba names its files after the function, and misses a change to a kernel that this one calls
    # or to the types that it takes. An upgrade leaves those files, so their names get an edition.
    name, function.__qualname__ = function.__qualname__, f"{function.__qualname__}_{_EDITION:x}"
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    function.__qualname__ = name
    return cast(Function, compiled)
