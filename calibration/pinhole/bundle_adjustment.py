"""The joint adjustment of all the cameras to a control frame and a wand."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import scipy.sparse

from calibration.camera import Camera
from calibration.common import Array
from calibration.geometry import unit
from calibration.pinhole.parameters import CameraParameters
from calibration.pinhole.refinement import MIN_NOISE_PX
from calibration.pinhole.uncertainty import DRAWS
from calibration.pinhole.wand import Wand, wand_lengths
from calibration.triangulation import reprojection_residuals, triangulate

_LENGTH_SIGMA = 0.001  # of the wand's length
_CAUCHY_SCALE = 3.0  # times the noise
_MAX_ROUNDS = 5
_SETTLED_NOISE_CHANGE = 0.2  # of the noise
_COST_TOLERANCE = 1e-4
_FIRST_TRUST_RADIUS = 1e3  # in whitened unknowns, so that the first step may be a whole Gauss-Newton step


def adjust_bundle(
    cameras: Sequence[Camera], points: Array, clicks: Array, wand: Wand, fixed_lenses: Sequence[bool]
) -> list[Camera]:
    """Adjust the cameras and the wand's places together, under a Cauchy loss.

    The noise of the clicks and that of the wand are estimated from their errors, in turn with the adjustment.

    Args:
        cameras: Where to start.
        points: The control points (point, 3), in metres. They stay where they are.
        clicks: Their pixels (camera, point, 2). NaN is not clicked.
        wand: A wand that `cleaned_wand` gave.
        fixed_lenses: For each camera, whether to adjust only its pose.

    Returns:
        The adjusted cameras.
    """
    from scipy.optimize import least_squares  # It is slow to import, and most commands do not calibrate.

    bundle = _Bundle(cameras, points, clicks, wand, fixed_lenses)
    sparsity = bundle.sparsity()
    unknowns = np.zeros(sparsity.shape[1])
    noise_px = bundle.noise_px(unknowns)
    for _ in range(_MAX_ROUNDS):
        solution = least_squares(
            bundle.residuals,
            unknowns,
            jac_sparsity=sparsity,
            x_scale=_FIRST_TRUST_RADIUS,
            ftol=_COST_TOLERANCE,
            args=(noise_px,),
        )
        unknowns = solution.x
        assumed_px = noise_px
        noise_px = bundle.noise_px(unknowns)
        if np.abs(noise_px / assumed_px - 1).max() < _SETTLED_NOISE_CHANGE:
            break
    return bundle.cameras(unknowns)


def draw_bundle(
    cameras: Sequence[Camera], points: Array, clicks: Array, wand: Wand, fixed_lenses: Sequence[bool]
) -> list[tuple[Camera, ...]]:
    """For each of the `cameras` that `adjust_bundle` gave, `DRAWS` others, as `draw_cameras` does without a wand.

    The cameras' errors depend on one another, so those of one draw belong together.
    """
    from scipy.optimize import least_squares
    from scipy.sparse.linalg import spsolve

    bundle = _Bundle(cameras, points, clicks, wand, fixed_lenses)
    sparsity = bundle.sparsity()
    start = np.zeros(sparsity.shape[1])
    arguments = (bundle.noise_px(start),)
    jacobian = least_squares(bundle.residuals, start, jac_sparsity=sparsity, max_nfev=1, args=arguments).jac
    noise = np.random.default_rng(0).normal(size=(jacobian.shape[0], DRAWS))
    steps = spsolve(jacobian.T @ jacobian, jacobian.T @ noise)
    return list(zip(*(bundle.cameras(step) for step in steps.T), strict=True))


class _Bundle:
    """The least-squares problem. Its unknowns are each camera's step from its start, and then the wand's in each frame.

    A camera's parameters are strongly correlated, and so are a wand's two ends. So their steps are whitened:
    along any unknown, a step of 1 changes the residuals by about 1. The sparse solver is slow without that.
    """

    def __init__(
        self, cameras: Sequence[Camera], points: Array, clicks: Array, wand: Wand, fixed_lenses: Sequence[bool]
    ) -> None:
        self._control_points = points
        self._length = wand.length
        self._start_ends = triangulate(cameras, wand.pixels).points
        self._end_count = 2 * len(self._start_ends)
        # From here on, the points are the wand's ends in every frame, followed by the control points.
        self._pixels = np.concatenate([wand.pixels.reshape(len(cameras), -1, 2), clicks], axis=1)
        self._seen = np.isfinite(self._pixels[..., 0])
        self._parameters = [
            CameraParameters(camera, points.mean(axis=0), fixed_lens=fixed)
            for camera, fixed in zip(cameras, fixed_lenses, strict=True)
        ]
        self._camera_bounds = np.cumsum([0, *(len(parameters.start) for parameters in self._parameters)])
        self._camera_whitening = [self._whiten_camera(index) for index in range(len(cameras))]
        self._wand_whitening = self._whiten_wand(cameras)

    def cameras(self, unknowns: Array) -> list[Camera]:
        """The cameras after the steps in `unknowns`."""
        return [parameters.camera(values) for parameters, values in self._camera_values(unknowns)]

    def residuals(self, unknowns: Array, noise_px: Array) -> Array:
        """Those of the pixels that were seen, then of the wand's length in each frame, then of the lenses' priors."""
        reprojection = (self._reprojection_residuals(unknowns) / noise_px[:, None])[self._seen]
        length = (wand_lengths(self._ends(unknowns)) / self._length - 1) / _LENGTH_SIGMA
        priors = [parameters.prior_residuals(values) for parameters, values in self._camera_values(unknowns)]
        return np.concatenate([_under_cauchy_loss(reprojection).ravel(), length, *priors])

    def sparsity(self) -> scipy.sparse.csr_array:
        """Which unknowns (column) each of the `residuals` (row) depends on."""
        point_count = self._seen.shape[1]
        own_unknowns = [scipy.sparse.coo_array(np.ones((1, size))) for size in np.diff(self._camera_bounds)]
        by_camera = scipy.sparse.block_diag(own_unknowns, "csr")
        by_frame = scipy.sparse.kron(scipy.sparse.eye_array(len(self._start_ends)), np.ones((1, 6)), "csr")
        by_point = by_frame[np.arange(self._end_count) // 2]
        by_point.resize(point_count, by_point.shape[1])  # The control points have no unknowns.

        pixel_camera, pixel_point = (index.repeat(2) for index in np.nonzero(self._seen))
        prior_counts = [len(parameters.prior_residuals(parameters.start)) for parameters in self._parameters]
        prior_camera = np.arange(len(self._parameters)).repeat(prior_counts)
        blocks = [
            [by_camera[pixel_camera], by_point[pixel_point]],
            [None, by_frame],
            [by_camera[prior_camera], None],
        ]
        return scipy.sparse.block_array(blocks, format="csr")

    def noise_px(self, unknowns: Array) -> Array:
        """The noise (point,) of each point's pixels: one figure for the wand, and another for the clicks."""
        errors_px = np.linalg.norm(self._reprojection_residuals(unknowns), axis=-1)
        noise_px = np.empty(errors_px.shape[1])
        for kind in (slice(self._end_count), slice(self._end_count, None)):
            noise_px[kind] = max(float(np.nanmedian(errors_px[:, kind])), MIN_NOISE_PX)
        return noise_px

    def _camera_values(self, unknowns: Array) -> list[tuple[CameraParameters, Array]]:
        """Each camera's parameters, with their values."""
        steps = [unknowns[first:last] for first, last in pairwise(self._camera_bounds)]
        return [
            (parameters, parameters.start + whitening @ step)
            for parameters, whitening, step in zip(self._parameters, self._camera_whitening, steps, strict=True)
        ]

    def _ends(self, unknowns: Array) -> Array:
        """The wand's ends (frame, end, 3)."""
        steps = unknowns[self._camera_bounds[-1] :].reshape(-1, 6)
        return self._start_ends + np.einsum("fab,fb->fa", self._wand_whitening, steps).reshape(-1, 2, 3)

    def _with_control_points(self, ends: Array) -> Array:
        """All the points (point, 3), in the order of the pixels."""
        return np.vstack([ends.reshape(-1, 3), self._control_points])

    def _reprojection_residuals(self, unknowns: Array) -> Array:
        points = self._with_control_points(self._ends(unknowns))
        return reprojection_residuals(self.cameras(unknowns), points, self._pixels)

    def _whiten_camera(self, index: int) -> Array:
        """The matrix that turns one camera's unknowns into a step of its parameters."""
        parameters = self._parameters[index]
        points = self._with_control_points(self._start_ends)[self._seen[index]]
        pixel_rows = parameters.pixel_jacobian(parameters.start, points).reshape(-1, len(parameters.start))
        return _whitening(np.vstack([pixel_rows, parameters.prior_jacobian(parameters.start)]))

    def _whiten_wand(self, cameras: Sequence[Camera]) -> Array:
        """(frame, 6, 6): the matrices that turn each frame's unknowns into a step of its two ends."""
        frame_count = len(self._start_ends)
        seen = self._seen[:, : self._end_count].reshape(-1, frame_count, 2, 1, 1)
        jacobians = np.where(seen, [camera.project_jacobian(self._start_ends) for camera in cameras], 0)
        # The pixels of each end depend only on that end's three coordinates.
        pixel_rows = np.einsum("cfepa,eg->fcepga", jacobians, np.eye(2)).reshape(frame_count, -1, 6)
        along = unit(self._start_ends[:, 0] - self._start_ends[:, 1])
        length_row = np.hstack([along, -along]) / (_LENGTH_SIGMA * self._length)
        return _whitening(np.concatenate([pixel_rows, length_row[:, None]], axis=1))


def _whitening(jacobian: Array) -> Array:
    """The matrix W for which `jacobian` (..., row, unknown) times W has orthonormal columns."""
    normal = jacobian.mT @ jacobian
    # The ridge serves for a camera that has lost its clicks to cross-validation and never saw the wand.
    ridge = (1e-12 * normal + 1e-9) * np.eye(normal.shape[-1])
    return np.linalg.inv(np.linalg.cholesky(normal + ridge)).mT


def _under_cauchy_loss(residuals: Array) -> Array:
    """`residuals` (observation, 2), shortened so that the square of each one's length is its Cauchy loss."""
    squared = (residuals[:, 0] ** 2 + residuals[:, 1] ** 2) / _CAUCHY_SCALE**2 + 1e-12
    return residuals * np.sqrt(np.log1p(squared) / squared)[:, None]
