"""A trial's keypoints: its own, or a detector's. Only the body model's points are kept, and only inside the image."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration.camera_model import CameraModel
from fitting.body.names import LANDMARKS
from recon.errors import InputError
from recon.formats.declared import Declared
from recon.formats.joint_names import joint_name, layout_names
from recon.formats.keypoints.detections import Detections, all_notes
from recon.trial.masks import Masks
from recon.trial.rates import recording_rates
from recon.trial.recordings import declared_turns
from recon.trial.setup import Setup
from recon.trial.views import files_of, read_views, require_two_views, with_same_names

_MAX_NORMALISED = 2.0  # Coordinates that never pass this are fractions of the image, and not pixels.
_NAMES_SHOWN = 8


@dataclass(frozen=True, kw_only=True)
class Keypoints:
    """Everybody's keypoints in each camera, in the calibration's pixels and the camera's own frame numbers."""

    source: Path  # the file or folder that errors name
    detections: dict[str, Detections]  # by camera, in the cameras' order, and all with the same names
    files: tuple[Path, ...] = ()  # those that were read
    notes: tuple[str, ...] = ()
    detected: bool = False  # whether our detector made them


def read_keypoints(setup: Setup, source: str | Path | None = None, *, masks: Masks | None = None) -> Keypoints:
    """Read keypoints that are as the trial declares them, with its origin, turns and names.

    Args:
        setup: The trial, which must have a calibration.
        source: A file or a folder in any format. By default it is the trial's own.
        masks: Those that go with them. In a trial with no videos, they tell whether the images were padded.

    Raises:
        InputError: A file is faulty or belongs to no camera, fewer than two cameras have points, no point is one
            of the body's, or the points do not lie in the image.
    """
    setup.require_rig()
    settings = setup.settings
    source = Path(source) if source else settings.path(setup.folder, "keypoints")
    cameras = masks.cameras if masks else setup.cameras
    paired_names = {joint_name(theirs): ours for theirs, ours in settings.joint_names.items()}

    def our_names(names: Sequence[str]) -> list[str]:
        spellings = zip(map(joint_name, names), layout_names(names), strict=True)
        return [paired_names.get(theirs, ours) for theirs, ours in spellings]

    detections = read_views(
        source,
        cameras,
        Declared(origin=settings.keypoint_origin, fps=setup.fps, layout=settings.layout),
        complete=setup.all_cameras,
        rename=our_names,
        renames=settings.camera_names,
        rates=recording_rates(setup.folder, settings, setup.camera_names, setup.videos),
        turns=declared_turns(setup.folder, settings, setup.camera_names),
    )
    return replace(_body_keypoints(source, cameras, detections), files=tuple(files_of(detections)))


def detected_keypoints(setup: Setup, detections: Mapping[str, Detections], *, source: Path) -> Keypoints:
    """Take the keypoints that a detector found in `setup.videos`. No file is read.

    They are in the pixels of those videos and have our names, so the trial's origin, turns and names do not apply.

    Args:
        setup: The trial, which must have a calibration.
        detections: By camera name, in its video's frame numbers.
        source: What errors should name as their source.

    Raises:
        InputError: Fewer than two cameras have detections.
    """
    setup.require_rig()
    in_order = {name: detections[name] for name in setup.camera_names if name in detections}
    require_two_views(source, in_order, setup.camera_names)
    return replace(_body_keypoints(source, setup.cameras, with_same_names(in_order)), detected=True)


def _body_keypoints(source: Path, cameras: Sequence[CameraModel], detections: Mapping[str, Detections]) -> Keypoints:
    """Keep the points of the body model, in its order. All the `detections` have the same names."""
    given_names = next(iter(detections.values())).names
    names = [name for name in LANDMARKS if name in given_names]
    if given_names and not names:
        raise InputError(
            f"{source} has no joint that is known, only {', '.join(given_names[:_NAMES_SHOWN])}. "
            "Use names such as left_knee and neck, or pair yours with them under [joint_names] in trial.toml."
        )
    notes = all_notes(detections.values())
    ignored = [name for name in given_names if name not in names]
    if ignored:
        notes.append(f"These keypoints are not points of the body model, and were not used: {', '.join(ignored)}.")
    kept = {
        camera.name: _inside_image(detections[camera.name].with_names(names), camera)
        for camera in cameras
        if camera.name in detections
    }
    return Keypoints(source=source, detections=kept, notes=tuple(notes))


def _inside_image(view: Detections, camera: CameraModel) -> Detections:
    """Mark as missing each point that is outside the image, since it is a guess."""
    given = view.confidence > 0
    inside = camera.contains(view.pixels)
    if given.any() and (not inside.any() or np.abs(view.pixels[given]).max() <= _MAX_NORMALISED):
        raise InputError(
            f"{view.path}: the points do not lie in the {camera.size[0]}x{camera.size[1]} image. "
            "Give them in its pixels, and declare keypoint_origin if that is not the top-left corner."
        )
    pixels = np.where(inside[..., None], view.pixels, np.nan)
    return replace(view, pixels=pixels, confidence=np.where(inside, view.confidence, 0.0)).without_empty_people()
