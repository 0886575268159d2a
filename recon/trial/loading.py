"""A trial's folder, read and checked against itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from calibration.camera import Array, Camera
from fitting.body.names import LANDMARKS
from fitting.observations import Observations
from recon.errors import InputError
from recon.formats.axes import AXES, axis_vector
from recon.formats.images import VIDEO_SUFFIXES, Video, numbered_images
from recon.formats.points import Keypoints, joint_name, read_keypoints
from recon.trial.layout import TABLE_SUFFIXES, entry, per_camera
from recon.trial.rig import CameraRig, load_rig
from recon.trial.settings import TrialSettings, read_settings

MAX_FRAMES = 5000


@dataclass(frozen=True)
class Trial:
    folder: Path
    settings: TrialSettings
    rig: CameraRig
    frames: Array  # consecutive frame numbers
    observations: Observations  # without the outlines, which take time to trace
    masks: dict[str, dict[int, Path]]  # by camera and frame
    videos: dict[str, Video]
    files: tuple[Path, ...]  # the settings, calibration and keypoints
    notes: tuple[str, ...]  # what was set aside, and why


def load_trial(
    folder: str | Path,
    *,
    cameras: Sequence[str] | None = None,
    keypoints: str | Path | None = None,
    masks: str | Path | bool = True,
    frames: slice = slice(None),
) -> Trial:
    """`keypoints` and `masks` are folders to use instead of the trial's own; `masks=False` uses none."""
    folder = Path(folder)
    settings = read_settings(folder)
    rig = load_rig(folder, settings, cameras)
    keypoint_folder = Path(keypoints) if keypoints else entry(folder, "keypoints")
    tables = keypoint_files(keypoint_folder, rig.cameras, complete=cameras is None)
    folders = mask_folders(folder, masks, rig.cameras, complete=cameras is None)
    used = tuple(camera for camera in rig.cameras if camera.name in tables | folders)
    notes = [f"{c.name} is calibrated but has no keypoints or masks." for c in rig.cameras if c not in used]

    found = read_keypoints(list(tables.values()), joint_name)
    numbers = _frame_range(found, frames, keypoint_folder)
    names, pixels, confidence = _on_grid(found, tables, used, numbers)
    if ignored := [name for name in found.names if name not in names]:
        notes.append(f"These keypoints are not points of the body model, and were not used: {', '.join(ignored)}.")
    if not names:
        raise InputError(f"{keypoint_folder} has no joint that is known. Use names such as left_knee and neck.")
    mask_paths = {name: numbered_images(path) for name, path in folders.items()}
    mask_paths = {name: {f: paths[f] for f in numbers.tolist() if f in paths} for name, paths in mask_paths.items()}
    if mask_paths and not any(mask_paths.values()):
        raise InputError(
            f"{next(iter(folders.values())).parent} has no mask for frames {numbers[0]} to {numbers[-1]}. "
            "Number the masks as the keypoints are, or use --no-masks."
        )
    video_paths = _match(per_camera(entry(folder, "videos"), VIDEO_SUFFIXES), used)
    videos = {name: Video.open(path) for name, path in video_paths.items()}
    _check_sizes(folder, settings, used, videos)
    _check_up(folder, settings, used)
    observations = Observations(
        used,
        _frame_rate(folder, settings, videos),
        names,
        pixels,
        confidence,
        height_m=settings.height,
        mass_kg=settings.mass,
    )
    files = (folder / "trial.toml", *rig.files, *tables.values())
    return Trial(folder, settings, rig, numbers, observations, mask_paths, videos, files, tuple(notes))


def _match(paths: dict[str, Path], cameras: Iterable[Camera], *, complete: bool = False) -> dict[str, Path]:
    """Paths by camera. If `complete`, every path must have its camera."""
    names = {camera.name.casefold(): camera.name for camera in cameras}
    for path in (path for key, path in paths.items() if complete and key not in names):
        raise InputError(
            f"{path} belongs to no calibrated camera ({', '.join(names.values())}). "
            "Rename it, calibrate that camera, or name the cameras to use with --cameras."
        )
    return {name: paths[key] for key, name in names.items() if key in paths}


def keypoint_files(folder: Path, cameras: Sequence[Camera], *, complete: bool = True) -> dict[str, Path]:
    files = _match(per_camera(folder, TABLE_SUFFIXES), cameras, complete=complete)
    if len(files) < 2:
        raise InputError(
            f"{folder} has 2D points for {len(files)} of the cameras, and 3D needs at least two. "
            f"Give a file per camera, such as {cameras[0].name}.csv, with the columns frame, joint, x, y."
        )
    return files


def mask_folders(
    folder: Path, masks: str | Path | bool, cameras: Sequence[Camera], *, complete: bool
) -> dict[str, Path]:
    if masks is False:
        return {}
    source = entry(folder, "masks") if masks is True else Path(masks)
    found = _match(per_camera(source, None), cameras, complete=complete)
    if not found and (masks is not True or (source.is_dir() and any(source.iterdir()))):
        raise InputError(
            f"{source} has no folder of masks for any camera. Lay them out as in {cameras[0].name}/000000.png."
        )
    return found


def _frame_range(found: Keypoints, wanted: slice, folder: Path) -> Array:
    present = found.frames[np.isfinite(found.pixels).any(axis=(1, 2, 3))]
    if not len(present):
        raise InputError(f"{folder} holds no points: every row is empty or marked missing. Check the export.")
    first, last = int(found.frames[0]), int(found.frames[-1])
    start, stop = max(wanted.start or 0, first), last + 1 if wanted.stop is None else min(wanted.stop, last + 1)
    if start >= stop:
        raise InputError(f"{folder} has frames {first} to {last}, and none of those asked for. Change --frames.")
    if stop - start > MAX_FRAMES:
        raise InputError(
            f"{folder} spans {stop - start} frames, and the limit is {MAX_FRAMES}. Choose a part with --frames."
        )
    return np.arange(start, stop)


def _on_grid(
    found: Keypoints, tables: dict[str, Path], cameras: Sequence[Camera], frames: Array
) -> tuple[tuple[str, ...], Array, Array]:
    """The known joints, in every frame and camera. A point outside its image is a guess, and counts as missing."""
    names = tuple(name for name in LANDMARKS if name in found.names)
    rows, columns = np.isin(found.frames, frames), [found.names.index(name) for name in names]
    pixels = np.full((len(frames), len(cameras), len(names), 2), np.nan)
    confidence = np.zeros(pixels.shape[:-1])
    for index, camera in ((index, camera) for index, camera in enumerate(cameras) if camera.name in tables):
        view = list(tables).index(camera.name)
        points = found.pixels[rows, view][:, columns]
        given, inside = np.isfinite(points).all(axis=-1), camera.contains(points)
        if given.any() and (not inside.any() or np.abs(points[given]).max() <= 2):
            raise InputError(
                f"{tables[camera.name]}: the points do not lie in the {camera.size[0]}x{camera.size[1]} image. "
                "Give them in its pixels, from the top-left corner."
            )
        place = found.frames[rows] - frames[0], index
        pixels[place], confidence[place] = (
            np.where(inside[..., None], points, np.nan),
            found.confidence[rows, view][:, columns],
        )
    return names, pixels, confidence


def _check_sizes(folder: Path, settings: TrialSettings, cameras: Sequence[Camera], videos: dict[str, Video]) -> None:
    for camera in cameras:
        claims = [(folder / "trial.toml", settings.image_size)] if settings.image_size else []
        claims += [(video.path, video.size) for name, video in videos.items() if name == camera.name]
        for path, size in ((path, size) for path, size in claims if size != camera.size):
            raise InputError(
                f"{path} has the image size {size[0]}x{size[1]}, but {camera.name} is calibrated for "
                f"{camera.size[0]}x{camera.size[1]}. Use footage and a calibration of one size."
            )


def _check_up(folder: Path, settings: TrialSettings, cameras: Sequence[Camera]) -> None:
    """Depth and pitch would be silently wrong if z were taken for up where the cameras plainly say otherwise."""
    image_up = -np.mean([camera.rotation[1] for camera in cameras], axis=0)
    likeliest = max(AXES, key=lambda axis: axis_vector(axis) @ image_up)
    if "up" not in settings.model_fields_set and likeliest != "z" and axis_vector(likeliest) @ image_up > 0.7:
        raise InputError(
            f"{folder / 'trial.toml'} does not say which axis points up, and the cameras suggest that it is not z. "
            f'Add up = "{likeliest}", or up = "z" if the cameras are turned.'
        )


def _frame_rate(folder: Path, settings: TrialSettings, videos: dict[str, Video]) -> float:
    if settings.fps:
        return settings.fps
    rates = [video.fps for video in videos.values()]
    if rates and min(rates) >= 1 and max(rates) - min(rates) < 0.01:
        return rates[0]
    reason = f"the videos' rates differ ({', '.join(f'{rate:g}' for rate in rates)})" if rates else "there is no video"
    raise InputError(f"{folder / 'trial.toml'} gives no frame rate, and {reason}. Add a line such as fps = 50.")
