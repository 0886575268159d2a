"""Doubt about the parts of the body that the silhouettes contradict.

The curvature of the cost gives the error of a fit that has found the right minimum. A leg that was fitted onto the
other leg is just as sharply placed, and only the outline that it leaves unexplained gives it away.
"""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d

from calibration.common import MM_PER_M, Array
from fitting.body.names import LANDMARKS, REPORTED
from fitting.body.parts import PART, PART_OF_BONE, PARTS
from fitting.body.rig import ROOT, Posed
from fitting.body.skeleton import JOINT
from fitting.diagnostics.agreement import Agreement
from fitting.diagnostics.keypoint_gaps import find_keypoint_gaps, sought_parts
from fitting.frames import window_frames
from fitting.options import DoubtOptions
from fitting.problem import Problem

_MIN_WITNESSES = 2  # One camera's mask may be wrong by itself.
_WITNESS_SHARE = 1 / 3  # of the cameras, among many


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """How far each of `PARTS` may be from where it was fitted, beyond what the posterior says."""

    distance_m: Array  # (frame, part), at the part's far end; 0 where nothing speaks against it
    conflicts: Array  # (frame, camera, part): 1 where that camera's outline is among those that contradict the part
    lost: Array  # (frame, part): 1 where no keypoints place the part, and it should be sought in the silhouettes
    sought: Array  # (frame, part): 1 where it has been


def find_doubt(problem: Problem, posed: Posed, agreement: Agreement) -> Doubt:
    """Judge each part of the body `posed` in each frame, by its `agreement` with the outlines."""
    options = problem.options.doubt
    fps = problem.observations.fps
    tolerance_mm = max(options.tolerance_mm, options.tolerance_per_scatter * problem.mask_scatter_mm)
    window = window_frames(options.lasting_s, fps)
    lasting_mm = agreement.lasting(agreement.part_mm, window)
    has_outline = agreement.has_outline(window)
    witnessed_mm = _witnessed(lasting_mm, has_outline=has_outline)
    # It rises from nothing at the tolerance, so that a part on the edge of it does not flicker.
    certainty = (2 * (witnessed_mm / tolerance_mm - 1)).clip(0, 1)
    conflict_m = certainty * witnessed_mm / MM_PER_M

    def lingering(distance_m: Array, seconds: float) -> Array:
        """A misplaced limb shows only now and then, and hides within the silhouettes in between."""
        return maximum_filter1d(distance_m, window_frames(2 * seconds, fps), axis=0)

    roots = posed.bones.positions[:, [JOINT[part.bones[0]] for part in PARTS]].cpu().numpy()
    contradicted_m = options.per_conflict * _shared_with_near_twin(
        lingering(conflict_m, options.reach_s), roots, options
    )

    gaps = find_keypoint_gaps(problem, posed)
    sought = sought_parts(problem)
    # Outline that is unexplained anywhere in its reach may be that of a limb which no keypoint holds.
    in_reach_m = (conflict_m[:, None] * _is_in_reach(roots, _part_lengths_m(posed))).max(axis=2)
    adrift_m = (gaps.absent | gaps.coincident) * np.where(
        sought,
        options.per_conflict_sought * lingering(in_reach_m, options.reach_s),
        options.per_conflict_unseen * lingering(in_reach_m, options.unseen_reach_s),
    )

    has_outlines = has_outline.sum(axis=1, keepdims=True) >= _MIN_WITNESSES
    by_outlines_m = options.outlines_only_m * ((gaps.absent | gaps.merged) & has_outlines)
    by_outlines_m = _shared_with_near_twin(by_outlines_m, roots, options)
    merged_m = options.merged_m * (gaps.merged & ~has_outlines)
    distance_m = np.max([contradicted_m, adrift_m, by_outlines_m, merged_m], axis=0)
    return Doubt(
        distance_m=_passed_along_limbs(distance_m, options.parent_share),
        conflicts=(lasting_mm > tolerance_mm) & (conflict_m > 0)[:, None],
        lost=(adrift_m > 0) | (gaps.merged & has_outlines),
        sought=sought,
    )


def doubted_joint_sigma(doubt: Doubt, options: DoubtOptions) -> Array:
    """The further error (frame, REPORTED) in metres of the points at both ends of each part."""
    sigma = np.zeros((len(doubt.distance_m), len(REPORTED)))
    for part, distance_m in zip(PARTS, doubt.distance_m.T, strict=True):
        for name, share in ((part.end, 1.0), (part.bones[0], options.parent_share)):
            if name in REPORTED:
                column = REPORTED.index(name)
                sigma[:, column] = np.maximum(sigma[:, column], share * distance_m)
    return sigma


def doubted_pose_sigma(doubt: Doubt, posed: Posed) -> Array:
    """The standard deviations (frame, pose), in radians, of the angles that would move each part by its doubt.

    None is larger than that angle's spread before any image is seen.
    """
    articulation = posed.rig.articulation
    part_of_angle = PART_OF_BONE[articulation.joint]
    turn = doubt.distance_m / _part_lengths_m(posed)
    sigma = np.minimum(turn[:, part_of_angle], np.hypot(articulation.between, articulation.within))
    return np.pad(sigma, ((0, 0), (ROOT, 0)))


def _witnessed(misfit_mm: Array, *, has_outline: Array) -> Array:
    """The misfit (frame, part) that enough of the cameras show at least, from `misfit_mm` (frame, camera, part)."""
    witnesses = np.maximum(np.ceil(_WITNESS_SHARE * has_outline.sum(axis=1)), _MIN_WITNESSES).astype(int)
    worst_first = np.sort(misfit_mm, axis=1)[:, ::-1]
    return worst_first[np.arange(len(witnesses)), witnesses - 1]


def _shared_with_near_twin(conflict_m: Array, roots: Array, options: DoubtOptions) -> Array:
    """`conflict_m` (frame, part), shared by a left and a right part while either could be the one at fault."""
    twins = [PART[part.twin] for part in PARTS]
    is_near = np.linalg.norm(roots - roots[:, twins], axis=-1) < options.twin_distance_m
    return np.where(is_near, np.maximum(conflict_m, conflict_m[:, twins]), conflict_m)


def _is_in_reach(roots: Array, lengths_m: Array) -> Array:
    """(frame, part, other part): whether the limb that a part belongs to could reach to where the other begins."""
    limbs = np.array([PART[part.limb] for part in PARTS])
    limb_lengths_m = np.bincount(limbs, lengths_m)[limbs]
    return np.linalg.norm(roots[:, limbs, None] - roots[:, None], axis=-1) <= limb_lengths_m[:, None]


def _passed_along_limbs(distance_m: Array, share: float) -> Array:
    """`distance_m` (frame, part), in which a child has all its parent's doubt, and a parent `share` of its child's."""
    distance_m = distance_m.copy()
    links = [(PART[part.parent], PART[part.name]) for part in PARTS if part.parent]
    for parent, child in reversed(links):
        distance_m[:, parent] = np.maximum(distance_m[:, parent], share * distance_m[:, child])
    for parent, child in links:
        distance_m[:, child] = np.maximum(distance_m[:, child], distance_m[:, parent])
    return distance_m


def _part_lengths_m(posed: Posed) -> Array:
    """Each part's length (part,), from the joint that it turns about to its end. The trunk's is infinite."""
    landmarks = posed.rig.landmarks.rest(posed.state.shared).cpu().numpy()
    joints = posed.bones.rest.cpu().numpy()
    lengths = [
        np.linalg.norm(landmarks[LANDMARKS.index(part.end)] - joints[JOINT[part.bones[0]]]) if part.end else np.inf
        for part in PARTS
    ]
    return np.array(lengths)
