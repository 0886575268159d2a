"""The expected error of a fit, from the curvature of its cost."""

from calibration.camera import Array
from fitting.stages import Attempt


def landmark_sigma(attempt: Attempt) -> Array:
    """The RMS 3D error (frame, landmark), with that of the shared shape and of the detector's biases."""
    pose, shared = attempt.posed.jacobians(attempt.rig.landmarks)
    variance = attempt.last.factor.covariance().of(pose.flatten(1, 2), shared.flatten(1, 2))
    return variance.unflatten(1, (-1, 3)).sum(-1).sqrt().cpu().numpy()
