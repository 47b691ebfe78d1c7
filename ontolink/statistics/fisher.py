"""Fisher's exact test, in logarithms, as a strong link's p is too small for a float."""

import math

from ontolink.compute.compiled import Array, kernel

_NEGLIGIBLE = -40


@kernel
def log_fisher(both: int, subject: int, object: int, total: int, ln: Array) -> float:
    """ln of the two-sided p: the chance of all tables that are no likelier than this one."""

    def log_weight(x: int) -> float:
        return -float(ln[x] + ln[subject - x] + ln[object - x] + ln[total - subject - object + x])

    observed, mode = log_weight(both), (subject + 1) * (object + 1) // (total + 2)
    ceiling = observed + 1e-7
    if log_weight(mode) <= ceiling:
        return 0.0
    ratio = 0.0
    for step, last in (1, min(subject, object)), (-1, max(0, subject + object - total)):
        # Weights fall away from the mode, so bisection finds where each tail starts.
        likelier, x = mode, last + step
        while abs(x - likelier) > 1:
            middle = (x + likelier) // 2
            likelier, x = (middle, x) if log_weight(middle) > ceiling else (likelier, middle)
        while x != last + step and log_weight(x) - observed > _NEGLIGIBLE:
            ratio += math.exp(log_weight(x) - observed)
            x += step
    margins = ln[subject] + ln[total - subject] + ln[object] + ln[total - object] - ln[total]
    return min(0.0, float(observed + margins + math.log(ratio)))
