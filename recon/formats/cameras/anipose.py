"""`cameras.toml`, in Anipose's layout. Pose2Sim, FreeMoCap and Caliscope write variants of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
import tomli_w
from pydantic import BaseModel, ConfigDict, PositiveInt
from scipy.spatial.transform import Rotation

from calibration.camera import Camera
from calibration.dlt import dlt_coefficients
from recon.errors import InputError
from recon.formats.cameras.checks import checked
from recon.formats.declared import METRES, Declared
from recon.formats.settings import read_toml, validated

FORMAT_VERSION = 1

Triple = tuple[float, float, float]


class _CameraTable(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    name: str
    size: tuple[PositiveInt, PositiveInt]
    matrix: tuple[Triple, Triple, Triple]
    distortions: list[float]
    rotation: Triple | tuple[Triple, Triple, Triple]
    translation: Triple
    fisheye: Literal[False] = False


def read_anipose(path: Path, declared: Declared) -> list[Camera]:
    content = read_toml(path)
    metadata = content.pop("metadata", None)
    metadata = metadata if isinstance(metadata, dict) else {}
    if metadata.get("swimrecon_format", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer swimrecon. Upgrade to read it.")
    scale = METRES.get(str(metadata.get("units"))) or declared.metres(path)
    if isinstance(nested := content.get("cameras"), dict):
        content = {f"cam_{key}": table for key, table in nested.items()}
    cameras = []
    for key, table in content.items():
        if not isinstance(table, dict) or table.get("ignore") or not ("matrix" in table or key.startswith("cam")):
            continue
        fields = {"name": f"port_{table['port']}" if "port" in table else key, **table}
        for name in ("distortions", "rotation", "translation"):  # Some programs keep OpenCV's rows and columns.
            if isinstance(rows := fields.get(name), list) and all(isinstance(row, list) for row in rows):
                cells = [cell for row in rows for cell in row]
                fields[name] = rows if len(cells) == 9 else cells
        entry = validated(_CameraTable, fields, f"{path}, [{key}]")
        rotation = np.array(entry.rotation)
        rotation = Rotation.from_rotvec(rotation).as_matrix() if rotation.ndim == 1 else rotation
        translation = scale * np.array(entry.translation)
        cameras.append(checked(path, entry.name, entry.size, entry.matrix, rotation, translation, entry.distortions))
    return cameras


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
