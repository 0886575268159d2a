"""Offsets in time with their standard errors: whole frames by a search, and then the fraction by regression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from calibration.timing.ambiguity import ambiguous_cameras, unlinked_cameras
from calibration.timing.epipolar import EpipolarErrors
from calibration.timing.regression import PRIOR_SIGMA_FRAMES, Lags, regress_lags
from calibration.timing.shifting import has_points, interpolated, shifted
from calibration.timing.significance import remaining_errors, significant_offsets
from calibration.timing.whole_frames import search_whole_frames

MAX_SHIFT = 300
"""How many frames either way are searched."""

_MAX_SHIFT_SHARE = 0.6  # of the trial's length
_MIN_CONSECUTIVE_PAIRS = 8  # of frames with points, in some camera
_REGRESSION_FRAMES = 300

# The response is the share of a known shift that the regression finds.
_PROBE_FRAMES = (1, 4)
_CLEAR_RESPONSE = 0.5
_MIN_STEP_RESPONSE = 0.2
_MIN_ERROR_RESPONSE = 0.01

_SAME_VALLEY_FRAMES = 2
_MAX_REJECTED_SIGMAS = 2.0  # A large offset that is not applied lies at most so many standard errors from zero.

_MAX_STEPS = 12
_MAX_STEP_FRAMES = 3.0
_SETTLED_STEP_FRAMES = 0.3
_SETTLED_STEP_SIGMAS = 0.3  # Smaller steps only follow the noise.


@dataclass(frozen=True, kw_only=True)
class Offsets:
    """The moment of the first camera's frame f is frame f + `frames` of each camera."""

    frames: Array  # (camera,)
    sigma: Array  # (camera,): their standard errors, in frames
    corrections: Array  # (camera,): the part of `frames` that is certain enough to apply, and otherwise 0

    @property
    def remaining_errors(self) -> Array:
        """The RMS error (camera,) in frames that each clock keeps once its correction is applied."""
        return remaining_errors(offsets=self.frames, sigma=self.sigma, corrections=self.corrections)


def find_offsets(cameras: Sequence[CameraModel], pixels: Array, *, reach: int = MAX_SHIFT) -> Offsets:
    """Find how far each camera is out of step with the first, from points that move.

    Args:
        cameras: At least two calibrated cameras, of any model.
        pixels: (camera, frame, point, 2), each camera in its own consecutive frames. NaN is missing.
        reach: How many frames either way to search.

    Returns:
        The offsets in frames, with standard errors and the corrections to apply. An offset that the motion does not
        show, or that a very different one explains as well, has a standard error of at least 10 frames.
    """
    present = has_points(pixels)
    consecutive_pairs = (present[:, 1:] & present[:, :-1]).sum(axis=1)
    if consecutive_pairs.max(initial=0) < _MIN_CONSECUTIVE_PAIRS:
        zeros = np.zeros(len(cameras))
        return Offsets(frames=zeros, sigma=np.full(len(cameras), PRIOR_SIGMA_FRAMES), corrections=zeros)

    reach = min(reach, int(_MAX_SHIFT_SHARE * pixels.shape[1]))
    epipolar = EpipolarErrors(cameras, pixels)
    searched = search_whole_frames(cameras, pixels, epipolar, reach)
    ambiguous = ambiguous_cameras(cameras, pixels, epipolar, searched, reach)

    # Of several shifts that fit alike, the one that is nearest to no shift is the likeliest.
    start = np.where(ambiguous, 0, searched)
    frames = _best_seen_frames(pixels, start)
    offsets, sigma = _refine(cameras, pixels, frames, start.astype(float))
    shifts = offsets.round().astype(int)
    if np.abs(shifts - searched).max() > _SAME_VALLEY_FRAMES:
        ambiguous = ambiguous_cameras(cameras, pixels, epipolar, shifts, reach)

    is_unknown = ambiguous | unlinked_cameras(shifted(pixels, shifts, frames)) | (sigma >= PRIOR_SIGMA_FRAMES)
    offsets = np.where(is_unknown & (start != searched), searched, offsets)
    sigma = np.where(is_unknown, np.maximum(np.abs(offsets), PRIOR_SIGMA_FRAMES), sigma)
    corrections = significant_offsets(cameras, pixels, frames, offsets=offsets, sigma=sigma)
    is_rejected = (corrections == 0) & (np.abs(offsets) > _SAME_VALLEY_FRAMES)
    sigma = np.where(is_rejected, np.maximum(sigma, np.abs(offsets) / _MAX_REJECTED_SIGMAS), sigma)
    return Offsets(frames=offsets, sigma=sigma, corrections=corrections)


def _best_seen_frames(pixels: Array, shifts: Array) -> Array:
    """The run of frames, as long as the regression needs, in which the cameras have the most points."""
    frame_count = pixels.shape[1]
    point_counts = np.isfinite(shifted(pixels, shifts, np.arange(frame_count))[..., 0]).sum(axis=(0, 2))
    length = min(_REGRESSION_FRAMES, frame_count)
    start = np.convolve(point_counts, np.ones(length), "valid").argmax()
    return np.arange(start, start + length)


def _refine(cameras: Sequence[CameraModel], pixels: Array, frames: Array, offsets: Array) -> tuple[Array, Array]:
    """Add the regression's lags to `offsets` (camera,), until they are small. Also returns standard errors."""
    lags = regress_lags(cameras, interpolated(pixels, offsets, frames))
    response = _response(cameras, pixels, frames, offsets, lags)
    for _ in range(_MAX_STEPS):
        step = (lags.frames / max(response, _MIN_STEP_RESPONSE)).clip(-_MAX_STEP_FRAMES, _MAX_STEP_FRAMES)
        offsets = offsets + step
        sigma = lags.standard_error / max(response, _MIN_ERROR_RESPONSE)
        if (np.abs(step) < np.maximum(_SETTLED_STEP_FRAMES, _SETTLED_STEP_SIGMAS * sigma)).all():
            break
        lags = regress_lags(cameras, interpolated(pixels, offsets, frames))
    return offsets, sigma


def _response(cameras: Sequence[CameraModel], pixels: Array, frames: Array, offsets: Array, lags: Lags) -> float:
    """The share of a lag that the regression finds, given that it finds `lags` at `offsets`.

    Noise in the velocities shrinks a regression. Moving every second camera by a known amount shows by how much.
    """
    probed = np.arange(len(cameras)) % 2 == 1
    for probe_frames in _PROBE_FRAMES:
        moved = np.where(probed, offsets + probe_frames, offsets)
        change = lags.frames - regress_lags(cameras, interpolated(pixels, moved, frames)).frames
        response = float(np.clip(change[probed].mean() / probe_frames, 0, 1))
        if response > _CLEAR_RESPONSE:
            break
    return response
