"""Where the images do not bear out the fitted body: by part, camera and frame."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from pydantic import Field

from calibration.common import Array
from fitting.body.names import LIMB_JOINTS
from fitting.body.parts import PARTS, Part
from fitting.result import Fit
from recon.formats.names import names_text
from recon.kinematics.phrases import FrameSpan, frame_spans, frames_text, points_text
from recon.results.trial_record import Record


class Conflict(Record):
    """Parts of one limb, or the trunk or the head, that the silhouettes contradict."""

    parts: list[str]
    cameras: list[str]
    frames: list[FrameSpan]

    @property
    def note(self) -> str:
        """The same in words."""
        return (
            f"The silhouettes in {names_text(self.cameras)} contradict the {names_text(self.parts)} in "
            f"{frames_text(self.frames)}, so sigma is raised. Check those masks and keypoints."
        )


class SoughtLimb(Record):
    """Parts of one limb whose keypoints are missing or on the other limb, and that the silhouettes placed instead."""

    parts: list[str]
    frames: list[FrameSpan]

    @property
    def note(self) -> str:
        """The same in words."""
        return (
            f"No keypoints place the {names_text(self.parts)} in {frames_text(self.frames)}. "
            "They were found in the silhouettes, so sigma is raised."
        )


class StrayView(Record):
    """Frames of one camera that were left out, since they disagree with the other cameras."""

    camera: str
    frames: list[FrameSpan]

    @property
    def note(self) -> str:
        """The same in words."""
        return (
            f"{self.camera} disagrees with the other cameras in {frames_text(self.frames)}, and was left out there. "
            "Check whether it moved."
        )


class EmptyJoints(Record):
    """Limb joints that are too uncertain to be given, in frames that have a result."""

    joints: list[str]
    frames: list[FrameSpan]  # in which any of them is empty

    @property
    def note(self) -> str:
        """The same in words."""
        return f"Too uncertain to give, and left empty: the {points_text(self.joints)} in {frames_text(self.frames)}."


class Doubts(Record):
    """All that is in doubt in one result."""

    conflicts: list[Conflict]
    stray_views: list[StrayView]
    empty_joints: list[EmptyJoints]
    sought_limbs: list[SoughtLimb] = Field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        """A sentence or two on each."""
        kinds = (self.conflicts, self.sought_limbs, self.stray_views, self.empty_joints)
        return [doubt.note for doubts in kinds for doubt in doubts]


def find_doubts(fit: Fit, frames: Array, cameras: Sequence[str]) -> Doubts | None:
    """What is in doubt in the `fit`, or None if nothing is. `frames` (frame,) and `cameras` name its axes."""
    stray_views = [
        StrayView(camera=camera, frames=frame_spans(frames, is_stray))
        for camera, is_stray in zip(cameras, fit.stray_views.T, strict=True)
        if is_stray.any()
    ]
    doubts = Doubts(
        conflicts=_conflicts(fit, frames, cameras),
        stray_views=stray_views,
        empty_joints=_empty_joints(fit, frames),
        sought_limbs=_sought_limbs(fit, frames),
    )
    return doubts if doubts.notes else None


def _conflicts(fit: Fit, frames: Array, cameras: Sequence[str]) -> list[Conflict]:
    conflicts = []
    for limb in _limbs():
        of_limb = fit.conflicts[..., [PARTS.index(part) for part in limb]] & fit.known[:, None, None]
        if of_limb.any():
            conflict = Conflict(
                parts=[part.name for part in compress(limb, of_limb.any(axis=(0, 1)))],
                cameras=list(compress(cameras, of_limb.any(axis=(0, 2)))),
                frames=frame_spans(frames, of_limb.any(axis=(1, 2))),
            )
            conflicts.append(conflict)
    return conflicts


def _sought_limbs(fit: Fit, frames: Array) -> list[SoughtLimb]:
    found = []
    for limb in _limbs():
        of_limb = fit.sought[:, [PARTS.index(part) for part in limb]] & fit.known[:, None]
        if of_limb.any():
            parts = [part.name for part in compress(limb, of_limb.any(axis=0))]
            found.append(SoughtLimb(parts=parts, frames=frame_spans(frames, of_limb.any(axis=1))))
    return found


def _empty_joints(fit: Fit, frames: Array) -> list[EmptyJoints]:
    """The hands and feet are left out, since they are empty in any trial without masks."""
    is_empty = dict(zip(fit.names, np.isnan(fit.sigma).T & fit.known, strict=True))
    found = []
    for limb in _limbs():
        points = dict.fromkeys(point for part in limb for point in (part.bones[0], part.end))
        joints = [point for point in points if point in LIMB_JOINTS and is_empty[point].any()]
        if joints:
            any_is_empty = np.any([is_empty[joint] for joint in joints], axis=0)
            found.append(EmptyJoints(joints=joints, frames=frame_spans(frames, any_is_empty)))
    return found


def _limbs() -> list[list[Part]]:
    """The `PARTS` of each arm and leg together, and the trunk and the head alone."""
    limb_of_part: dict[str, list[Part]] = {}
    for part in PARTS:
        limb_of_part[part.name] = limb_of_part[part.parent] if part.parent else []
        limb_of_part[part.name].append(part)
    return [limb_of_part[part.name] for part in PARTS if not part.parent]
