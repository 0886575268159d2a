"""Several cameras' 2D points: match their files with the cameras, and put them in one pixel frame and on one clock."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import isclose
from pathlib import Path

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from recon.errors import InputError
from recon.formats.declared import Declared, Size, transformed
from recon.formats.keypoints.detections import Detections, all_names
from recon.formats.keypoints.files import in_our_pixels, point_files, point_sources, read_source
from recon.formats.names import match_names
from recon.formats.points import require_size
from recon.trial.clock import Clock
from recon.trial.layout import by_camera, require_cameras_for

_SAME_RATE = 1e-4  # It tells 29.97 from 30.


def raw_views(
    source: Path,
    cameras: Sequence[str],
    declared: Declared,
    *,
    complete: bool,
    renames: Mapping[str, str] | None = None,
    rates: Mapping[str, float] | None = None,
) -> dict[str, Detections]:
    """Read each camera's 2D points, in the files' own pixels.

    Args:
        source: One file with every camera, or a folder with a file or a subfolder for each.
        cameras: The cameras' names.
        declared: What the files may not say.
        complete: Whether points that belong to none of the cameras are an error.
        renames: Our names for the cameras that a single file names.
        rates: The frames per second of any cameras that have their own, at which their times are counted.

    Returns:
        The detections of each camera that has any, in the order of `cameras`.

    Raises:
        InputError: A file is faulty, or fewer than two cameras have points.
    """
    paths = point_sources(source)
    rates = rates or {}
    if len(paths) == 1:
        (path,) = paths.values()
        rates_differ = any(not isclose(rate, declared.fps or rate, rel_tol=_SAME_RATE) for rate in rates.values())
        declared = replace(declared, rates_differ=rates_differ)
        by_label = {(renames or {}).get(label, label): view for label, view in read_source(path, declared).items()}
        if complete:
            # DLTdv's table has columns even for a camera that was not used.
            used = {label: view.path for label, view in by_label.items() if view.confidence.any()}
            require_cameras_for(used, cameras)
        views = {camera: by_label[label] for camera, label in match_names(cameras, by_label, source).items()}
    else:
        camera_paths = by_camera(paths, cameras, complete=complete)
        views = {
            camera: _read_one_camera(path, replace(declared, fps=rates.get(camera, declared.fps)))
            for camera, path in camera_paths.items()
        }
    require_two_views(source, views, cameras)
    return views


def _read_one_camera(path: Path, declared: Declared) -> Detections:
    views = read_source(path, declared)
    if len(views) > 1:
        raise InputError(f"{path} holds several cameras, so it must be alone in its folder. Move the others.")
    return next(iter(views.values()))


def require_two_views(source: Path, views: Collection[str], cameras: Sequence[str]) -> None:
    """Raise `InputError` unless `source` has `views` from at least two of the `cameras`."""
    if len(views) < 2:
        raise InputError(
            f"{source} has 2D points for {len(views)} of the cameras, and 3D needs at least two. "
            f"Give a file per camera, such as {cameras[0]}.csv, with the columns frame, joint, x, y."
        )


def read_views(
    source: Path,
    cameras: Sequence[CameraModel],
    declared: Declared,
    *,
    complete: bool,
    rename: Callable[[Sequence[str]], Sequence[str]] = tuple,
    renames: Mapping[str, str] | None = None,
    rates: Mapping[str, float] | None = None,
    turns: Mapping[str, int] | None = None,
) -> dict[str, Detections]:
    """Read each camera's 2D points as `raw_views` does, but in the calibration's pixels and all with the same names.

    `rename` gives our names for a file's. `turns` has, by camera, the degrees clockwise from the picture in which
    the points were found to the calibration's.
    """
    sizes = {camera.name: camera.size for camera in cameras}
    views = {}
    as_stored = raw_views(source, list(sizes), declared, complete=complete, renames=renames, rates=rates)
    for name, view in as_stored.items():
        turn = (turns or {}).get(name, 0)
        unturned_size = sizes[name][::-1] if turn % 180 else sizes[name]
        our_name = dict(zip(view.names, rename(view.names), strict=True))
        renamed = view.renamed(our_name.__getitem__)
        from_top_left = in_our_pixels(renamed, name, replace(declared, image_size=unturned_size))
        views[name] = turned(from_top_left, turn, sizes[name])
    return with_same_names(views)


def with_same_names(views: Mapping[str, Detections]) -> dict[str, Detections]:
    """Give each camera every point that any of them names, in one order. Those that it lacked are missing."""
    names = all_names(list(views.values()))
    row_count = sum(len(view.frames) for view in views.values())
    require_size(next(iter(views.values())).path.parent, row_count, len(names))
    return {camera: view if view.names == names else view.with_names(names) for camera, view in views.items()}


def for_every_camera(views: Mapping[str, Detections], cameras: Sequence[str]) -> dict[str, Detections]:
    """Return the views of exactly these `cameras`, in their order. One that had none gets a view with no rows."""
    empty = next(iter(views.values())).rows(np.zeros(0, int))
    return {camera: views.get(camera, empty) for camera in cameras}


def turned(view: Detections, degrees: int, size: Size) -> Detections:
    """Return the points of a picture that is turned clockwise by 0, 90, 180 or 270 `degrees`, and then has `size`."""
    if degrees == 0:
        return view
    right = size[0] - 1
    bottom = size[1] - 1
    turned_from_original = {
        90: [[0, -1, right], [1, 0, 0]],
        180: [[-1, 0, right], [0, -1, bottom]],
        270: [[0, 1, 0], [-1, 0, bottom]],
    }
    return replace(view, pixels=transformed(view.pixels, np.array(turned_from_original[degrees])))


def on_one_clock(views: Mapping[str, Detections], clocks: Mapping[str, Clock], frames: Array) -> tuple[Array, Array]:
    """Interpolate one person's points in each camera to the trial's `frames`.

    Returns:
        The pixels (frame, camera, point, 2) and the confidence (frame, camera, point), in the order of `views`.
    """
    _require_room(views, frames)
    pixels, confidence = zip(
        *(clocks[name].interpolated_points(view, frames) for name, view in views.items()), strict=True
    )
    return np.stack(pixels, axis=1), np.stack(confidence, axis=1)


def nearest_pictures(
    views: Mapping[str, Detections], clocks: Mapping[str, Clock], frames: Array
) -> tuple[Array, Array]:
    """Do as `on_one_clock`, but give each camera's nearest picture as it is. `picture_times` says when it was taken."""
    _require_room(views, frames)
    pixels, confidence = zip(*(clocks[name].nearest_points(view, frames) for name, view in views.items()), strict=True)
    return np.stack(pixels, axis=1), np.stack(confidence, axis=1)


def picture_times(clocks: Iterable[Clock], frames: Array, fps: float) -> Array:
    """Return when each camera took its nearest picture to each frame: (frame, camera), in seconds from `frames[0]`."""
    remainders = np.column_stack([clock.nearest(frames)[1] for clock in clocks])
    return ((frames - frames[0])[:, None] + remainders) / fps


def _require_room(views: Mapping[str, Detections], frames: Array) -> None:
    first = next(iter(views.values()))
    require_size(first.path.parent, len(frames), len(views) * len(first.names))


def files_of(views: Mapping[str, Detections]) -> list[Path]:
    """Return the files that the views were read from, each once."""
    files = []
    for path in dict.fromkeys(view.path for view in views.values()):
        files += point_files(path) if path.is_dir() else [path]
    return files
