"""What every reader of cameras checks."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Camera
from recon.errors import InputError
from recon.formats.declared import Size


def checked(
    path: Path,
    name: str,
    size: Size,
    matrix: ArrayLike,
    rotation: ArrayLike,
    translation: ArrayLike,
    distortion: ArrayLike = (),
) -> Camera:
    matrix, rotation = (np.asarray(part, float).reshape(3, 3) for part in (matrix, rotation))
    translation, distortion = np.asarray(translation, float).reshape(3), np.ravel(distortion)
    if not np.isfinite([*matrix.flat, *rotation.flat, *translation, *distortion]).all() or min(size) < 1:
        problem = "a value is missing or not finite. Calibrate it again, or remove it"
    elif matrix[2].tolist() != [0, 0, 1] or matrix[1, 0] or not (matrix.diagonal() > 0).all():
        problem = "matrix must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], fx and fy over 0"
    elif np.abs(rotation @ rotation.T - np.eye(3)).max() > 1e-3 or np.linalg.det(rotation) < 0:
        problem = "its rotation is not a rotation. Export it again"
    elif distortion[5:].any():
        problem = "its lens has more distortions than k1, k2, p1, p2 and k3. Calibrate it with those five"
    else:
        return Camera(name, size, matrix, rotation, translation, np.append(distortion, np.zeros(5))[:5])
    raise InputError(f"{path}, {name}: {problem}.")
