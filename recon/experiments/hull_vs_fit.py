"""The hull, ICP to the hull, the joints-only fit and the full fit, on the same simulated kicks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from fitting.errors import FitError
from fitting.fit import fit_body
from recon.experiments.outcome import Mesh, Outcome, surface_distances_mm
from recon.hull.cones import Silhouette
from recon.hull.surfaces import VOXEL_M, hull_surfaces
from recon.hull.visual_hull import visual_hull
from recon.simulation.scenario import Scenario
from recon.simulation.trial import Simulation, simulate

COUNTS, MASK_ERRORS = (3, 4, 8), (0, 1, 3)
METHODS = ("hull", "hull and ICP", "joints only", "full fit")


def hull_vs_fit(
    seed: int, counts: Sequence[int] = COUNTS, mask_errors: Sequence[float] = MASK_ERRORS
) -> Iterator[Outcome]:
    """A mask error of 1 is FISHnet's. The keypoints always err as POSEidon's do."""
    for count, mask_error in product(counts, mask_errors):
        truth = simulate(Scenario(seed=seed, cameras=count, mask_noise=mask_error, fps=25, seconds=0.8))
        middle = len(truth.joints) // 2
        true_mesh = truth.motion.vertices([middle])[0], truth.motion.body.faces
        for method, (joint_mm, mesh) in zip(METHODS, _reconstructions(truth, middle), strict=True):
            measures = {
                "joint_mm": joint_mm,
                "surface_mm": surface_distances_mm(mesh, true_mesh)[0] if mesh else np.nan,
            }
            conditions: dict[str, str | float] = {"cameras": count, "mask_error": mask_error, "method": method}
            yield Outcome(conditions, measures, mesh, len(counts) * len(mask_errors) * len(METHODS))


def _reconstructions(truth: Simulation, middle: int) -> Iterator[tuple[float, Mesh | None]]:
    """The limb joints' error and the middle frame's mesh. A hull has no joints, and a refused fit has neither."""

    def silhouettes(frame: int) -> list[Silhouette]:
        return [view for view in map(Silhouette.seen_by, truth.cameras, truth.masks(frame)) if view.mask.any()]

    hull = visual_hull(silhouettes(middle), voxel=VOXEL_M)
    yield np.nan, (hull.vertices, hull.faces)
    full = truth.observations()
    joints_only = replace(full, outlines=None)
    for observations in (
        replace(joints_only, hulls=hull_surfaces(silhouettes, range(len(truth.joints)))),
        joints_only,
        full,
    ):
        try:
            fit = fit_body(observations)
        except FitError:
            yield np.nan, None
        else:
            yield truth.error_mm(fit.joints), (fit.motion.vertices([middle])[0], fit.motion.body.faces)
