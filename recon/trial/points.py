"""A folder of 2D points, one table per camera, in 3D."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from calibration.camera import Array, Camera
from calibration.triangulation import Method, Triangulation, triangulate
from recon.errors import InputError
from recon.formats.points import read_keypoints
from recon.trial.loading import keypoint_files


@dataclass(frozen=True)
class NamedPoints:
    frames: Array
    names: tuple[str, ...]
    cameras: tuple[str, ...]
    triangulation: Triangulation  # its points are (frame, name, 3)


def triangulate_folder(
    cameras: Sequence[Camera], folder: Path, *, method: Method = "robust", complete: bool = True
) -> NamedPoints:
    files = keypoint_files(folder, cameras, complete=complete)
    found = read_keypoints(list(files.values()))
    used = [camera for camera in cameras if camera.name in files]
    result = triangulate(used, found.pixels.swapaxes(0, 1), found.confidence.swapaxes(0, 1), method=method)
    if not np.isfinite(result.points).any():
        raise InputError(
            f"In {folder}, no point is seen by two cameras in one frame. Check the names and frame numbers."
        )
    return NamedPoints(found.frames, found.names, tuple(files), result)
