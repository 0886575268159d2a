"""Masks and video."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from calibration.camera import Array
from recon.errors import InputError

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff")
VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".mkv", ".m4v", ".mts")


def numbered_images(folder: Path) -> dict[int, Path]:
    """A folder's images by frame, which is the last number in each name."""
    found: dict[int, Path] = {}
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in IMAGE_SUFFIXES and not path.name.startswith("."):
            numbers = re.findall(r"\d+", path.stem)
            if not numbers:
                raise InputError(f"{path} has no frame number in its name. Name it as in 000000.png, or remove it.")
            if (first := found.setdefault(int(numbers[-1]), path)) != path:
                raise InputError(f"{first} and {path.name} are both frame {int(numbers[-1])}. Remove one.")
    return found


def image_size(path: Path) -> tuple[int, int]:
    try:
        with Image.open(path) as image:
            return image.size
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{path} is not a readable image. Replace or remove it.") from error


def read_image(path: Path) -> Array:
    """In grey, at the file's bit depth."""
    image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_ANYDEPTH | cv2.IMREAD_IGNORE_ORIENTATION)
    if image is None:
        raise InputError(f"{path} is damaged. Replace or remove it.")
    return image


def read_mask(path: Path, size: tuple[int, int]) -> Array:
    """255 on the body and 0 elsewhere. The file may hold 0 and 1, or black and white."""
    if (found := image_size(path)) != size:
        raise InputError(
            f"{path} is {found[0]}x{found[1]}, but its camera's images are {size[0]}x{size[1]}. "
            "Give masks at the size that was calibrated."
        )
    mask = read_image(path)
    return cv2.threshold(mask, float(mask.max() // 2), 255, cv2.THRESH_BINARY)[1].astype(np.uint8, copy=False)


@dataclass(frozen=True)
class Video:
    path: Path
    fps: float
    size: tuple[int, int]

    @classmethod
    def open(cls, path: Path) -> "Video":
        capture = cv2.VideoCapture(str(path.absolute()))
        width, height = (int(capture.get(key)) for key in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        fps, opened = capture.get(cv2.CAP_PROP_FPS), capture.isOpened()
        capture.release()
        if not opened or width <= 0:
            raise InputError(f"{path} is not a readable video. Replace or remove it.")
        return cls(path, fps, (width, height))

    def frames(self, wanted: Iterable[int]) -> Iterator[tuple[int, Array]]:
        """Those of the `wanted` frames that the video has, in order, as BGR images."""
        capture, position = cv2.VideoCapture(str(self.path.absolute())), 0
        try:
            for frame in sorted(wanted):
                # Decoding every frame is exact, which seeking is not.
                while position <= frame:
                    if not capture.grab():
                        return
                    position += 1
                yield frame, capture.retrieve()[1]
        finally:
            capture.release()
