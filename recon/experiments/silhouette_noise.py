"""What inverted patches in the silhouettes do to the classic and the robust hull."""

from collections.abc import Iterator, Sequence

import numpy as np

from recon.experiments.outcome import Outcome, surface_distances_mm
from recon.hull.cones import Silhouette
from recon.hull.field import EmptyHullError, lattice
from recon.hull.noise import with_patches
from recon.hull.visual_hull import visual_hull

PERCENTS = (0, 0.1, 0.5, 1, 2.5, 5, 10)


def silhouette_noise(views: Sequence[Silhouette], seed: int, percents: Sequence[float] = PERCENTS) -> Iterator[Outcome]:
    clean, rng = visual_hull(views), np.random.default_rng(seed)
    low, high = clean.vertices.min(axis=0), clean.vertices.max(axis=0)
    bounds = np.stack([low, high]) + np.array([[-0.05], [0.05]]) * (high - low).max()
    points = lattice(bounds, 300_000)[0].reshape(-1, 3)
    truth = clean.field(points) > 0
    for percent in percents:
        noisy = [with_patches(view, percent, rng) for view in views]
        for method in ("classic", "robust"):
            try:
                hull = visual_hull(noisy, voxel=clean.voxel, robust=method == "robust", bounds=bounds)
            except EmptyHullError:
                mesh, volume, inside, distances = None, 0.0, np.zeros_like(truth), (np.nan, np.nan)
            else:
                mesh, volume, inside = (hull.vertices, hull.faces), hull.volume, hull.field(points) > 0
                distances = surface_distances_mm(mesh, (clean.vertices, clean.faces))
            measures = {"volume_cm3": 1e6 * volume, "iou": (inside & truth).sum() / (inside | truth).sum()}
            measures |= dict(zip(("chamfer_mm", "hausdorff_mm"), distances, strict=True))
            yield Outcome({"noise_percent": percent, "hull": method}, measures, mesh, 2 * len(percents))
