"""Carve TempleRing beside Open3D (the `view` extra), on the same masks and bounds, and print the targets."""

import sys
import time
from collections.abc import Iterator

import numpy as np
from accuracy import Bench, Row, report
from reference import timed
from speed import peer_seconds, write_scene

import recon
from recon.experiments.silhouette_noise import silhouette_noise

VOXEL_M = 0.0005
BOX = np.array([[-0.023121, -0.038009, -0.091940], [0.078626, 0.121636, -0.017395]])  # Middlebury's


class HullBench(Bench):
    def commands(self) -> Iterator[Row]:
        command = (
            "-m",
            "recon",
            "hull",
            self.shared / "data/temple-ring",
            "-o",
            self.scratch / "hull.ply",
            "--voxel-mm",
        )
        yield (
            "TempleRing",
            "whole command at 0.5 mm, second run, s",
            [[timed(*command, 0.5) for _ in range(2)][1][0]],
            0,
            6,
        )
        seconds, gigabytes = timed(*command, 0.1)
        yield "", f"peak GB at 0.1 mm, in {seconds:.0f} s", [gigabytes], 0, 4

    def carving(self) -> Iterator[Row]:
        views = recon.read_silhouettes(self.shared / "data/temple-ring")
        points = recon.visual_hull(views, voxel=VOXEL_M).vertices
        found = np.stack([points.min(axis=0), points.max(axis=0)])
        yield "", "mm from Middlebury's box: -x, -z, +x, +y, +z", list(1000 * np.delete(np.abs(found - BOX), 1)), 0, 3
        bounds, start = found + np.array([[-0.002], [0.002]]), time.perf_counter()
        volume = recon.visual_hull(views, voxel=VOXEL_M, bounds=bounds).volume
        seconds = time.perf_counter() - start
        write_scene(scene := self.scratch / "views.npz", views, bounds, VOXEL_M)
        their_seconds = peer_seconds(sys.executable, "open3d_carving", scene)
        their_volume = np.load(f"{scene}.npy") * VOXEL_M**3
        yield (
            "",
            f"volume over Open3D's ({1e6 * volume:.0f} and {1e6 * their_volume:.0f} cm3)",
            [volume / their_volume],
            0.9,
            1.1,
        )
        label = f"time, meshing included, over Open3D's carving ({seconds:.2f} and {their_seconds:.1f} s)"
        yield "", label, [seconds / their_seconds], 0, 0.05
        overlaps = [list(silhouette_noise(views, seed, [5]))[1].measures["iou"] for seed in range(3)]
        yield "", "IoU of the robust hull at 5% noise, three seeds", overlaps, 0.95, 1


if __name__ == "__main__":
    report(HullBench, __doc__, ["commands", "carving"])
