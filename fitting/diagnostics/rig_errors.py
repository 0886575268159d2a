"""The errors that the cameras' calibration and clocks cause, which the fit's own cost takes for exact.

Each draw moves every camera's image of each point a little. The body then moves much as a triangulated point would.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d, uniform_filter1d

from calibration.camera_model import CameraModel
from calibration.common import MM_PER_M, Array
from fitting.diagnostics.agreement import Agreement
from fitting.diagnostics.uncertainty import DRAWS
from fitting.evidence.cameras import NEAR_M
from fitting.frames import window_frames
from fitting.stages.solution import Solution

_RIDGE = 1e-3  # of a view's weight. Along a line that no view tells, a point moves with the whole body.
_FIELD_MARGIN = 0.5  # of the image's width. Further out, a lens's polynomial folds the world back into the image.
_WINDOW_S = 0.3  # The fit is smooth, so what a camera does for less than this does not move the body.
_MIN_WEIGHT = 0.02  # of a view, at the moment when it gains or loses a point
_CHANCE_SHIFT_M = 0.002  # A mask's own errors shift it by about this much.
_VISIBLE_SHARE = 0.65  # of the shifts, which is left once the body's shape and pose have absorbed the rest
_TURN_RIDGE_M2 = 0.1  # A body in streamline hardly shows a turn about its long axis.


@dataclass(frozen=True, kw_only=True)
class RigErrors:
    """Random errors of the reported points, and their parts that are common to the whole body."""

    points: Array  # (frame, REPORTED, 3), in metres: as fitted
    errors: Array  # (frame, REPORTED, 3, draw), in metres

    @property
    def sigma(self) -> Array:
        """The RMS 3D error (frame, REPORTED), in metres."""
        return np.sqrt(np.square(self.errors).sum(axis=2).mean(axis=-1))

    @property
    def scale_sigma(self) -> float:
        """The standard error of the body's size, as a share of it."""
        arms = self._from_middle
        stretches = np.einsum("fpa,fpad->d", arms, self.errors) / np.square(arms).sum()
        return float(np.sqrt(np.mean(stretches**2)))

    def root_errors(self, root: Array) -> Array:
        """The shift and the small turn (frame, 6, draw) of the whole body about its `root` (frame, 3)."""
        arms = self._from_middle
        inertia = (np.square(arms).sum(axis=(1, 2))[:, None, None] + _TURN_RIDGE_M2) * np.eye(3) - arms.mT @ arms
        turns = np.linalg.solve(inertia, np.cross(arms[..., None], self.errors, axis=2).sum(axis=1))
        shifts = self.errors.mean(axis=1) + np.cross(turns, (root - self.points.mean(axis=1))[..., None], axis=1)
        return np.concatenate([shifts, turns], axis=1)

    @property
    def _from_middle(self) -> Array:
        return self.points - self.points.mean(axis=1, keepdims=True)


def draw_rig_errors(solution: Solution, agreement: Agreement, clock_sigma_s: Array) -> RigErrors:
    """Draw the errors of the rig, alike for every stretch of a trial.

    They have three causes: the calibration's own uncertainty, a shift of each image as large as the outlines show to
    be left between the cameras, and clocks that are off by `clock_sigma_s` (camera,).
    """
    observations = solution.problem.observations
    points = solution.posed.points(solution.posed.rig.reported).cpu().numpy()
    velocities = np.gradient(points, 1 / observations.fps, axis=0) if len(points) > 1 else np.zeros_like(points)
    window = window_frames(_WINDOW_S, observations.fps)
    has_data = maximum_filter1d(np.isfinite(agreement.keypoint_mm) | np.isfinite(agreement.outline), window, axis=0)
    shift_sigma_m = _shift_sigma_m(agreement, window)[:, None, None, None]
    rng = np.random.default_rng(2)

    normal_matrices = np.tile(_RIDGE * np.eye(3), (*points.shape[:2], 1, 1))
    pulls = np.zeros((*points.shape, DRAWS))
    for index, camera in enumerate(observations.cameras):
        is_seen = (has_data[:, index, None] & _is_in_view(camera, points))[..., None, None]
        metres_per_px = camera.metres_per_pixel(camera.depth(points))[..., None, None]
        jacobian = np.where(is_seen, metres_per_px * camera.project_jacobian(points), 0)
        moves_m = shift_sigma_m * rng.normal(size=(2, DRAWS))
        moves_m = moves_m + jacobian @ velocities[..., None] * clock_sigma_s[index] * rng.normal(size=DRAWS)
        if drawn := observations.camera_draws.get(camera.name):
            moves_m += np.where(is_seen, metres_per_px * _scatter_px(drawn, points), 0)
        # A view fades in and out, since a jump in the error would pass for a speed.
        weight = (2 * uniform_filter1d(is_seen.astype(float), window, axis=0) - 1).clip(min=_MIN_WEIGHT)
        normal_matrices += weight * jacobian.mT @ jacobian
        pulls += weight * jacobian.mT @ moves_m
    whole_body = np.linalg.solve(normal_matrices.sum(axis=1), pulls.sum(axis=1))
    return RigErrors(points=points, errors=np.linalg.inv(normal_matrices) @ (pulls + _RIDGE * whole_body[:, None]))


def _is_in_view(camera: CameraModel, points: Array) -> Array:
    """Whether each of `points` (..., 3) lies in the camera's image."""
    is_near_field = camera.contains(camera.undistorted().project(points), margin=-_FIELD_MARGIN * camera.size[0])
    return is_near_field & camera.contains(camera.project(points)) & (camera.depth(points) > NEAR_M)


def _scatter_px(cameras: Sequence[CameraModel], points: Array) -> Array:
    """How far (..., 2, draw) each of `cameras` puts `points` (..., 3) from where they do on average."""
    pixels = np.stack([camera.project(points) for camera in cameras], axis=-1)
    return (pixels - pixels.mean(axis=-1, keepdims=True))[..., np.arange(DRAWS) % len(cameras)]


def _shift_sigma_m(agreement: Agreement, window: int) -> Array:
    """The usual shift (frame,) of a camera's image along each axis, from what is left of it in the outlines.

    The body's own place takes up three of the cameras' coordinates, and that part is its error.
    """
    shifts_m = agreement.lasting(agreement.shift_mm, window) / MM_PER_M
    spare_coordinates = (2 * agreement.has_outline(window).sum(axis=1) - 3).clip(min=1)
    variance = np.square(shifts_m).sum(axis=(1, 2)) / spare_coordinates
    return np.sqrt((variance - _CHANCE_SHIFT_M**2).clip(min=0)) / _VISIBLE_SHARE
