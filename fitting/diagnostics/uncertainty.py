"""The expected error of a fit, from the curvature of its undamped cost."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch

from calibration.common import Array
from fitting.body.motion import Skeleton
from fitting.body.names import REPORTED, both
from fitting.body.rig import ROOT, Posed
from fitting.body.skeleton import JOINT
from fitting.options import DoubtOptions
from fitting.solver.unknowns import SHAPE
from fitting.stages.solution import Solution

DRAWS = 48
_SHRINK = 0.02  # Draws are taken this close to the fit, where every quantity is linear in them.


@dataclass(frozen=True, kw_only=True)
class Draws:
    """Skeletons scattered about the fitted one, from which the uncertainty of any angle can be had.

    The RMS difference of a quantity from its fitted value, divided by `scale`, is its standard deviation: given the
    images for `posterior`, and before seeing any for `prior`. Each is made when it is asked for.
    """

    posed: Posed
    origin: Array  # (3,): of the fit's own world, in the cameras'
    pose_errors: Array  # (frame, pose, draw)
    shape_errors: Array  # (direction, draw)
    model_error: float  # as in `FitOptions`

    @property
    def scale(self) -> float:
        """The size of the draws, in standard deviations."""
        return _SHRINK / self.model_error

    def posterior(self) -> Iterator[tuple[Skeleton, Array]]:
        """`DRAWS` skeletons, each with the errors (frame, REPORTED, 3) of the reported points at their full size."""
        reported = self.posed.rig.reported
        fitted = self.posed.points(reported)
        for index in range(DRAWS):
            drawn = self._moved(self.pose_errors[..., index], self.shape_errors[:, index])
            errors = (drawn.points(reported) - fitted).cpu().numpy() / self.scale
            yield Skeleton.of(drawn.bones, self.origin), errors

    def prior(self) -> Iterator[Skeleton]:
        """Half as many skeletons, whose angles differ from the fitted ones as one trial's do from another's."""
        spread = self.posed.rig.articulation.between
        for angle_errors in np.random.default_rng(0).normal(size=(DRAWS // 2, 1, len(spread))) * spread:
            pose_errors = np.pad(angle_errors, ((0, 0), (ROOT, 0)))
            yield Skeleton.of(self._moved(pose_errors, np.zeros(0)).bones, self.origin)

    def template_errors(self, by_vertex: Array) -> Array:
        """The errors (..., draw), at their full size, of quantities that depend on the body's vertices at rest.

        `by_vertex` (..., vertex, 3) are those quantities' derivatives.
        """
        by_shape = np.tensordot(by_vertex, self.posed.rig.space.vertices.basis, 2)
        return self.model_error * by_shape @ self.shape_errors

    @torch.inference_mode()
    def _moved(self, pose: Array, shape: Array) -> Posed:
        rig = self.posed.rig
        state = self.posed.state
        shared = np.pad(shape, (0, len(state.shared) - len(shape)))
        return Posed(rig, state.stepped(_SHRINK * rig.tensor(pose), _SHRINK * rig.tensor(shared)))


def reported_sigma(solution: Solution) -> Array:
    """The RMS 3D error (frame, REPORTED) in metres, with that of the shared shape and of the detector's biases."""
    by_pose, by_shape = solution.posed.jacobians(solution.posed.rig.reported)
    per_axis = solution.posterior.covariance().variances(by_pose.flatten(1, 2), by_shape.flatten(1, 2))
    unfitted_bias = solution.problem.unfitted_bias
    if unfitted_bias is not None:
        per_axis = per_axis + unfitted_bias.limb_offset_m**2
    variance = per_axis.unflatten(1, (-1, 3)).sum(-1).cpu().numpy()
    options = solution.problem.options
    return np.hypot(options.model_error * np.sqrt(variance), _finger_errors_m(solution.posed, options.doubt))


def _finger_errors_m(posed: Posed, options: DoubtOptions) -> Array:
    """The errors (frame, REPORTED) that the model's plain hands cause. They are 0 but for the finger tips."""
    left, right = (posed.bones.positions[:, JOINT[name]] for name in both("wrist"))
    are_stacked = (left - right).norm(dim=1).cpu().numpy() < options.stacked_distance_m
    error_m = np.where(are_stacked, options.stacked_finger_error_m, options.finger_error_m)
    return error_m[:, None] * np.isin(REPORTED, both("finger_tip"))


def draw_errors(solution: Solution, doubted_sigma: Array, root_errors: Array) -> tuple[Array, Array]:
    """Random errors of the poses (frame, pose, draw) and of the shape (direction, draw).

    Fits that know the same of the shape draw the same errors of it, so their draws can be joined.
    `doubted_sigma` (frame, pose) is added. A part that is misplaced stays so, and has one error in all frames.
    So are the `root_errors` (frame, ROOT, draw) that the rig causes.
    """
    pose, shared = solution.posterior.draw(DRAWS, np.random.default_rng(0))
    further = doubted_sigma[..., None] * np.random.default_rng(1).normal(size=pose.shape[1:])
    further[:, :ROOT] += root_errors
    shape = shared[solution.problem.unknowns.span(SHAPE)]
    return (pose.cpu().numpy() + further).astype(np.float32), shape.cpu().numpy()
