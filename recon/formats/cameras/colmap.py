"""COLMAP's text model: `cameras.txt` and `images.txt`. Its first pixel's centre is (0.5, 0.5)."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

import numpy as np
from scipy.spatial.transform import Rotation

from calibration.camera import Camera
from recon.errors import InputError
from recon.formats.cameras.checks import checked
from recon.formats.checks import malformed
from recon.formats.declared import Declared
from recon.formats.tables import read_text

# For each model: how many focal lengths it has, and how many distortions.
_MODELS = {
    "SIMPLE_PINHOLE": (1, 0), "PINHOLE": (2, 0), "SIMPLE_RADIAL": (1, 1), "RADIAL": (1, 2), "OPENCV": (2, 4),
    "FULL_OPENCV": (2, 8),
}  # fmt: skip


def _rows(path: Path, splits: int = -1) -> list[list[str]]:
    return [line.split(None, splits) for line in map(str.strip, read_text(path).split("\n")) if line[:1].isdecimal()]


def read_colmap(path: Path, declared: Declared) -> list[Camera]:
    """Each image is a camera, named after its folder if it has one."""
    folder, cameras = path if path.is_dir() else path.parent, []
    with malformed(folder, "a COLMAP text model"):
        lenses = {row[0]: row[1:] for row in _rows(folder / "cameras.txt")}
        # Every other line lists an image's points, and may be empty. Only an image's own line ends in a name.
        images = [
            row for row in _rows(folder / "images.txt", 9) if len(row) == 10 and row[9].strip("0123456789.e+- \t")
        ]
        paths = [PurePosixPath(row[9]) for row in images]
        by_folder = len({each.parent.name for each in paths} - {""}) == len(paths)
        for row, image in zip(images, paths, strict=True):
            model, width, height, *values = lenses[row[8]]
            if model.upper() not in _MODELS:
                raise InputError(f"{folder}: the camera model {model} cannot be used. Use one of {', '.join(_MODELS)}.")
            (focals, terms), lens, pose = _MODELS[model.upper()], np.array(values, float), np.array(row[1:8], float)
            if len(lens) != focals + 2 + terms:
                raise ValueError(f"a {model} camera has {len(lens)} parameters")
            cx, cy = lens[focals : focals + 2] - 0.5
            cameras.append(
                checked(
                    folder, image.parent.name if by_folder else image.stem, (int(width), int(height)),
                    [[lens[0], 0, cx], [0, lens[focals - 1], cy], [0, 0, 1]],
                    Rotation.from_quat(np.roll(pose[:4], -1)).as_matrix(), declared.metres(folder) * pose[4:],
                    lens[focals + 2 :],
                )
            )  # fmt: skip
    return cameras


def write_colmap(folder: Path, cameras: Sequence[Camera], declared: Declared) -> None:
    lenses, images = "", ""
    for number, camera in enumerate(cameras, 1):
        lens = [*camera.matrix.diagonal()[:2], *camera.matrix[:2, 2] + 0.5, *camera.distortion, 0, 0, 0]
        pose = [*np.roll(Rotation.from_matrix(camera.rotation).as_quat(), 1), *camera.translation]
        lenses += f"{number} FULL_OPENCV {camera.size[0]} {camera.size[1]} {' '.join(map(str, lens))}\n"
        images += f"{number} {' '.join(map(str, pose))} {number} {camera.name}.png\n\n"
    for name, text in (("cameras.txt", lenses), ("images.txt", images), ("points3D.txt", "")):
        (folder / name).write_text(text, encoding="utf-8")
