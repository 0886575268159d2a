"""Meshes and cameras as arrays for PyTorch3D's `Meshes` and `PerspectiveCameras(in_ndc=False)`."""

from pathlib import Path

import numpy as np

from recon.results.result import Result

_FLIP = np.array([-1.0, -1, 1])  # Its cameras have x to the left and y up, and multiply row vectors.


def write_pytorch3d(result: Result, path: Path) -> None:
    cameras, known = result.cameras, np.flatnonzero(result.known)
    floats = {
        "verts": np.concatenate([meshes.astype(np.float32) for _, meshes in result.motion.meshes(known)]),
        "R": [camera.rotation.T * _FLIP for camera in cameras],
        "T": [camera.translation * _FLIP for camera in cameras],
        "focal_length": [camera.matrix.diagonal()[:2] for camera in cameras],
        "principal_point": [camera.matrix[:2, 2] + 0.5 for camera in cameras],  # Its first pixel spans 0 to 1.
        "distortion": [camera.distortion for camera in cameras],
    }
    with path.open("wb") as file:
        np.savez(
            file,
            allow_pickle=False,
            faces=result.motion.body.faces,
            frames=result.frames[known],
            camera_names=[camera.name for camera in cameras],
            image_size=[camera.size[::-1] for camera in cameras],
            **{name: np.asarray(values, np.float32) for name, values in floats.items()},
        )
