"""`recon calibrate` and `recon triangulate`. Neither needs torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from calibration.camera import Array, Camera
from calibration.control import Calibration, Model
from calibration.triangulation import Method, Triangulation, triangulate
from recon.errors import InputError
from recon.formats.atomic import atomic_file, refuse_to_overwrite
from recon.formats.cameras import read_cameras, write_cameras
from recon.formats.points import axes, read_keypoints, write_points
from recon.formats.tables import read_text
from recon.trial.loading import keypoint_files
from recon.trial.rig import calibrate_rig, calibration_summary
from recon.trial.settings import read_settings


@dataclass(frozen=True)
class NamedPoints:
    frames: Array
    names: tuple[str, ...]
    cameras: tuple[str, ...]
    triangulation: Triangulation  # its points are (frame, name, 3)


def calibrate_trial(trial: str | Path, out: str | Path | None = None, *, model: Model = "auto") -> Calibration:
    """Calibrate from the trial's control frame, and write the cameras and the figures to `out`."""
    trial = Path(trial)
    settings = read_settings(trial)
    rig = calibrate_rig(trial, settings, model=model)
    assert rig.calibration is not None
    if out is not None:
        out = Path(out)
        named = [trial / settings.cameras] if settings.cameras else []
        refuse_to_overwrite([out], [trial / "trial.toml", trial / "keypoints", *rig.files, *named])
        if out.is_file() and out.stat().st_size and "swimrecon_format" not in read_text(out):
            raise InputError(
                f"{out} exists, and is not a calibration that swimrecon wrote. Move it, or choose another name."
            )
        with atomic_file(out) as temporary:
            write_cameras(temporary, rig.cameras, {"calibration": calibration_summary(rig.calibration)})
    return rig.calibration


def triangulate_folder(cameras: Sequence[Camera], folder: Path, *, method: Method = "robust") -> NamedPoints:
    files = keypoint_files(folder, cameras)
    found = read_keypoints(list(files.values()))
    used = [camera for camera in cameras if camera.name in files]
    result = triangulate(used, found.pixels.swapaxes(0, 1), found.confidence.swapaxes(0, 1), method=method)
    if not np.isfinite(result.points).any():
        raise InputError(
            f"In {folder}, no point is seen by two cameras in one frame. Check the names and frame numbers."
        )
    return NamedPoints(found.frames, found.names, tuple(files), result)


def triangulate_points(
    cameras: str | Path, points: str | Path, out: str | Path | None = None, *, method: Method = "robust"
) -> NamedPoints:
    """Triangulate the folder `points`, which has a table for each camera in the file `cameras`."""
    if out is not None:
        refuse_to_overwrite([Path(out)], [Path(cameras), Path(points)])
    found = triangulate_folder(read_cameras(cameras), Path(points), method=method)
    if out is not None:
        result = found.triangulation
        columns = axes(result.points) | {"residual_px": result.residual_px.round(3), "cameras": result.used.sum(axis=0)}
        with atomic_file(Path(out)) as temporary:
            write_points(temporary, found.frames, found.names, columns)
    return found
