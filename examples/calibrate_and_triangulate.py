"""Calibrate cameras and reconstruct a point from arrays, with no files."""

import numpy as np

import recon
from calibration import calibrate, triangulate

scene = recon.simulate(recon.Scenario(cameras=4, seconds=0.1))
clicks = {camera.name: pixels for camera, pixels in zip(scene.cameras, scene.clicks, strict=True)}
calibration = calibrate(scene.control_points, clicks, dict.fromkeys(clicks, (2048, 900)))
print(calibration.held_out)

point = np.array([2.3, 0.1, -0.8])
found = triangulate(calibration.cameras, np.stack([camera.project(point) for camera in scene.cameras]))
print(f"The point is found {1000 * np.linalg.norm(found.points - point):.1f} mm from where it is.")
