"""Seek a limb that no keypoints place in the silhouettes. No gradient leads there from far away.

In each of some frames, the upper bone is tried in every direction, and the lower one from the best few of those.
Then one pose is chosen in each frame, so that they fit the outlines and join into a steady movement.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from calibration.common import Array
from calibration.geometry import unit
from fitting.body.names import LANDMARKS
from fitting.body.parts import PART, PART_OF_BONE, PARTS
from fitting.body.rig import ROOT, Posed
from fitting.body.skeleton import JOINT, PARENTS
from fitting.evidence.limb_maps import LimbMap
from fitting.evidence.silhouettes import Silhouettes
from fitting.initialise.limbs import Limb, aim_limb, is_within_range
from fitting.initialise.viterbi import cheapest_path
from fitting.priors.blocks import MEAN_ANGLES
from fitting.problem import Problem
from fitting.stages.estimate import Estimate

_SEARCHES_PER_S = 15.0
_DIRECTIONS = 800  # They are 7 degrees apart.
_UPPER_CANDIDATES = 16
_LOWER_CANDIDATES = 6  # for each upper one
_SAMPLES = (np.arange(5) + 0.7) / 5  # along a bone, as shares of its length
_RADIUS_QUANTILE = 0.25  # A limb tapers, and its capsule must fit inside it.
_HAND_SHARE = 0.5  # of the forearm's length, by which the hand prolongs it
_SPINE = [JOINT[name] for name in ("spine1", "spine2", "spine3", "neck", "head")]
_TRUNK_RADIUS_M = 0.1
_MAX_BEND_RAD = 2.5
_BEND_COST_M = 0.01  # per square radian, so that a limb which shows nowhere is not folded for nothing
_SPEED_M_S = 3.0  # A joint that moves this fast about the trunk costs as much as
_SPEED_COST_M = 0.1  # this length of limb in one view gains.


@dataclass(frozen=True, kw_only=True)
class _Bones:
    """A limb's upper and lower bone, as capsules."""

    lengths_m: Array  # (2,)
    radii_m: Array  # (2,)
    overhang: float  # how far the lower capsule goes on past its joint, as a share of its length
    upper_directions: Array  # (direction, 3): those that anatomy allows, in the axes of the bone that carries the limb
    other_faces: Array  # (face, 3): the mesh of the rest of the body


@dataclass(frozen=True, kw_only=True)
class _Surroundings:
    """What tells where a limb is in one frame."""

    root: Array  # (3,): where it leaves the trunk
    maps: Sequence[LimbMap]
    spine: Array  # (joint, 3). The trunk fills much of each silhouette, but a limb cannot hide inside it.

    def gains_m(self, starts: Array, vectors: Array, *, bone: int) -> Array:
        """How well bones fit (...) that go along `vectors` (..., 3) from `starts`, which are measured from the root."""
        samples = (self.root + starts)[..., None, :] + _SAMPLES[:, None] * vectors[..., None, :]
        is_in_trunk = KDTree(self.spine).query(samples)[0] < _TRUNK_RADIUS_M
        in_trunk_m = is_in_trunk.mean(axis=-1) * np.linalg.norm(vectors, axis=-1)
        return np.sum([view.gains_m(samples, radius=bone) - in_trunk_m for view in self.maps], axis=0)


def seek_limb(estimate: Estimate, limb: Limb, lost_bones: Array) -> Estimate:
    """Pose `limb` anew where its upper or its lower bone is lost, and drop any keypoints from that bone's end on.

    `lost_bones` is (frame, 2). Some of those frames must have an outline.
    """
    lost = lost_bones.any(axis=1)
    problem = estimate.problem
    silhouettes = problem.evidence.silhouettes
    if silhouettes is None:
        return estimate
    posed = estimate.posed
    bones = _bones(posed, limb)
    fps = problem.observations.fps
    searched = _searched_frames(lost, silhouettes, stride=max(round(fps / _SEARCHES_PER_S), 1))

    # Poses are the middle and the end joint (2, 3), from the root and in the axes of the bone that carries the limb.
    axes = posed.bones.rotations[:, PARENTS[JOINT[limb.top]]].cpu().numpy()
    joints = posed.bones.positions[:, [JOINT[limb.top], JOINT[limb.middle], JOINT[limb.end]]].cpu().numpy()
    poses = (joints[:, 1:] - joints[:, :1]) @ axes
    candidates = np.repeat(poses[searched, None], _UPPER_CANDIDATES * _LOWER_CANDIDATES, axis=1)
    gains_m = np.zeros(candidates.shape[:2])
    for step, frame in enumerate(searched):
        if lost[frame]:
            surroundings = _surroundings(problem, silhouettes, posed, frame, bones, root=joints[frame, 0])
            upper_directions = np.vstack([unit(poses[frame, 0]), bones.upper_directions]) @ axes[frame].T
            in_world, gains_m[step] = _best_poses(surroundings, bones, upper_directions)
            candidates[step] = in_world @ axes[frame]

    chosen = _steadiest(candidates, gains_m, searched / fps)
    frames = np.arange(len(lost))
    found = np.stack([np.interp(frames, searched, values) for values in chosen.reshape(-1, 6).T], axis=1)
    poses[lost] = found.reshape(-1, 2, 3)[lost]
    return _with_limb(estimate, limb, poses, lost_bones)


def _searched_frames(lost: Array, silhouettes: Silhouettes, *, stride: int) -> Array:
    """About one frame in `stride`, of those that have an outline or in which the limb is not `lost` (frame,)."""
    usable = np.union1d(np.flatnonzero(~lost), silhouettes.frames.cpu().numpy())
    _, firsts = np.unique(usable // stride, return_index=True)
    return np.union1d(usable[firsts], usable[-1:])


def _bones(posed: Posed, limb: Limb) -> _Bones:
    rest = posed.bones.rest[[JOINT[limb.top], JOINT[limb.middle], JOINT[limb.end]]].cpu().numpy()
    vertices = posed.rig.surface.rest(posed.state.shared).cpu().numpy()
    bone_of_vertex = posed.rig.space.model.weights.argmax(axis=1)
    radii_m = []
    for name, (start, end) in zip((limb.top, limb.middle), pairwise(rest), strict=True):
        from_start = vertices[bone_of_vertex == JOINT[name]] - start
        radii_m.append(np.quantile(np.linalg.norm(np.cross(from_start, unit(end - start)), axis=1), _RADIUS_QUANTILE))
    limb_of_part = np.array([PART[part.limb] for part in PARTS])
    is_other_vertex = limb_of_part[PART_OF_BONE[bone_of_vertex]] != PART_OF_BONE[JOINT[limb.top]]
    faces = posed.rig.space.model.faces
    directions = _even_directions(_DIRECTIONS)
    return _Bones(
        lengths_m=np.linalg.norm(np.diff(rest, axis=0), axis=1),
        radii_m=np.array(radii_m),
        overhang=_HAND_SHARE if limb.end.endswith("wrist") else 0.0,
        upper_directions=directions[is_within_range(limb, unit(rest[1] - rest[0]), directions, posed.rig.articulation)],
        other_faces=faces[is_other_vertex[faces].all(axis=1)],
    )


def _surroundings(
    problem: Problem, silhouettes: Silhouettes, posed: Posed, frame: int, bones: _Bones, *, root: Array
) -> _Surroundings:
    vertices = posed.points(posed.rig.surface, slice(frame, frame + 1))[0].cpu().numpy()
    others = np.vstack([vertices[np.unique(bones.other_faces)], vertices[bones.other_faces].mean(axis=1)])
    reach_m = float(bones.lengths_m @ [1, 1 + bones.overhang])
    surface = problem.observations.surface
    maps = [
        LimbMap.of(outline, camera, root=root, reach_m=reach_m, others=others, radii_m=bones.radii_m, surface=surface)
        for outline, camera in zip(silhouettes.outlines[frame], problem.cameras.models, strict=True)
        if outline is not None
    ]
    return _Surroundings(root=root, maps=maps, spine=posed.bones.positions[frame, _SPINE].cpu().numpy())


def _best_poses(surroundings: _Surroundings, bones: _Bones, upper_directions: Array) -> tuple[Array, Array]:
    """The best few places (candidate, 2, 3) of the middle and the end joint, from the root, and their gains."""
    upper = bones.lengths_m[0] * upper_directions
    upper_gains_m = surroundings.gains_m(np.zeros(3), upper, bone=0)
    best_upper = np.argsort(upper_gains_m)[-_UPPER_CANDIDATES:]

    lower_directions = _even_directions(_DIRECTIONS)
    lower = bones.lengths_m[1] * lower_directions
    middles = upper[best_upper, None]  # (upper, 1, 3)
    bends = np.arccos((upper_directions[best_upper] @ lower_directions.T).clip(-1, 1))
    gains_m = upper_gains_m[best_upper, None] + surroundings.gains_m(middles, (1 + bones.overhang) * lower, bone=1)
    gains_m = np.where(bends < _MAX_BEND_RAD, gains_m - _BEND_COST_M * bends**2, -np.inf)
    best_lower = np.argsort(gains_m, axis=1)[:, -_LOWER_CANDIDATES:]
    poses = np.stack(np.broadcast_arrays(middles, middles + lower[best_lower]), axis=2)
    return poses.reshape(-1, 2, 3), np.take_along_axis(gains_m, best_lower, axis=1).ravel()


def _even_directions(count: int) -> Array:
    """Unit vectors (count, 3), on a Fibonacci spiral."""
    heights = np.linspace(1 / count - 1, 1 - 1 / count, count)
    azimuths = np.pi * (3 - np.sqrt(5)) * np.arange(count)
    radii = np.sqrt(1 - heights**2)
    return np.column_stack([radii * np.cos(azimuths), radii * np.sin(azimuths), heights])


def _steadiest(candidates: Array, gains_m: Array, times_s: Array) -> Array:
    """One of the `candidates` (step, candidate, 2, 3) for each step, for the most gain and the least movement."""
    before = np.concatenate([candidates[:1], candidates[:-1]])
    moves_m = np.linalg.norm(candidates[:, None] - before[:, :, None], axis=-1)
    speeds = moves_m / np.diff(times_s, prepend=-np.inf)[:, None, None, None]
    costs_m = _SPEED_COST_M * np.square(speeds / _SPEED_M_S).sum(axis=-1) - gains_m[:, None]
    return candidates[np.arange(len(candidates)), cheapest_path(costs_m[:, None])[:, 0]]


def _with_limb(estimate: Estimate, limb: Limb, poses: Array, lost_bones: Array) -> Estimate:
    """`estimate`, with the limb in `poses` (frame, 2, 3) where it is lost, and its smoothness to be learnt anew."""
    lost = lost_bones.any(axis=1)
    problem = estimate.problem
    rig = estimate.posed.rig
    state = estimate.posed.state
    rest = {name: estimate.posed.bones.rest[JOINT[name]].cpu().numpy() for name in (limb.top, limb.middle, limb.end)}
    points = {limb.middle: rest[limb.top] + poses[:, 0], limb.end: rest[limb.top] + poses[:, 1]}
    aim = aim_limb(limb, points, rest, rig.articulation)

    angles = state.angles.cpu().numpy().copy()
    for index, values in aim.angles.items():
        angles[lost, index] = values[lost]
    change = rig.tensor(angles) - state.angles
    shared = state.shared.clone()
    shared[problem.unknowns.span(MEAN_ANGLES)] += change.mean(0)
    posed = Posed(rig, replace(state, angles=state.angles + change, shared=shared))

    sought = problem.sought | (lost[:, None] & np.isin(LANDMARKS, limb.end_points))
    sought[:, LANDMARKS.index(limb.middle)] |= lost_bones[:, 0]
    problem = replace(
        problem,
        sought=sought,
        smoothing=problem.smoothing.forgotten([ROOT + index for index in aim.angles]),
    )
    return replace(estimate, problem=problem.with_labels(problem.labels, posed), posed=posed)
