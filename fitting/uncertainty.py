"""The expected error of a fit, from the curvature of its cost."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from calibration.camera import Array
from fitting.body.names import LANDMARKS, REPORTED
from fitting.body.rig import ROOT, Posed
from fitting.motion import Skeleton
from fitting.stages import Attempt

DRAWS = 48
MODEL_ERROR = 1.12  # The curvature takes the model for true. On bodies unlike it, errors are this much larger.
_SHRINK = 0.02  # Draws are taken this close to the fit, where every quantity is linear in them.


@dataclass(frozen=True)
class Draws:
    """Skeletons scattered about the fitted one, from which the uncertainty of any angle can be had.

    The RMS difference of a quantity from its fitted value, divided by `scale`, is its standard deviation: given the
    images for `posterior`, and before seeing any for `prior`.
    """

    posterior: list[Skeleton]
    prior: list[Skeleton]
    landmarks: Array  # (draw, frame, REPORTED, 3): the errors of the reported points in the posterior's draws
    scale: float = _SHRINK / MODEL_ERROR


def landmark_sigma(attempt: Attempt) -> Array:
    """The RMS 3D error (frame, landmark), with that of the shared shape and of the detector's biases."""
    pose, shared = attempt.posed.jacobians(attempt.rig.landmarks)
    variance = attempt.last.factor.covariance().of(pose.flatten(1, 2), shared.flatten(1, 2))
    return MODEL_ERROR * variance.unflatten(1, (-1, 3)).sum(-1).sqrt().cpu().numpy()


def draw_skeletons(attempt: Attempt, origin: Array) -> Draws:
    rig, state, rng = attempt.rig, attempt.posed.state, np.random.default_rng(0)

    rows, fitted = [LANDMARKS.index(name) for name in REPORTED], attempt.posed.points(rig.landmarks)

    def moved(pose: Tensor, shared: Tensor) -> Posed:
        return Posed(rig, state.stepped(_SHRINK * pose, _SHRINK * shared))

    poses, shared = attempt.last.factor.draw(DRAWS, rng)
    habits = np.pad(rng.normal(size=(DRAWS // 2, rig.pose_size - ROOT)) * rig.articulation.between, ((0, 0), (ROOT, 0)))
    posterior, errors = [], []
    for index in range(DRAWS):
        posed = moved(poses[..., index], shared[:, index])
        posterior.append(Skeleton.of(posed.bones, origin))
        errors.append((posed.points(rig.landmarks) - fitted)[:, rows].cpu().numpy() * MODEL_ERROR / _SHRINK)
    prior = [Skeleton.of(moved(habit[None], 0 * state.shared).bones, origin) for habit in rig.tensor(habits)]
    return Draws(posterior, prior, np.stack(errors))
