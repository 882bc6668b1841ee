"""The arrays that `chain` prepares and `fast_sampler` reads."""

from typing import NamedTuple

import numpy as np

LANES = 4  # The fast sampler reads this many topics at once, so its tables are padded to a multiple of it.

# A run is a stretch of the sorted expressions with the same modifier, head and prior.
RUN = np.dtype(
    [
        ("start", "u4"),
        ("stop", "u4"),
        ("modifier", "u4"),
        ("head", "u4"),
        ("kind", "u4"),  # Its row of the prior.
        ("pair", "u4"),  # Its row of `Counts.rivals`.
        ("group", "u4"),
        ("V", "i4"),  # The group's distinct heads.
        ("skipped", "u4"),  # Expression i takes the random number i - skipped.
        ("with_none", "f8"),  # With x of its rivals in topic k, 1 + strength * f(k) is with_none - x * for_each.
        ("for_each", "f8"),
    ],
    align=True,
)


class Counts(NamedTuple):
    """Each table has a column for each topic."""

    n_tk: np.ndarray  # by head
    n_k: np.ndarray  # by group
    n_mk: np.ndarray  # by modifier
    rivals: np.ndarray  # by (modifier, head) pair; row 0 serves all the pairs that have none
