"""The angles that aim an arm or a leg at its keypoints."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from calibration.common import Array
from calibration.geometry import unit
from fitting.body.articulation import Articulation
from fitting.body.skeleton import SIDES
from fitting.initialise.viterbi import cheapest_path

NamedPoints = Mapping[str, Array]
"""Points by name, in metres: either tracks (frame, 3), or rest positions (3,)."""

_POINTS_BEYOND = {"wrist": ("finger_tip",), "ankle": ("heel", "big_toe", "small_toe", "toe_tip")}
_TWIST_CANDIDATES = 24
_DIRECTION_SIGMA = 0.2  # of the lower bone's direction, in radians
_TWIST_STEP_SIGMA = 0.2  # from one frame to the next, in radians
_TWIST_PRIOR_WEIGHT = 0.3


@dataclass(frozen=True, kw_only=True)
class Limb:
    """The names of an arm's or a leg's three joints, from the trunk outward."""

    top: str
    middle: str
    end: str

    @property
    def end_points(self) -> list[str]:
        """The names of the end joint, and of the points on the hand or the foot."""
        side, _, end = self.end.partition("_")
        return [self.end, *(f"{side}_{point}" for point in _POINTS_BEYOND[end])]

    def top_angles(self, articulation: Articulation) -> list[int]:
        """The indices of the top joint's angles: its two swings, and then its twist."""
        return [index for index, name in enumerate(articulation.names) if name.startswith(self.top)]

    def is_seen(self, points: NamedPoints) -> bool:
        """Whether any of `points` shows where the limb points."""
        return self.middle in points or self.end in points


ARMS_AND_LEGS = tuple(
    Limb(top=f"{side}_{top}", middle=f"{side}_{middle}", end=f"{side}_{end}")
    for side in SIDES
    for top, middle, end in (("shoulder", "elbow", "wrist"), ("hip", "knee", "ankle"))
)
"""The four limbs."""


@dataclass(frozen=True, kw_only=True)
class LimbAim:
    """What the keypoints show of a limb's angles."""

    angles: dict[int, Array]  # (frame,) in radians, by the angle's index in the `Articulation`
    strain: float = 0.0  # the mean cost per frame of bends and twists that disagree with anatomy


def aim_limb(limb: Limb, points: NamedPoints, rest: NamedPoints, articulation: Articulation) -> LimbAim:
    """Swing a limb toward its keypoints and, if both its middle and its end are seen, twist and bend it.

    Args:
        limb: A limb that is seen.
        points: The tracks (frame, 3), in the trunk's frame.
        rest: The rest positions (3,) of the same points.
        articulation: How the joints may turn.
    """
    target = points[limb.middle] if limb.middle in points else points[limb.end]
    rest_bone = unit(rest[limb.middle] - rest[limb.top])
    swing = _swing_between(rest_bone, unit(target - points.get(limb.top, rest[limb.top])))
    *swings, twist = limb.top_angles(articulation)
    angles = dict(zip(swings, (swing @ articulation.axis[swings].T).T, strict=True))
    if limb.middle not in points or limb.end not in points:
        return LimbAim(angles=angles)

    lower_bone = Rotation.from_rotvec(-swing).apply(unit(points[limb.end] - points[limb.middle]))
    hinge = articulation.names.index(f"{limb.middle}_flexion")
    bent = _twist_and_bend(lower_bone, rest_bone, twist, hinge, articulation)
    return LimbAim(angles=angles | bent.angles, strain=bent.strain)


def is_within_range(limb: Limb, rest_bone: Array, bones: Array, articulation: Articulation) -> Array:
    """Whether the top joint can swing the upper bone from `rest_bone` (3,) to each of the directions `bones` (n, 3)."""
    *swings, _ = limb.top_angles(articulation)
    angles = _swing_between(rest_bone, bones) @ articulation.axis[swings].T
    return np.asarray(((angles >= articulation.low[swings]) & (angles <= articulation.high[swings])).all(axis=1))


def _swing_between(rest_bone: Array, bones: Array) -> Array:
    """The shortest rotation vectors (frame, 3) that turn the direction `rest_bone` (3,) into `bones` (frame, 3)."""
    axis = np.cross(rest_bone, bones)
    return unit(axis) * np.arctan2(np.linalg.norm(axis, axis=1), bones @ rest_bone)[:, None]


def _twist_and_bend(lower_bone: Array, rest_bone: Array, twist: int, hinge: int, articulation: Articulation) -> LimbAim:
    """The angles `twist` and `hinge` that best give the directions `lower_bone` (frame, 3), before the swing.

    A straight limb does not show its twist, so the twist is chosen along the whole trial at once.
    """
    twists = np.linspace(articulation.low[twist], articulation.high[twist], _TWIST_CANDIDATES)
    untwisted_bend = np.cross(articulation.axis[hinge], rest_bone)
    bend_directions = Rotation.from_rotvec(twists[:, None] * articulation.axis[twist]).apply(untwisted_bend)

    # For each (frame, twist): the nearest bend that the hinge allows, and how far that leaves the bone off.
    along = (lower_bone @ rest_bone)[:, None]
    across = lower_bone @ bend_directions.T
    bends = np.arctan2(across, along)
    bends = np.where(bends < -np.pi / 2, np.pi, bends).clip(0, articulation.high[hinge])
    squared_chord = 2 * (1 - along * np.cos(bends) - across * np.sin(bends))
    twist_prior = ((twists - articulation.usual[twist]) / articulation.between[twist]) ** 2
    costs = squared_chord / _DIRECTION_SIGMA**2 + _TWIST_PRIOR_WEIGHT * twist_prior

    step_costs = ((twists[:, None] - twists) / _TWIST_STEP_SIGMA) ** 2
    path = cheapest_path(costs[:, None, None] + step_costs)[:, 0]
    frames = np.arange(len(path))
    return LimbAim(angles={twist: twists[path], hinge: bends[frames, path]}, strain=float(costs[frames, path].mean()))
