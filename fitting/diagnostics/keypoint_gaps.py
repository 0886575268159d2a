"""Which parts of the limbs the keypoints do not place."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import binary_propagation, maximum_filter1d, median_filter

from calibration.common import Array
from fitting.body.names import LANDMARKS, LIMB_JOINTS, both
from fitting.body.parts import PARTS
from fitting.body.rig import Posed
from fitting.frames import window_frames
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
    """Find the gaps in the keypoints to which the body `posed` was fitted."""
    names = problem.observations.names
    window = window_frames(problem.options.doubt.lasting_s, problem.observations.fps)
    is_seen = problem.keypoints.confidence > 0
    is_absent = is_seen.sum(axis=1) < 2
    on_partner = is_on_its_partner(np.where(is_seen[..., None], problem.keypoints.positions, np.nan), names)
    is_coincident = (on_partner | ~is_seen).all(axis=1) & ~is_absent & np.isin(names, both("elbow", "knee"))

    joints = posed.points(problem.detected_points)
    partner = partners(names)
    in_images = (problem.cameras.project(joints[:, None]) * problem.cameras.distance[..., None, None]).cpu().numpy()
    should_be_apart = (is_seen & (np.linalg.norm(in_images - in_images[:, :, partner], axis=-1) > _APART_M)).any(axis=1)
    are_within_each_other = (joints - joints[:, partner]).norm(dim=-1).cpu().numpy() < _TOUCHING_M

    def by_part(is_gap: Array, *, if_never_detected: bool = False) -> Array:
        lasting = maximum_filter1d(median_filter(is_gap, window, axes=0), window, axis=0)
        gaps = np.zeros((len(is_gap), len(PARTS)), bool)
        for index, part in enumerate(PARTS):
            if part.end in LIMB_JOINTS:
                gaps[:, index] = lasting[:, names.index(part.end)] if part.end in names else if_never_detected
        return gaps

    coincident = by_part(is_coincident)
    refuted = by_part(is_coincident & (should_be_apart | are_within_each_other))
    return KeypointGaps(
        absent=by_part(is_absent, if_never_detected=True),
        coincident=coincident,
        merged=binary_propagation(refuted, np.ones((3, 1)), mask=coincident),
    )


def sought_parts(problem: Problem) -> Array:
    """Whether each (frame, part) was sought in the silhouettes."""
    never = np.zeros(len(problem.sought), bool)
    return np.column_stack([problem.sought[:, LANDMARKS.index(part.end)] if part.end else never for part in PARTS])
