"""`recon calibrate` and `recon triangulate`. Neither needs torch."""

from pathlib import Path

from calibration.control import Calibration, Model
from calibration.triangulation import Method
from recon.errors import InputError
from recon.formats.atomic import atomic_file, refuse_to_overwrite
from recon.formats.cameras import read_cameras, write_cameras
from recon.formats.points import axes, write_points
from recon.formats.tables import read_text
from recon.trial.points import NamedPoints, triangulate_folder
from recon.trial.rig import calibrate_rig, calibration_summary
from recon.trial.settings import read_settings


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
