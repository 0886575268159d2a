"""Which parts of the limbs the keypoints do not place."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import binary_propagation, maximum_filter1d, median_filter

from calibration.common import Array
from fitting.body.names import DETECTED, LANDMARKS, LIMB_JOINTS, both
from fitting.body.parts import PARTS
from fitting.body.rig import Posed
from fitting.evidence.sightings import Sightings
from fitting.frames import filled_from_neighbours, window_frames
from fitting.initialise.swaps import is_on_its_partner, partners
from fitting.problem import Problem

_TOUCHING_M = 0.08  # Two knees or elbows cannot be nearer than this.
_APART_M = 0.09  # across a camera's line of sight, at which its detector should tell two joints apart


@dataclass(frozen=True, kw_only=True)
class KeypointGaps:
    """Each array is (frame, part), and is true in and about a lasting gap at the part's far end."""

    absent: Array  # Fewer than two cameras have that joint.
    coincident: Array  # No camera has that elbow or knee apart from the other side's, as may be right from the side.
    merged: Array  # It is coincident, and at some time since it began or before it ends that cannot be right.


def find_keypoint_gaps(problem: Problem, posed: Posed) -> KeypointGaps:
    """Find the gaps in the keypoints and the clicks to which the body `posed` was fitted."""
    window = window_frames(problem.options.doubt.lasting_s, problem.observations.fps)
    positions = _limb_joints(problem.keypoints, problem.observations.names, window)
    if problem.evidence.clicks is not None:
        clicked = _limb_joints(problem.evidence.clicks, DETECTED, window)
        positions = np.where(np.isnan(clicked), positions, clicked)
    is_seen = np.isfinite(positions[..., 0])
    is_absent = is_seen.sum(axis=1) < 2
    is_on_partner = is_on_its_partner(positions, LIMB_JOINTS) & np.isin(LIMB_JOINTS, both("elbow", "knee"))
    is_coincident = (is_on_partner | ~is_seen).all(axis=1) & ~is_absent

    joints = posed.points(posed.rig.reported)[:, : len(LIMB_JOINTS)]
    partner = partners(LIMB_JOINTS)
    in_images = (problem.cameras.project(joints[:, None]) * problem.cameras.distance[..., None, None]).cpu().numpy()
    should_be_apart = (is_seen & (np.linalg.norm(in_images - in_images[:, :, partner], axis=-1) > _APART_M)).any(axis=1)
    are_within_each_other = (joints - joints[:, partner]).norm(dim=-1).cpu().numpy() < _TOUCHING_M

    def by_part(is_gap: Array) -> Array:
        return _at_far_ends(maximum_filter1d(median_filter(is_gap, window, axes=0), window, axis=0), LIMB_JOINTS)

    coincident = by_part(is_coincident)
    refuted = by_part(is_coincident & (should_be_apart | are_within_each_other))
    return KeypointGaps(
        absent=by_part(is_absent),
        coincident=coincident,
        merged=binary_propagation(refuted, np.ones((3, 1)), mask=coincident),
    )


def sought_parts(problem: Problem) -> Array:
    """Whether each (frame, part) was sought in the silhouettes."""
    return _at_far_ends(problem.sought, LANDMARKS)


def _limb_joints(sightings: Sightings, names: Sequence[str], window: int) -> Array:
    """The positions (frame, camera, LIMB_JOINTS, 2) among `sightings`, or NaN. A slow camera's pictures repeat."""
    seen = np.where(sightings.confidence[..., None] > 0, sightings.positions, np.nan)
    missing = np.full_like(seen[:, :, 0], np.nan)
    joints = np.stack([seen[:, :, names.index(name)] if name in names else missing for name in LIMB_JOINTS], axis=2)
    return filled_from_neighbours(joints, sightings.pictures.present, window)


def _at_far_ends(flags: Array, names: Sequence[str]) -> Array:
    """From `flags` (frame, name) to (frame, part), by the point at each part's far end."""
    never = np.zeros(len(flags), bool)
    return np.column_stack([flags[:, names.index(part.end)] if part.end in names else never for part in PARTS])
