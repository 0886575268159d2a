"""A trial's 2D joints: those of the body model, inside the image."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from calibration.camera import Camera
from fitting.body.names import LANDMARKS
from recon.errors import InputError
from recon.formats.declared import Declared
from recon.formats.joint_names import joint_name
from recon.formats.keypoints.detections import Detections
from recon.trial.recordings import declared_turns
from recon.trial.settings import TrialSettings
from recon.trial.views import read_views


def read_joints(
    folder: Path, settings: TrialSettings, source: Path, cameras: Sequence[Camera], fps: float | None, *, complete: bool
) -> tuple[dict[str, Detections], list[str]]:
    """By camera, and notes about them."""
    mapped = {joint_name(theirs): ours for theirs, ours in settings.joint_names.items()}
    views = read_views(
        source, cameras, Declared(origin=settings.keypoint_origin, fps=fps, layout=settings.layout), complete=complete,
        rename=lambda name: mapped.get(joint_name(name), joint_name(name)), renames=settings.camera_names,
        turns=declared_turns(folder, settings, [camera.name for camera in cameras]),
    )  # fmt: skip
    found, notes = next(iter(views.values())).names, list(dict.fromkeys(v.note for v in views.values() if v.note))
    names = [name for name in LANDMARKS if name in found]
    if ignored := [name for name in found if name not in names]:
        notes.append(f"These keypoints are not points of the body model, and were not used: {', '.join(ignored)}.")
    if found and not names:
        raise InputError(
            f"{source} has no joint that is known, only {', '.join(found[:8])}. Use names such as left_knee and neck, "
            "or pair yours with them under [joint_names] in trial.toml."
        )
    return {c.name: _inside(views[c.name].with_names(names), c) for c in cameras if c.name in views}, notes


def _inside(view: Detections, camera: Camera) -> Detections:
    """A point outside its image is a guess, and counts as missing."""
    given, inside = view.confidence > 0, camera.contains(view.pixels)
    if given.any() and (not inside.any() or np.abs(view.pixels[given]).max() <= 2):
        raise InputError(
            f"{view.path}: the points do not lie in the {camera.size[0]}x{camera.size[1]} image. "
            "Give them in its pixels, and declare keypoint_origin if that is not the top-left corner."
        )
    return replace(view, pixels=np.where(inside[..., None], view.pixels, np.nan), confidence=view.confidence * inside)
