"""The one way that a request is tried again."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def retried(
    request: Callable[[], Result], passing: type[Exception], attempts: int, first_pause: float
) -> Result:
    """Repeat while it raises `passing`, with twice the pause each time. The last error stands."""
    import tenacity  # A command that makes no request should not wait for it.

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(passing),
        stop=tenacity.stop_after_attempt(attempts),
        wait=tenacity.wait_exponential(first_pause),
        reraise=True,
    )(request)
