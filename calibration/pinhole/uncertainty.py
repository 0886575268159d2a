"""The uncertainty of a calibration, as other cameras that fit its clicks about as well.

Each is the camera that the same clicks would have given with other noise, to first order. They scatter little within
the control frame, and ever more beyond it.
"""

import numpy as np

from calibration.camera import Camera
from calibration.common import Array
from calibration.pinhole.parameters import CameraParameters
from calibration.pinhole.refinement import MIN_NOISE_PX

DRAWS = 24
"""How many such cameras are drawn."""

POSE_PARAMETERS = 6
"""Those of a camera whose lens is known."""

FREE_LENS_PARAMETERS = 10
"""Those of a whole camera that the priors leave fairly free."""


def draw_cameras(
    camera: Camera, points: Array, pixels: Array, *, fixed_lens: bool, rng: np.random.Generator
) -> tuple[Camera, ...]:
    """Draw `DRAWS` cameras about one that was fitted to a control frame alone.

    Args:
        camera: The fitted one.
        points: The control points (point, 3), in metres.
        pixels: Their clicks (point, 2). NaN is not clicked.
        fixed_lens: Whether only its pose was fitted.
        rng: The source of the noise.
    """
    clicked = np.isfinite(pixels[:, 0])
    residuals_px = camera.project(points[clicked]) - pixels[clicked]
    spare_coordinates = max(residuals_px.size - (POSE_PARAMETERS if fixed_lens else FREE_LENS_PARAMETERS), 1)
    noise_px = max(np.sqrt(np.sum(residuals_px**2) / spare_coordinates), MIN_NOISE_PX)

    parameters = CameraParameters(camera, points[clicked].mean(axis=0), fixed_lens=fixed_lens)
    pixel_rows = parameters.pixel_jacobian(parameters.start, points[clicked]).reshape(residuals_px.size, -1)
    jacobian = np.vstack([pixel_rows / noise_px, parameters.prior_jacobian(parameters.start)])
    steps = np.linalg.lstsq(jacobian, rng.normal(size=(len(jacobian), DRAWS)))[0]
    return tuple(parameters.camera(parameters.start + step) for step in steps.T)
