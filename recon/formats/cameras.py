"""`cameras.toml`, in Anipose's layout, which Pose2Sim and Caliscope also read."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import tomli_w
from pydantic import BaseModel, ConfigDict, Field, PositiveInt
from scipy.spatial.transform import Rotation

from calibration.camera import Camera
from calibration.dlt import dlt_coefficients
from recon.errors import InputError
from recon.formats.control_frame import METRES
from recon.formats.settings import read_toml, validated
from recon.formats.tables import read_text

FORMAT_VERSION = 1

Triple = tuple[float, float, float]


class _CameraTable(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    name: str
    size: tuple[PositiveInt, PositiveInt]
    matrix: tuple[Triple, Triple, Triple]
    distortions: Annotated[list[float], Field(max_length=5)]
    rotation: Triple
    translation: Triple
    fisheye: Literal[False] = False


def read_cameras(path: str | Path, *, units: str | None = None) -> tuple[Camera, ...]:
    """Cameras in metres. `units` is that of the file's translations, unless the file declares its own."""
    path = Path(path)
    if path.suffix.lower() not in (".toml", "") and path.is_file() and "matrix" not in read_text(path):
        raise InputError(f"{path} is not a camera file that can be read. Give a cameras.toml in Anipose's layout.")
    content = read_toml(path)
    metadata = content.pop("metadata", None)
    metadata = metadata if isinstance(metadata, dict) else {}
    if metadata.get("swimrecon_format", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer swimrecon. Upgrade to read it.")
    scale = METRES.get(str(metadata.get("units")), METRES[units or "m"])
    cameras = []
    for key, table in ((key, table) for key, table in content.items() if isinstance(table, dict)):
        entry = validated(_CameraTable, {"name": key, **table}, f"{path}, [{key}]")
        matrix = np.array(entry.matrix)
        if matrix[2].tolist() != [0, 0, 1] or matrix[1, 0] or not (matrix.diagonal() > 0).all():
            raise InputError(
                f"{path}, [{key}]: matrix must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], fx and fy over 0."
            )
        rotation, translation = Rotation.from_rotvec(entry.rotation).as_matrix(), scale * np.array(entry.translation)
        distortion = np.array(entry.distortions + [0.0] * (5 - len(entry.distortions)))
        cameras.append(Camera(entry.name, entry.size, matrix, rotation, translation, distortion))
    names = [camera.name.casefold() for camera in cameras]
    if not cameras or len(set(names)) < len(names):
        raise InputError(f"{path} must have a table for each camera, such as [cam_0], each with its own name.")
    return tuple(cameras)


def write_cameras(path: Path, cameras: Sequence[Camera], metadata: Mapping[str, Any] | None = None) -> None:
    content: dict[str, Any] = {}
    for index, camera in enumerate(cameras):
        # Anipose orders cameras by these keys as text, so they are padded to one width.
        content[f"cam_{index:0{len(str(len(cameras) - 1))}}"] = {
            "name": camera.name,
            "size": list(camera.size),
            "matrix": camera.matrix.tolist(),
            "distortions": camera.distortion.tolist(),
            "rotation": Rotation.from_matrix(camera.rotation).as_rotvec().tolist(),
            "translation": camera.translation.tolist(),
        } | (
            {"dlt": dlt_coefficients(camera).tolist()} if camera.translation[2] and not camera.distortion.any() else {}
        )
    content["metadata"] = {"swimrecon_format": FORMAT_VERSION, "units": "m", **(metadata or {})}
    path.write_text(tomli_w.dumps(content), encoding="utf-8")
