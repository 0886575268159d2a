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


def filled_from_neighbours(values: Array, present: Array, reach: int) -> Array:
    """`values` (frame, camera, ...), where each entry that is not `present` (frame, camera) is the nearest that is.

    One that has none within `reach` frames stays as it is.
    """
    filled = values.copy()
    frames = np.arange(len(values))
    for camera in np.flatnonzero(present.any(axis=0)):
        known = frames[present[:, camera]]
        nearest = known[nearest_known(known, frames)]
        filled[:, camera] = values[np.where(np.abs(nearest - frames) <= reach, nearest, frames), camera]
    return filled
