"""The other programs' side of speed.py. It runs in their own Python, and prints the seconds that a job took.

python peers.py JOB CAMERAS.toml POINTS.npy, where the points are (camera, frame, joint, 2); or open3d VIEWS.npz.
"""

import atexit
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

BONES = [[0, 2], [1, 3], [2, 4], [3, 5], [6, 8], [7, 9], [8, 10], [9, 11]]


def aniposelib_triangulation(cameras: str, points: str) -> Callable[[], object]:
    from aniposelib.cameras import CameraGroup

    group, pixels = CameraGroup.load(cameras), np.load(points)
    group.triangulate(pixels.reshape(len(pixels), -1, 2))  # This compiles it.
    return lambda: group.triangulate(pixels.reshape(len(pixels), -1, 2))


def aniposelib_optimisation(cameras: str, points: str) -> Callable[[], object]:
    from aniposelib.cameras import CameraGroup

    group, pixels = CameraGroup.load(cameras), np.load(points)
    group.triangulate(pixels[:, 0])
    return lambda: group.triangulate_optim(pixels, constraints=BONES)


def pose2sim_triangulation(cameras: str, points: str) -> Callable[[], object]:
    from Pose2Sim.common import computeP, retrieve_calib_params
    from Pose2Sim.triangulation import triangulation_from_best_cameras

    pixels, matrices, lenses = np.load(points), computeP(Path(cameras)), retrieve_calib_params(Path(cameras))
    settings = {
        "triangulation": {"reproj_error_threshold_triangulation": 15, "min_cameras_for_triangulation": 2},
        "project": {},
    }
    rows = np.dstack([*pixels.reshape(len(pixels), -1, 2).T, np.ones((pixels[0, ..., 0].size, len(pixels)))]).swapaxes(
        1, 2
    )
    return lambda: [triangulation_from_best_cameras(settings, row, row, matrices, lenses) for row in rows]


def open3d_carving(scene: str) -> Callable[[], object]:
    import open3d

    saved = dict(np.load(scene))
    low, extent = saved["bounds"][0], np.ptp(saved["bounds"], axis=0)
    grid = open3d.geometry.VoxelGrid.create_dense(low, np.ones(3), float(saved["voxel"]), *extent)

    def carve() -> None:
        for mask, matrix, pose in zip(saved["masks"], saved["matrices"], saved["poses"], strict=True):
            camera = open3d.camera.PinholeCameraParameters()
            camera.intrinsic, camera.extrinsic = open3d.camera.PinholeCameraIntrinsic(*mask.shape[::-1], matrix), pose
            grid.carve_silhouette(
                open3d.geometry.Image(mask.astype(np.float32)), camera, keep_voxels_outside_image=True
            )

    atexit.register(lambda: np.save(scene + ".npy", len(grid.get_voxels())))
    return carve


if __name__ == "__main__":
    job = globals()[sys.argv[1]](*sys.argv[2:])
    start = time.perf_counter()
    job()
    print(time.perf_counter() - start)
