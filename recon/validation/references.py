"""A reference's points, brought to the result's frames and names."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.interpolate import CubicSpline

from calibration.common import Array
from recon.errors import InputError
from recon.formats.axes import y_up_from
from recon.formats.declared import Declared
from recon.formats.joint_names import joint_name, layout_names
from recon.formats.names import match_names
from recon.formats.subjects import subject_and_point
from recon.formats.trajectories import read_trajectories
from recon.kinematics.signals import runs
from recon.results.result import Result
from recon.trial.points import triangulate_views
from recon.trial.views import read_views

# A step between two samples is a gap if it is longer than either of these.
_MAX_STEP_S = 0.051
_MAX_STEP_OVER_MEDIAN = 1.5
_TIME_TOLERANCE_S = 2e-4  # Files round their times.


def digitised_joints(result: Result, folder: Path, rename: Mapping[str, str], origin: str | None = None) -> Array:
    """Triangulate manually digitised points with the result's cameras and clocks. They are not smoothed.

    Args:
        result: What they are to be compared with.
        folder: The 2D points, with an entry for each camera.
        rename: The result's name for any of the points.
        origin: Where their pixels count from, if not from the top left.

    Returns:
        The positions (frame, joint, 3) of the result's joints in its frames, in metres, with NaN where there is none.

    Raises:
        InputError: The points cannot be read or triangulated, or their names do not match the result's.
    """
    settings = result.run.settings
    labels = match_names([camera.name for camera in result.cameras], settings.turn, folder)
    turns = {camera: settings.turn[label] for camera, label in labels.items()}
    clocks = {camera: clock.clock for camera, clock in result.run.clocks.items()}
    views = read_views(
        folder,
        result.cameras,
        Declared(origin=origin, fps=result.fps),
        complete=False,
        renames=settings.camera_names,
        rates={camera: clock.rate(result.fps) for camera, clock in clocks.items()},
        turns=turns,
    )
    digitised = triangulate_views(folder, result.cameras, views, clocks=clocks)

    in_result = np.isin(digitised.frames, result.frames)
    points = np.full((len(result.frames), len(digitised.names), 3), np.nan)
    points[digitised.frames[in_result] - result.frames[0]] = digitised.triangulation.points[in_result]
    return _as_joints(points, digitised.names, result.names, rename, folder)


def recorded_joints(
    result: Result,
    path: Path,
    rename: Mapping[str, str],
    *,
    offset_s: float,
    units: str | None,
    up: str | None,
    fps: float | None,
) -> Array:
    """Read a file of 3D points, turn it to the result's vertical, and resample it to the result's times.

    Args:
        result: What it is to be compared with.
        path: A C3D file, a TRC file or a table.
        rename: The result's name for any of the points.
        offset_s: Time t in the file is t + `offset_s` in the result.
        units: The unit of length, for a file that names none.
        up: The file's vertical axis. By default it is y for TRC, and otherwise the result's.
        fps: The frame rate, for a file without times. By default it is the result's.

    Returns:
        The positions (frame, joint, 3) of the result's joints in its frames, in metres, with NaN where there is none.

    Raises:
        InputError: The file cannot be read, its names do not match the result's, or the two share no moment.
    """
    recorded = read_trajectories(path, Declared(fps=fps or result.fps, units=units))
    default_up = "y" if path.suffix.lower() == ".trc" else result.up
    result_from_file = y_up_from(result.up).T @ y_up_from(up or default_up)
    joints = _as_joints(recorded.points, recorded.names, result.names, rename, path) @ result_from_file.T

    time = recorded.time + offset_s
    resampled = np.stack([_resample(time, track, result.time) for track in joints.swapaxes(0, 1)], axis=1)
    if np.isnan(resampled).all():
        raise InputError(
            f"{path} runs from {time[0]:.3f} to {time[-1]:.3f} s, and the result "
            f"from {result.time[0]:.3f} to {result.time[-1]:.3f} s: they share no moment. Set --offset."
        )
    return resampled


def _resample(time: Array, track: Array, new_time: Array) -> Array:
    """`track` (sample, 3) at `new_time`, by a cubic spline. Nothing is made up in gaps or between sparse samples."""
    resampled = np.full((len(new_time), 3), np.nan)
    for samples in _unbroken_stretches(time, np.isfinite(track[:, 0])):
        times = time[samples]
        start, stop = np.searchsorted(new_time, [times[0] - _TIME_TOLERANCE_S, times[-1] + _TIME_TOLERANCE_S])
        if len(samples) == 1:
            resampled[start:stop] = track[samples]
        else:
            resampled[start:stop] = CubicSpline(times, track[samples])(new_time[start:stop])
    return resampled


def _unbroken_stretches(time: Array, known: Array) -> list[Array]:
    """The indices of each stretch of `known` samples that has no gap in `time`."""
    max_step_s = _MAX_STEP_S
    if len(time) > 1:
        max_step_s = min(max_step_s, _MAX_STEP_OVER_MEDIAN * np.median(np.diff(time)))
    stretches = []
    for run in runs(known):
        after_gaps = np.flatnonzero(np.diff(time[run]) > max_step_s) + 1
        stretches += np.split(np.arange(run.start, run.stop), after_gaps)
    return stretches


def _as_joints(
    points: Array, names: Sequence[str], joints: Sequence[str], rename: Mapping[str, str], source: Path
) -> Array:
    """Arrange the `points` (frame, name, 3) of `source` as (frame, joint, 3). Several for one joint give their mean."""
    our_names = np.array(_our_names(names, joints, rename, source))
    arranged = np.full((len(points), len(joints), 3), np.nan)
    for index, joint in enumerate(joints):
        if joint in our_names:
            arranged[:, index] = points[:, our_names == joint].mean(axis=1)
    return arranged


def _our_names(names: Sequence[str], joints: Sequence[str], rename: Mapping[str, str], source: Path) -> list[str]:
    """The joint of the result that each of the `names` in `source` stands for, or "". At least one stands for any.

    A name such as Ann:LKNE may be mapped with or without its subject. Only one subject's points are ever used.
    """
    rename = {joint_name(theirs): joint_name(ours) for theirs, ours in rename.items()}
    subjects, points = zip(*map(subject_and_point, names), strict=True)
    full_names = [joint_name(name) for name in names]
    short_names = [joint_name(point) for point in points]
    not_in_result = ", ".join(sorted(set(rename.values()) - set(joints)))
    if not_in_result:
        raise InputError(f"--map names {not_in_result}, which the result lacks. It has {', '.join(joints)}.")
    not_in_source = ", ".join(sorted(set(rename) - {*full_names, *short_names}))
    if not_in_source:
        raise InputError(f"--map names {not_in_source}, which {source} lacks. It has {', '.join(names[:30])}.")

    chosen_subjects = {
        subject for subject, name in zip(subjects, full_names, strict=True) if subject and name in rename
    }
    mapped = {}
    unmapped = {}
    for index, meaning in enumerate(layout_names(points)):
        if chosen_subjects and subjects[index] not in {*chosen_subjects, ""}:
            continue
        if joint := rename.get(full_names[index], rename.get(short_names[index])):
            mapped[index] = joint
        elif meaning in joints:
            unmapped[index] = meaning
    unmapped = {index: joint for index, joint in unmapped.items() if joint not in mapped.values()}
    paired = mapped | unmapped
    if not paired:
        raise InputError(
            f"{source} has none of the result's joints; its points are {', '.join(names[:12])}. "
            f"Name them as the result does, or pair them with options such as --map {names[0]}=left_knee."
        )
    _require_one_subject({names[index]: joint for index, joint in paired.items()}, source)
    _require_one_name_each({names[index]: joint for index, joint in unmapped.items()}, source)
    return [paired.get(index, "") for index in range(len(names))]


def _require_one_subject(joint_of_name: Mapping[str, str], source: Path) -> None:
    name_of_subject = {subject: name for name in joint_of_name if (subject := subject_and_point(name)[0])}
    if len(name_of_subject) > 1:
        example = next(iter(name_of_subject.values()))
        raise InputError(
            f"{source} has several subjects: {', '.join(name_of_subject)}. Choose one by the full name of any of its "
            f"points, as in --map {example}={joint_of_name[example]}."
        )


def _require_one_name_each(joint_of_name: Mapping[str, str], source: Path) -> None:
    """Points are averaged only where the user maps them to one joint."""
    first_name: dict[str, str] = {}
    for name, joint in joint_of_name.items():
        if first_name.setdefault(joint, name) != name:
            raise InputError(f"{source}: {first_name[joint]} and {name} are both {joint}. Remove or rename one.")
