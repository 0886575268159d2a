"""The first pose: the trunk placed rigidly on the spinal joints, hips and shoulders, and then the limbs aimed."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from calibration.common import Array
from calibration.geometry import unit
from fitting.body.articulation import Articulation
from fitting.body.names import LANDMARKS, LIMBS, both
from fitting.body.shape_space import ShapeSpace
from fitting.errors import FitError
from fitting.initialise.limbs import ARMS_AND_LEGS, NamedPoints, aim_limb
from fitting.initialise.swaps import opposite

_LOWER_TRUNK = (*both("hip"), "belly_button")
_UPPER_TRUNK = (*both("shoulder"), "neck", "sternum")
# How much the line from each right point to its left one says about the trunk's roll.
_ROLL_WEIGHTS = {"shoulder": 1.0, "hip": 1.0, "ear": 0.3, "elbow": 0.1, "knee": 0.1, "ankle": 0.03, "wrist": 0.03}
_TRUNK_SMOOTHING_S = 0.06
_UNSEEN_ARM_ELEVATION = 1.3  # in radians, above or below the T-pose
_SCALED_JOINT_SIGMA = 0.03  # how far a joint may lie from its place in the scaled template, in metres


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """A rough pose in every frame, and a shape of about the right size."""

    position: Array  # (frame, 3): of the root, in metres
    rotation: Array  # (frame, 3, 3): world-from-root
    angles: Array  # (frame, angle), in radians
    shape: Array  # (direction,), in the `ShapeSpace`
    strain: float  # how badly the limbs' bends disagree with anatomy, per frame


def anchor(
    points: NamedPoints,
    space: ShapeSpace,
    articulation: Articulation,
    fps: float,
    *,
    roll: float = 0.0,
    arms_up: bool = False,
) -> Anchor:
    """Pose a body on the tracks of its keypoints, with no iteration.

    Args:
        points: The tracks (frame, 3) by name, in metres and without gaps.
        space: The body's shapes.
        articulation: How its joints may turn.
        fps: The frame rate.
        roll: A further turn of the trunk about its long axis, in radians.
        arms_up: Whether arms that have no keypoints start overhead, or by the sides.

    Returns:
        The pose. A limb that has no keypoints mirrors the other one.

    Raises:
        FitError: If the keypoints do not show both ends of the trunk.
    """
    shape = sized_shape(relative_size(points, space), space)
    rest = dict(zip(LANDMARKS, space.landmarks.at(shape), strict=True))
    rest_root = space.joints.at(shape)[0]
    rotation = _trunk_rotation(points, rest, fps) @ Rotation.from_rotvec([0, roll, 0]).as_matrix()
    trunk = [name for name in (*_LOWER_TRUNK, *_UPPER_TRUNK) if name in points]
    position = np.mean([points[name] - rotation @ (rest[name] - rest_root) for name in trunk], axis=0)
    in_trunk = {name: np.einsum("fab,fa->fb", rotation, track - position) + rest_root for name, track in points.items()}

    angles = np.tile(articulation.usual, (len(position), 1))
    elevations = [articulation.names.index(name) for name in both("shoulder_elevation")]
    angles[:, elevations] = _UNSEEN_ARM_ELEVATION if arms_up else -_UNSEEN_ARM_ELEVATION
    aims = [aim_limb(limb, in_trunk, rest, articulation) for limb in ARMS_AND_LEGS if limb.is_seen(points)]
    for aim in aims:
        for index, values in aim.angles.items():
            angles[:, index] = values
    return Anchor(
        position=position,
        rotation=rotation,
        angles=_with_unseen_limbs_mirrored(angles, points, articulation),
        shape=shape,
        strain=sum((aim.strain for aim in aims), 0.0),
    )


def shows_roll(points: NamedPoints) -> bool:
    """Whether any pair of points tells the body's left from its right."""
    return bool(_paired_parts(points))


def relative_size(points: NamedPoints, space: ShapeSpace, shape: Array | None = None) -> float:
    """The size of the subject whose tracks are `points`, over that of the template, or over that of `shape`."""
    rest_landmarks = space.landmarks.mean if shape is None else space.landmarks.at(shape)
    rest = dict(zip(LANDMARKS, rest_landmarks, strict=True))
    return float(np.median(_segment_lengths(points, seen=points) / _segment_lengths(rest, seen=points)))


def sized_shape(size: float, space: ShapeSpace) -> Array:
    """The likeliest shape (direction,) whose skeleton is `size` times the template's. Only the betas are used."""
    joints = space.joints
    design = (joints.basis - joints.basis[0])[..., : space.betas].reshape(-1, space.betas) / _SCALED_JOINT_SIGMA
    target = (size - 1) * (joints.mean - joints.mean[0]).ravel() / _SCALED_JOINT_SIGMA
    betas = np.linalg.solve(design.T @ design + np.eye(space.betas), design.T @ target)
    return np.pad(betas, (0, space.size - space.betas))


def _paired_parts(seen: Collection[str]) -> list[str]:
    """The parts that show the roll, and are `seen` on both sides."""
    return [part for part in _ROLL_WEIGHTS if all(name in seen for name in both(part))]


def _segment_lengths(points: NamedPoints, *, seen: Collection[str]) -> Array:
    """The median length of the trunk, and of each long bone whose two ends are `seen`."""
    bones = [points[child] - points[parent] for child, parent in LIMBS if child in seen and parent in seen]
    return np.array([np.median(np.linalg.norm(segment, axis=-1)) for segment in (_up_trunk(points, seen), *bones)])


def _up_trunk(points: NamedPoints, seen: Collection[str]) -> Array:
    """The vector from the lower trunk to the upper, by the points that are `seen`."""
    lower = [points[name] for name in _LOWER_TRUNK if name in seen]
    upper = [points[name] for name in _UPPER_TRUNK if name in seen]
    if not lower or not upper:
        raise FitError(
            "The trunk cannot be placed. At least two cameras must see a hip or the belly button, "
            "and a shoulder, the sternum or the neck."
        )
    return np.mean(upper, axis=0) - np.mean(lower, axis=0)


def _across_trunk(points: NamedPoints, seen: Collection[str], up: Array) -> Array:
    """A vector toward the body's left. If no pair is `seen`, it is the world's axis that is least along `up`."""
    across = np.zeros_like(up)
    parts = _paired_parts(seen)
    if not parts:
        across[..., np.abs(up).reshape(-1, 3).mean(axis=0).argmin()] = 1
    for part in parts:
        left, right = both(part)
        across += _ROLL_WEIGHTS[part] * (points[left] - points[right])
    return across


def _trunk_rotation(points: NamedPoints, rest: NamedPoints, fps: float) -> Array:
    """The rotations (frame, 3, 3) that turn the trunk at rest into the tracked one."""

    def smoothed(vectors: Array) -> Array:
        return gaussian_filter1d(vectors, _TRUNK_SMOOTHING_S * fps, axis=0, mode="nearest")

    up = _up_trunk(points, points)
    tracked_axes = _trunk_axes(smoothed(up), smoothed(_across_trunk(points, points, up)))
    rest_up = _up_trunk(rest, points)
    rest_axes = _trunk_axes(rest_up, _across_trunk(rest, points, rest_up))
    return tracked_axes @ rest_axes.T


def _trunk_axes(up: Array, across: Array) -> Array:
    """(..., 3, 3): orthonormal columns toward the left, along `up`, and forward."""
    forward = unit(np.cross(across, up))
    return np.stack([np.cross(unit(up), forward), unit(up), forward], axis=-1)


def _with_unseen_limbs_mirrored(angles: Array, points: NamedPoints, articulation: Articulation) -> Array:
    """`angles` (frame, angle), in which each limb that has no keypoints takes the angles of its counterpart."""
    names = articulation.names
    mirrored = angles.copy()
    for limb in ARMS_AND_LEGS:
        if limb.is_seen(points):
            continue
        for index, name in enumerate(names):
            if name.startswith((limb.top, limb.middle, limb.end)):
                mirrored[:, index] = angles[:, names.index(opposite(name))]
    return mirrored
