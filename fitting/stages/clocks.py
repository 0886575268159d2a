"""Cameras that are slightly out of step. A lag shows as residuals along the body's own motion.

A regression on that motion tests for one. Only if it is significant do the clocks become unknowns of the fit.
"""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from calibration.common import Array
from fitting.body.rig import Posed
from fitting.evidence.matching import Matches
from fitting.options import ClockOptions
from fitting.priors.blocks import CLOCKS, IMAGE_SHIFTS
from fitting.problem import Problem
from fitting.stages.adjustments import repair_swaps
from fitting.stages.estimate import Estimate

_SAMPLE_FRAMES = 16
_MIN_FRAMES = 8
_ROBUST_SCALE_MM = 15.0
_SPEED_FLOOR_MM = 1.0  # per frame. It shrinks the lags of a subject who hardly moves, for whom timing does not matter.
_VISIBLE_SHARE = 0.7  # of a camera's lag, which is left in its residuals once the body has absorbed the rest
_ALL_BUT_THE_FIRST = slice(1, None)


@dataclass(frozen=True, kw_only=True)
class Lags:
    """By how many frames each camera's outlines are later than the body. Both arrays are (camera,)."""

    frames: Array
    standard_error: Array

    def is_significant(self, options: ClockOptions) -> bool:
        """Whether any camera's lag is large enough to matter, and too large to be chance."""
        threshold = np.maximum(options.min_lag_frames, options.min_standard_errors * self.standard_error)
        return bool((np.abs(self.frames) > threshold).any())

    @property
    def offset_sigma(self) -> Array:
        """The standard error (camera,) of each camera's whole offset from the first, in frames."""
        sigma = np.hypot(self.standard_error, self.standard_error[0]) / _VISIBLE_SHARE
        sigma[0] = 0
        return sigma


def outline_lags(problem: Problem, posed: Posed) -> Lags | None:
    """Regress each camera's outlines on the motion of the body `posed`. Returns None if there are too few."""
    silhouettes = problem.evidence.silhouettes
    if silhouettes is None or len(silhouettes.frames) < _MIN_FRAMES:
        return None
    matched = problem.match_silhouettes(posed, silhouettes.sample(_SAMPLE_FRAMES))
    moments = torch.cat([_moments(problem, matches) for matches in matched]).double().cpu().numpy()

    # A slight error of calibration shifts every outline alike, and must not pass for one of timing. So a shift is
    # first regressed out of both the speed and the distance.
    total = moments.sum(axis=0)
    shifts = np.linalg.solve(total[:, 2:, 2:] + 1e-9 * np.eye(2), total[:, 2:, :2])
    without_shift = np.concatenate([np.broadcast_to(np.eye(2), shifts.shape), -shifts], axis=1)
    moments = without_shift.mT @ moments @ without_shift
    frames, standard_error = clustered_slope(products=moments[..., 0, 1], squares=moments[..., 0, 0])
    return Lags(frames=frames, standard_error=standard_error)


def free_clocks(estimate: Estimate, lags: Lags) -> Estimate:
    """Make the clocks unknowns, starting from `lags`. The first camera's is the trial's, and stays.

    Each camera's image may then shift too, for the same reason as in the regression.
    """
    problem = estimate.problem
    unknowns = problem.unknowns.changed(CLOCKS, free=_ALL_BUT_THE_FIRST).changed(IMAGE_SHIFTS, free=slice(None))
    offsets = estimate.posed.rig.tensor((lags.frames - lags.frames[0]) / problem.observations.fps)
    posed = unknowns.with_values(estimate.posed, {CLOCKS: offsets})
    return repair_swaps(replace(estimate, problem=replace(problem, unknowns=unknowns), posed=posed))


def clock_sigma_s(problem: Problem, lags: Lags | None) -> Array:
    """The RMS error (camera,) of the clocks that the posterior lacks: the less of the keypoints' and the outlines'."""
    observations = problem.observations
    if problem.unknowns.is_free(CLOCKS):
        return np.zeros(len(observations.cameras))
    sigma_s = np.array([observations.clock_sigma_s.get(camera.name, np.nan) for camera in observations.cameras])
    if lags is not None:
        offsets = (lags.frames - lags.frames[0]) / _VISIBLE_SHARE
        sigma_s = np.fmin(sigma_s, np.hypot(offsets, lags.offset_sigma) / observations.fps)
    return np.nan_to_num(sigma_s)


def clustered_slope(*, products: Array, squares: Array) -> tuple[Array, Array]:
    """The slope of y on x through the origin, and its standard error.

    `products` and `squares` are the sums of x y and of x x in groups, along the first axis, that err independently.
    """
    total = squares.sum(axis=0) + 1e-12
    slope = products.sum(axis=0) / total
    scatter = np.sqrt(((products - slope * squares) ** 2).sum(axis=0))
    few_groups_floor = 1 / len(products) ** 2
    return slope, scatter / total + few_groups_floor


def _moments(problem: Problem, matches: Matches) -> Tensor:
    """Per (frame, camera), the 4x4 weighted products of: speed across the outline, distance to it, and its normal."""
    mesh = matches.mesh
    view = matches.body.view
    camera_count = len(problem.cameras)
    middles = mesh.edge_middles(view, matches.edges)
    across_by_position = problem.cameras.jacobian_along(middles, matches.body.normal.T, view % camera_count)
    speed_mm = (across_by_position * mesh.edge_velocities(view, matches.edges)).sum(1) * matches.mm_per_unit[view]

    pairs = matches.pairs()
    weight = pairs.length / (1 + pairs.gap.square().sum(0) / _ROBUST_SCALE_MM**2)
    columns = torch.stack([speed_mm[pairs.piece], -pairs.across, *matches.body.normal[:, pairs.piece]], 1)
    products = columns[:, :, None] * columns[:, None]
    products[:, 0, 0] += _SPEED_FLOOR_MM**2
    moments = products.new_zeros(len(mesh.frames) * camera_count, 4, 4)
    return moments.index_add_(0, view[pairs.piece], weight[:, None, None] * products).view(-1, camera_count, 4, 4)
