"""Make the cameras agree on one person's points: undo slips, bring them into step, and leave out a wrong camera."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from calibration.consistency import find_mix_up, wrong_cameras
from calibration.timing import find_offsets
from recon.errors import InputError
from recon.formats.keypoints.detections import Detections
from recon.formats.names import names_text
from recon.trial.clock import Clock
from recon.trial.views import on_one_clock, turned

_MIN_CONFIDENCE_SHARE = 0.08  # of the highest. A point that its detector hardly believes says nothing of the camera.
_MIN_CAMERAS_TO_OUTVOTE = 3
_NOTABLE_OFFSET_FRAMES = 3.0  # A larger offset that is too uncertain to apply gets a note.


@dataclass(frozen=True, kw_only=True)
class OffsetEstimate:
    """A camera's offset as the motion of the keypoints shows it, whether or not it was significant enough to apply."""

    frames: float  # the whole offset, including what was declared
    sigma: float  # its standard error, in frames
    correction: float  # what is certain enough to add to the declared offset, in frames
    remaining_error: float  # the RMS error of the offset after that, in frames


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """The cameras' points after `reconcile`, and what was done to them. The dictionaries are by camera."""

    detections: dict[str, Detections]  # of the cameras that were kept, the right way up
    clocks: dict[str, Clock]
    offset_estimates: dict[str, OffsetEstimate]  # empty if no offsets were sought
    upside_down: tuple[str, ...]  # the cameras whose points were turned by 180 degrees
    left_out: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class _Points:
    """One person's points in the `frames` by which the cameras are judged. Each of the `cameras` has detections."""

    source: Path
    cameras: Sequence[CameraModel]
    detections: Mapping[str, Detections]
    frames: Array

    def pixels(self, clocks: Mapping[str, Clock]) -> Array:
        """Return the confident points (camera, frame, point, 2), interpolated to the frames."""
        in_order = {camera.name: self.detections[camera.name] for camera in self.cameras}
        pixels, confidence = on_one_clock(in_order, clocks, self.frames)
        confident = confidence > _MIN_CONFIDENCE_SHARE * confidence.max(initial=0)
        return np.where(confident[..., None], pixels, np.nan).swapaxes(0, 1)


def reconcile(
    source: Path,
    cameras: Sequence[CameraModel],
    detections: Mapping[str, Detections],
    clocks: Mapping[str, Clock],
    frames: Array,
    *,
    undo_slips: bool = True,
    synchronise: bool = True,
    leave_out_wrong: bool = True,
) -> Agreement:
    """Check one person's points against the calibration, and put right what can be.

    Args:
        source: Where the detections are from, for errors.
        cameras: The calibrated cameras. Those without detections are not judged.
        detections: By camera, with at most one row in a frame.
        clocks: By camera, as declared.
        frames: The trial's frames by which to judge.
        undo_slips: Whether to look for cameras that are upside down, mirrored or exchanged. It needs their true sizes.
        synchronise: Whether to correct the clocks by the motion of the points.
        leave_out_wrong: Whether to leave out a camera that disagrees with the others.

    Raises:
        InputError: Cameras are exchanged or mirrored, or they disagree and are too few to tell which is wrong.
    """
    with_points = [camera for camera in cameras if camera.name in detections]
    points = _Points(source=source, cameras=with_points, detections=detections, frames=frames)
    notes = []

    upside_down = _find_upside_down(points, clocks) if undo_slips else []
    if upside_down:
        points = replace(points, detections=turned_over(detections, upside_down))
        notes.append(
            f"The pictures of {_joined(upside_down)} are upside down against the calibration, and were turned. "
            "Declare turn = 180 for them in trial.toml, so that `recon label` and `recon detect` turn them too."
        )

    # Bad timing looks like a wrong camera, and a wrong camera spoils the timing. So the clocks are found first, and
    # found again without any camera that is wrong.
    estimates = _estimate_offsets(points, clocks) if synchronise else {}
    faults = _find_wrong_cameras(points, _corrected_clocks(clocks, estimates)) if leave_out_wrong else {}
    if faults:
        notes += [f"{fault}. It was left out: check its calibration and its files." for fault in faults.values()]
        points = replace(points, cameras=[camera for camera in points.cameras if camera.name not in faults])
        estimates = _estimate_offsets(points, clocks) if synchronise else {}

    corrected = _corrected_clocks(clocks, estimates)
    uncertain = [
        name
        for name, estimate in estimates.items()
        if abs(estimate.frames - corrected[name].offset) > _NOTABLE_OFFSET_FRAMES
    ]
    if uncertain:
        notes.append(
            f"{', '.join(uncertain)} may be out of step, but the motion cannot tell by how much: it is too slow or too "
            "brief, or looks the same a stroke later. No correction was made. Film a flash and use `recon sync`, or "
            "give the offsets in sync.toml."
        )
    return Agreement(
        detections={camera.name: points.detections[camera.name] for camera in points.cameras},
        clocks=corrected,
        offset_estimates=estimates,
        upside_down=tuple(camera.name for camera in upside_down),
        left_out=tuple(faults),
        notes=tuple(notes),
    )


def turned_over(detections: Mapping[str, Detections], cameras: Sequence[CameraModel]) -> dict[str, Detections]:
    """Return the `detections`, by camera, with those of `cameras` turned by 180 degrees."""
    sizes = {camera.name: camera.size for camera in cameras}
    return {name: turned(view, 180, sizes[name]) if name in sizes else view for name, view in detections.items()}


def _find_upside_down(points: _Points, clocks: Mapping[str, Clock]) -> list[CameraModel]:
    """The cameras whose points are upside down. The other slips need the user, and raise `InputError`."""
    mix_up = find_mix_up(points.cameras, points.pixels(clocks))
    if mix_up is None:
        return []
    cameras = [points.cameras[index] for index in mix_up.cameras]
    if mix_up.kind == "exchanged":
        raise InputError(
            f"{points.source}: {_joined(cameras)} disagree with the calibration, and agree with it when exchanged. "
            "Their 2D points, or their calibration files, bear each other's names: rename them."
        )
    if mix_up.kind == "mirrored":
        raise InputError(
            f"{points.source}: the points of {_joined(cameras)} fit the calibration only if y counts from the other "
            'edge of the image. Declare keypoint_origin, such as "bottom-left", in trial.toml or by --keypoint-origin.'
        )
    return cameras


def _find_wrong_cameras(points: _Points, clocks: Mapping[str, Clock]) -> dict[str, str]:
    """For each camera that disagrees with the others, a clause that says by how much."""
    faults = {}
    for index, (error_px, usual_px) in wrong_cameras(points.cameras, points.pixels(clocks)).items():
        name = points.cameras[index].name
        faults[name] = (
            f"{name} misses the other cameras' points by {error_px:.0f} px, while they agree to {usual_px:.1f} px"
        )
    remaining = len(points.cameras) - len(faults)
    if faults and remaining < max(_MIN_CAMERAS_TO_OUTVOTE, len(faults) + 1):
        raise InputError(
            f"{points.source}: {'; '.join(faults.values())}. Too few are left to be sure which is wrong. Check each "
            "camera's calibration, points and timing (`recon sync`), or choose the good ones with --cameras."
        )
    return faults


def _estimate_offsets(points: _Points, clocks: Mapping[str, Clock]) -> dict[str, OffsetEstimate]:
    remaining = find_offsets(points.cameras, points.pixels(clocks))
    return {
        camera.name: OffsetEstimate(
            frames=clocks[camera.name].offset + float(remaining.frames[index]),
            sigma=float(remaining.sigma[index]),
            correction=float(remaining.corrections[index]),
            remaining_error=float(remaining.remaining_errors[index]),
        )
        for index, camera in enumerate(points.cameras)
    }


def _corrected_clocks(clocks: Mapping[str, Clock], estimates: Mapping[str, OffsetEstimate]) -> dict[str, Clock]:
    return dict(clocks) | {name: clocks[name].shifted(estimate.correction) for name, estimate in estimates.items()}


def _joined(cameras: Sequence[CameraModel]) -> str:
    return names_text([camera.name for camera in cameras])
