"""Arithmetic on frame numbers."""

import numpy as np
from scipy.ndimage import label

from calibration.common import Array


def nearest_known(known_frames: Array, frames: Array) -> Array:
    """For each of `frames`, the index of the nearest of `known_frames`, which are sorted. A tie takes the earlier."""
    midpoints = (known_frames[1:] + known_frames[:-1]) / 2
    return np.searchsorted(midpoints, frames)


def bridge_gaps(seen: Array, longest: int) -> Array:
    """`seen` (frame,), with every gap of up to `longest` frames filled. A gap at either end stays."""
    gap_numbers = label(~seen)[0]
    is_short = np.bincount(gap_numbers) <= longest
    is_short[gap_numbers[[0, -1]]] = False
    return seen | is_short[gap_numbers]


def window_frames(seconds: float, fps: float) -> int:
    """An odd number of frames that last about `seconds`."""
    return 2 * round(seconds * fps / 2) + 1
