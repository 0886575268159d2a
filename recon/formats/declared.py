"""What a file cannot say about itself, and its user must: units, pixel origin, image size, frame rate and layout."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from calibration.common import Array
from recon.errors import InputError
from recon.formats.choices import Origin

Size = tuple[int, int]
"""An image's width and height, in pixels."""


METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001}
"""The length of each unit."""


@dataclass(frozen=True, kw_only=True)
class Declared:
    """What the user has declared about a file. None is not declared.

    A reader asks for what its file lacks through the methods, which raise an `InputError` that says how to declare it.
    """

    units: str | None = None  # A `Unit`.
    origin: str | None = None  # An `Origin`.
    image_size: Size | Callable[[str], Size | None] | None = None  # For all cameras, or by a camera's name.
    fps: float | None = None
    rates_differ: bool = False  # Whether the file has cameras that are not at that rate.
    layout: str | None = None  # A `Layout`.

    def metres(self, path: Path) -> float:
        """Return the length in metres of the unit of the file `path`."""
        if self.units is None:
            raise undeclared_units(path)
        return METRES[self.units]

    def size(self, path: Path, camera: str) -> Size:
        """Return the size of the images of `camera`, which the file `path` does not give."""
        size = self.image_size(camera) if callable(self.image_size) else self.image_size
        if size is None:
            raise InputError(
                f"{path} does not say the size of {camera}'s images. Declare it: {_how_to_declare('image_size')}."
            )
        return size

    def rate(self, path: Path) -> float:
        """Return the frames per second of the file `path`."""
        if self.rates_differ:
            raise InputError(
                f"{path} has times for cameras of different frame rates. Give a file for each camera, or frame numbers."
            )
        if self.fps is None:
            raise InputError(f"{path} does not say its frame rate. Declare it: {_how_to_declare('fps')}.")
        return self.fps

    def ours_from_theirs(self, path: Path, camera: str) -> Array:
        """Return the affine 3x3 matrix from pixels at the declared origin to ours. With none it is the identity."""
        first_pixel = 1.0 if self.origin in ("matlab-top-left", "matlab-bottom-left") else 0.0
        if self.origin in (None, "top-left", "matlab-top-left"):
            return np.array([[1, 0, -first_pixel], [0, 1, -first_pixel], [0, 0, 1]])
        right, bottom = np.array(self.size(path, camera)) - 1
        if self.origin == "centre":
            return np.array([[1, 0, right / 2], [0, -1, bottom / 2], [0, 0, 1]])
        return np.array([[1, 0, -first_pixel], [0, -1, bottom + first_pixel], [0, 0, 1]])


def undeclared_units(path: Path) -> InputError:
    """Return the error for a file whose unit of length must be declared."""
    return InputError(f"{path} does not say its unit of length. Declare m, cm or mm: {_how_to_declare('units')}.")


def undeclared_origin(path: Path, key: str, hint: str = "") -> InputError:
    """Return the error for a file whose pixel origin must be declared as the setting `key`.

    `hint` is a further sentence, with a space before it.
    """
    return InputError(
        f"{path} does not say where its pixels are counted from.{hint} "
        f"Declare one of {', '.join(get_args(Origin))}: {_how_to_declare(key)}. "
        "DLTdv 5 to 7 and easyWand use matlab-bottom-left, DLTdv 8 matlab-top-left, and Argus bottom-left."
    )


def transformed(pixels: Array, matrix: Array) -> Array:
    """Apply an affine `matrix` of two or three rows to `pixels` (..., 2)."""
    return pixels @ matrix[:2, :2].T + matrix[:2, 2]


def _how_to_declare(key: str) -> str:
    option = f"--{key.replace('_', '-')}"
    return option if key == "to_origin" else f"{key} in trial.toml, or {option}"
