"""Where in each image a limb could lie: inside the silhouette, and along outline that the rest of the body lacks."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import distance_transform_edt, gaussian_filter
from scipy.spatial import KDTree

from calibration.camera_model import CameraModel
from calibration.common import Array
from fitting.evidence.cameras import NEAR_M
from fitting.render.outline import Outline, in_capsules, metres_per_unit, normalised_camera

_CELL_M = 0.012
_EXPLAINED_M = 0.025  # Outline is the rest of the body's if a point of its skin is this near.
_VOTE_WIDTH_M = 0.025
_SLACK_M = 0.025  # A limb may stick out this far at no cost, since its directions are searched coarsely.
_PROTRUSION_SCALE_M = 0.04  # of the Cauchy loss beyond that
_UNSEEN_LOSS = 0.2  # so that a limb is not hidden beyond the image's border for nothing
_PROTRUSION_WEIGHT = 2.0  # against the gain of lying along unexplained outline on both sides


@dataclass(frozen=True, kw_only=True)
class LimbMap:
    """One view's evidence, on a square grid about a limb's root, for bones of a few radii."""

    camera: CameraModel
    surface: Array | None  # the water's, as in `Observations`, if the camera is under it
    corner: Array  # (2,): of the grid, in normalised coordinates
    cells_per_unit: float
    support: Array  # (radius, x, y): about 1 on the axis of a bone that has unexplained outline on both sides
    protrusion: Array  # (radius, x, y): the loss of a bone whose axis is there

    @classmethod
    def of(
        cls,
        outline: Outline,
        camera: CameraModel,
        *,
        root: Array,
        reach_m: float,
        others: Array,
        radii_m: Array,
        surface: Array | None,
    ) -> LimbMap:
        """Map the surroundings of a limb.

        Args:
            outline: The silhouette's edge in this view.
            camera: The view's.
            root: Where the limb leaves the trunk (3,), in metres.
            reach_m: How far from there it reaches.
            others: Dense points (point, 3) on the skin of all the rest of the body.
            radii_m: Those of its bones (radius,).
            surface: The water's, as in `Observations`.
        """
        normalised = normalised_camera(camera)
        scale_m = float(metres_per_unit(camera, np.maximum(camera.depth(root), reach_m)))
        cells_per_unit = scale_m / _CELL_M
        side = 2 * round(1.3 * reach_m / _CELL_M)  # What is nearer to the camera than the root looks larger.
        corner = normalised.project(root) - side / 2 / cells_per_unit
        edge = (outline.points[:2].T - corner) * cells_per_unit
        normals = outline.points[2:].T

        outside_m = _CELL_M * _signed_distances(edge, normals, side)
        if outline.occluders is not None:
            cells = corner + np.indices((side, side)).reshape(2, -1).T / cells_per_unit
            outside_m[in_capsules(cells, outline.occluders).reshape(side, side)] = -np.inf
        excess_m = (outside_m + radii_m[:, None, None] - _SLACK_M).clip(min=0)

        distances, _ = KDTree(normalised.project(others)).query(outline.points[:2].T)
        is_unexplained = scale_m * distances > _EXPLAINED_M
        axes = [(edge - radius_m / _CELL_M * normals)[is_unexplained] for radius_m in radii_m]
        is_submerged = surface is not None and camera.centre @ surface[:3] < surface[3]
        return cls(
            camera=camera,
            surface=surface if is_submerged else None,
            corner=corner,
            cells_per_unit=cells_per_unit,
            support=np.stack([_votes(axis, outline.spacing * cells_per_unit, side) for axis in axes]),
            protrusion=_PROTRUSION_WEIGHT * np.log1p((excess_m / _PROTRUSION_SCALE_M) ** 2),
        )

    def gains_m(self, samples: Array, radius: int) -> Array:
        """How well bones fit this view (...), as the length of outline that each would explain, less its losses.

        `samples` (..., sample, 3) are evenly spaced along each bone, and `radius` is an index.
        """
        cells = (normalised_camera(self.camera).project(samples) - self.corner) * self.cells_per_unit
        x, y = np.moveaxis(cells.round().clip(0, self.support.shape[-1] - 1).astype(int), -1, 0)
        is_in_view = self.camera.contains(self.camera.project(samples)) & (self.camera.depth(samples) > NEAR_M)
        if self.surface is not None:
            is_in_view &= samples @ self.surface[:3] < self.surface[3]
        step_m = np.linalg.norm(samples[..., 1, :] - samples[..., 0, :], axis=-1)
        seen_step_m = _CELL_M * np.linalg.norm(cells[..., 1, :] - cells[..., 0, :], axis=-1)
        support = (is_in_view * self.support[radius, x, y]).sum(axis=-1)
        protrusion = np.where(is_in_view, self.protrusion[radius, x, y], _UNSEEN_LOSS).sum(axis=-1)
        return np.minimum(seen_step_m, step_m) * support - step_m * protrusion


def _signed_distances(edge: Array, normals: Array, side: int) -> Array:
    """How far each cell (x, y) is outside the `edge` (point, 2), in cells. It is negative inside."""
    cells = edge.round().astype(int)
    on_grid = np.flatnonzero(((cells >= 0) & (cells < side)).all(axis=1))
    if not len(on_grid):
        return np.zeros((side, side))
    point_of_cell = np.full((side, side), -1)
    point_of_cell[*cells[on_grid].T] = on_grid
    nearest = point_of_cell[*distance_transform_edt(point_of_cell < 0, return_distances=False, return_indices=True)]
    gaps = np.moveaxis(np.indices((side, side)), 0, -1) - edge[nearest]
    return np.copysign(np.linalg.norm(gaps, axis=-1), (gaps * normals[nearest]).sum(axis=-1))


def _votes(places: Array, spacing: float, side: int) -> Array:
    """A grid (x, y) that is 1 along two coinciding lines of `places` (point, 2), which are `spacing` cells apart."""
    bounds = (-0.5, side - 0.5)
    counts = np.histogram2d(places[:, 0], places[:, 1], bins=side, range=(bounds, bounds))[0]
    width = _VOTE_WIDTH_M / _CELL_M
    return (gaussian_filter(counts, width) * spacing * width * np.sqrt(2 * np.pi) / 2).clip(max=1)
