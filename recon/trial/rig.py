"""A trial's cameras: read from a calibration file, or calibrated from its control frame."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from calibration.camera import Camera
from calibration.control import Calibration, Model, calibrate
from calibration.errors import CalibrationError
from recon.errors import InputError
from recon.formats.cameras import read_cameras
from recon.formats.control_frame import read_clicks, read_control_frame
from recon.formats.images import VIDEO_SUFFIXES, Video, image_size, numbered_images
from recon.trial.layout import TABLE_SUFFIXES, choose, entry, per_camera
from recon.trial.settings import TrialSettings


@dataclass(frozen=True)
class CameraRig:
    cameras: tuple[Camera, ...]
    calibration: Calibration | None  # None if the cameras were read from a file
    files: tuple[Path, ...]


def load_rig(folder: Path, settings: TrialSettings, wanted: Sequence[str] | None = None) -> CameraRig:
    """The file that `trial.toml` names comes first, then the control frame, then `cameras.toml`."""
    path = folder / settings.cameras if settings.cameras else entry(folder, "cameras.toml")
    if not settings.cameras and "frame" in per_camera(entry(folder, "calibration"), TABLE_SUFFIXES):
        return calibrate_rig(folder, settings, wanted)
    if not settings.cameras and not path.exists():
        raise InputError(
            f"{folder} has no calibration. Add calibration/frame.csv with a file of clicks per camera, or cameras.toml."
        )
    cameras = read_cameras(path, units=settings.units)
    names = choose((camera.name for camera in cameras), wanted, path)
    return CameraRig(tuple(camera for camera in cameras if camera.name in names), None, (path,))


def calibrate_rig(
    folder: Path, settings: TrialSettings, wanted: Sequence[str] | None = None, model: Model = "auto"
) -> CameraRig:
    source = entry(folder, "calibration")
    files = per_camera(source, TABLE_SUFFIXES)
    if "frame" not in files:
        raise InputError(f"{source / 'frame.csv'} is missing. Add it, with the columns point, x, y, z.")
    frame = files.pop("frame")
    names, points = read_control_frame(frame, settings.units)
    paths = {name: files[name.casefold()] for name in choose((path.stem for path in files.values()), wanted, source)}
    clicks = {name: read_clicks(path, names) for name, path in paths.items()}
    sizes = {name: _image_size(folder, settings, name) for name in paths}
    try:
        calibration = calibrate(points, clicks, sizes, names=names, model=model)
    except CalibrationError as error:
        raise CalibrationError(f"{source}: {error}") from error
    return CameraRig(calibration.cameras, calibration, (frame, *paths.values()))


def _image_size(folder: Path, settings: TrialSettings, name: str) -> tuple[int, int]:
    if settings.image_size:
        return settings.image_size
    if video := per_camera(entry(folder, "videos"), VIDEO_SUFFIXES).get(name.casefold()):
        return Video.open(video).size
    masks = per_camera(entry(folder, "masks"), None).get(name.casefold())
    for path in numbered_images(masks).values() if masks else []:
        return image_size(path)
    raise InputError(f"{folder / 'trial.toml'} gives no image size for {name}. Add image_size = [width, height].")


def calibration_summary(calibration: Calibration) -> dict[str, Any]:
    """The calibration's figures, as plain data."""
    cameras = {
        fit.camera.name: {
            "clicks": fit.clicks,
            "reprojection_rms_px": fit.reprojection_rms_px,
            "left_out_px": fit.rejected_px,
        }
        for fit in calibration.fits
    }
    held_out = {"held_out": asdict(calibration.held_out)} if calibration.held_out else {}
    return {"model": calibration.model, **held_out, "cameras": cameras}
