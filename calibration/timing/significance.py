"""Which offsets are certain enough to apply. Cameras are taken to be in step until the points show otherwise."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit

from calibration.camera_model import CameraModel
from calibration.common import Array
from calibration.timing.gain import CHANCE_GAIN, reprojection_gain

# These are standard errors. Those of a short trial have long tails, and each camera is another chance to be unlucky.
_OUT_OF_STEP_SIGMAS = 4.0  # for the first camera that is found to be out of step,
_WHOLE_FRAME_SIGMAS = 3.0  # and for each further one
_CONFIRMED_SIGMAS = 1.5  # for an offset that the reprojection error confirms
_FRACTION_SIGMAS = 5.0  # Cameras that share a trigger are whole frames apart, so a fraction needs more evidence.
_MIN_FRACTION_FRAMES = 0.3

_MIN_GAIN_PER_FRAME = 0.25  # An offset that gains less for its size is the regression following a detector's drift.

_OUT_OF_STEP_CHANCE = 0.1  # before looking, of a camera in a rig that seems to be in step
_LOOSE_RIG_CHANCE = 0.5  # and in one that has needed a correction
_USUAL_OFFSET_FRAMES = 2.0  # of a camera that is out of step, and yet was not found to be


def significant_offsets(
    cameras: Sequence[CameraModel], pixels: Array, frames: Array, *, offsets: Array, sigma: Array
) -> Array:
    """Return the part (camera,) of each offset that should be applied: all of it, its whole frames, or none.

    Args:
        cameras: The calibrated cameras.
        pixels: (camera, frame, point, 2), without any offset.
        frames: The first camera's frames in which to compare reprojection errors.
        offsets: (camera,), in frames.
        sigma: (camera,): their standard errors, in frames.
    """
    whole = offsets.round().astype(int)
    has_fraction = np.abs(offsets - whole) > np.maximum(_FRACTION_SIGMAS * sigma, _MIN_FRACTION_FRAMES)
    sigmas = np.abs(offsets) / np.maximum(sigma, 1e-9)
    is_nearer_to_whole = np.abs(offsets) - sigma > 0.5  # than to no offset
    candidates = np.where(is_nearer_to_whole & (sigmas > _CONFIRMED_SIGMAS), whole, 0)
    return np.where(has_fraction, offsets.round(2), _significant_shifts(cameras, pixels, frames, candidates, sigmas))


def remaining_errors(*, offsets: Array, sigma: Array, corrections: Array) -> Array:
    """Return the RMS error (camera,) that each clock keeps after its correction. All are in frames.

    A camera is either exactly in step or some frames out. Its estimate in `offsets`, with the standard error `sigma`,
    gives the odds. A correction by a fraction is never exact. The first camera's clock is the trial's, and so exact.
    """
    left_over = offsets - corrections
    chance = _LOOSE_RIG_CHANCE if corrections.any() else _OUT_OF_STEP_CHANCE
    variance = np.maximum(sigma, 1e-6) ** 2
    shrinkage = _USUAL_OFFSET_FRAMES**2 / (_USUAL_OFFSET_FRAMES**2 + variance)
    log_odds = logit(chance) + np.log(variance * shrinkage / _USUAL_OFFSET_FRAMES**2) / 2
    log_odds += shrinkage * left_over**2 / variance / 2
    mean_squares = expit(log_odds) * ((shrinkage * left_over) ** 2 + shrinkage * variance)
    is_fraction = corrections != corrections.round()
    mean_squares = np.where(is_fraction, variance + left_over**2, mean_squares)
    mean_squares[0] = 0
    return np.sqrt(mean_squares)


def _significant_shifts(
    cameras: Sequence[CameraModel], pixels: Array, frames: Array, shifts: Array, sigmas: Array
) -> Array:
    """The `shifts` (camera,), with 0 for each that may be chance. `sigmas` are their sizes in standard errors."""
    in_step = np.zeros_like(shifts)
    if not shifts.any():
        return in_step
    gain = reprojection_gain(cameras, pixels, frames, shifts, in_step)
    is_refuted = gain < _MIN_GAIN_PER_FRAME * (np.abs(shifts).max() - 1)
    is_far_out = sigmas[shifts != 0].max() > _OUT_OF_STEP_SIGMAS
    if not (gain > CHANCE_GAIN or (is_far_out and not is_refuted)):
        return in_step

    significant = shifts.copy()
    for index in np.flatnonzero((shifts != 0) & (sigmas <= _WHOLE_FRAME_SIGMAS)):
        without_this = np.where(np.arange(len(shifts)) == index, 0, shifts)
        if not reprojection_gain(cameras, pixels, frames, shifts, without_this) > CHANCE_GAIN:
            significant[index] = 0
    return significant
