"""The one way that kernels are compiled."""

import zlib
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Kernels release the GIL, so plain
    threads spread them over the cores."""
    return cast(Function, update_wrapper(_Kernel(function), function))


class _Kernel:
    """Numba is imported only when a kernel runs, which many commands never need."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        return self._compiled(*arguments)

    @property
    def _numba_type_(self) -> Any:
        """What Numba asks of a name that another kernel calls."""
        return self._compiled._numba_type_

    @cached_property
    def _compiled(self) -> Any:
        import numba

        # Numba names its files after the function, and misses a change to a kernel that this one
        # calls or to the types that it takes. An upgrade leaves those files behind.
        self._function.__qualname__ = f"{self._function.__name__}_{_edition():x}"
        return numba.njit(cache=True, nogil=True, error_model="numpy")(self._function)


@cache
def _edition() -> int:
    sources = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    return zlib.crc32(b"".join(source for source in sources if b"@kernel" in source))
