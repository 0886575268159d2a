"""The camera: OpenCV's pinhole with lens distortion, in metres and pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Points = TypeVar("Points", bound=Any)
"""A NumPy array or a torch tensor, with coordinates along the last axis."""


def _pair(like: Points, first: Points, second: Points) -> Points:
    pair = like[..., :2] * 0.0
    pair[..., 0], pair[..., 1] = first, second
    return pair


@dataclass(frozen=True, eq=False)
class Camera:
    """A calibrated view: x right, y down, z forward, and the centre of the top-left pixel at (0, 0).

    `rotation` (3, 3) and `translation` (3,) are camera-from-world. `size` is (width, height), and
    `distortion` is OpenCV's (k1, k2, p1, p2, k3). Unlike OpenCV, the skew in `matrix` is applied,
    so that an 11-parameter DLT is represented exactly.
    """

    name: str
    size: tuple[int, int]
    matrix: Array
    rotation: Array
    translation: Array
    distortion: Array = field(default_factory=lambda: np.zeros(5))

    @property
    def centre(self) -> Array:
        """The camera's position in the world."""
        return -self.rotation.T @ self.translation

    @property
    def focal_px(self) -> float:
        return float(np.sqrt(self.matrix[0, 0] * self.matrix[1, 1]))

    @property
    def projection_matrix(self) -> Array:
        """The 3x4 pixel-from-world matrix, without the distortion."""
        return self.matrix @ np.column_stack([self.rotation, self.translation])

    def depth(self, points: Points) -> Points:
        """Distance of world points along the optical axis; negative behind the camera."""
        return self._coordinate(points, 2)

    def project(self, points: Points) -> Points:
        """Pixels (..., 2) of world points (..., 3). Differentiable when given a tensor."""
        depth = self.depth(points)
        return self.pixels(_pair(points, self._coordinate(points, 0) / depth, self._coordinate(points, 1) / depth))

    def pixels(self, rays: Points) -> Points:
        """Pixels of rays (x/z, y/z) in the camera's frame."""
        x, y = self._distort(rays[..., 0], rays[..., 1])
        (fx, skew, cx), (_, fy, cy), _ = self.matrix.tolist()
        return _pair(rays, fx * x + skew * y + cx, fy * y + cy)

    def rays(self, pixels: Array) -> Array:
        """The inverse of `pixels`: undistorted (x/z, y/z) of each pixel."""
        (fx, skew, cx), (_, fy, cy), _ = self.matrix.tolist()
        target_y = (pixels[..., 1] - cy) / fy
        target_x = (pixels[..., 0] - cx - skew * target_y) / fx
        x, y = target_x, target_y
        k1, k2, _, _, k3 = self.distortion.tolist()
        for _ in range(30):
            moved_x, moved_y = self._distort(x, y)
            miss_x, miss_y = target_x - moved_x, target_y - moved_y
            if not (np.abs(miss_x) + np.abs(miss_y) > 1e-9).any():
                break
            r2 = np.minimum(x * x + y * y, self._fold_r2)
            slope = np.maximum(1 + r2 * (3 * k1 + r2 * (5 * k2 + r2 * 7 * k3)), 1 + r2 * (k1 + r2 * (k2 + r2 * k3)))
            x, y = x + miss_x / slope, y + miss_y / slope
        return np.stack([x, y], axis=-1)

    def contains(self, pixels: Points, *, margin: float = 0.0) -> Any:
        """Whether pixels lie in the image, at least `margin` pixels from its edge."""
        x, y, low = pixels[..., 0], pixels[..., 1], margin - 0.5
        return (x >= low) & (y >= low) & (x <= self.size[0] - 1 - low) & (y <= self.size[1] - 1 - low)

    def _coordinate(self, points: Points, axis: int) -> Points:
        a, b, c = self.rotation[axis].tolist()
        return a * points[..., 0] + b * points[..., 1] + c * points[..., 2] + float(self.translation[axis])

    def _distort(self, x: Points, y: Points) -> tuple[Points, Points]:
        k1, k2, p1, p2, k3 = self.distortion.tolist()
        r2 = (x * x + y * y).clip(max=self._fold_r2)
        radial = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
        if not (p1 or p2):
            return x * radial, y * radial
        return (
            x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
            y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y),
        )

    @cached_property
    def _fold_r2(self) -> float:
        """Past this squared radius the polynomial would fold points from outside the view back into it."""
        k1, k2, _, _, k3 = self.distortion.tolist()
        r2 = np.linspace(0, 9, 901)
        folded = 1 + r2 * (3 * k1 + r2 * (5 * k2 + r2 * 7 * k3)) <= 0
        return float(r2[folded.argmax() - 1] if folded.any() else r2[-1])


def point_of_interest(cameras: Sequence[Camera]) -> Array:
    """The point nearest to all the optical axes."""
    across = np.stack([np.eye(3) - np.outer(camera.rotation[2], camera.rotation[2]) for camera in cameras])
    centres = np.stack([camera.centre for camera in cameras])
    return np.linalg.lstsq(across.sum(axis=0), np.einsum("cab,cb->a", across, centres), rcond=None)[0]
