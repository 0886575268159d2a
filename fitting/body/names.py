"""The named points of a body."""

from fitting.body.skeleton import SIDES


def both(*parts: str) -> tuple[str, ...]:
    return tuple(f"{side}_{part}" for part in parts for side in SIDES)


LIMB_JOINTS = both("ankle", "knee", "hip", "shoulder", "elbow", "wrist")
LIMBS = tuple(zip(both("knee", "ankle", "elbow", "wrist"), both("hip", "knee", "shoulder", "elbow"), strict=True))
"""Each joint that hangs from another, and that other, from the trunk outward."""

SPINAL_JOINTS = ("belly_button", "sternum", "neck")
DETECTED = (*LIMB_JOINTS, *SPINAL_JOINTS)
TIPS = both("toe_tip", "finger_tip")
SKIN_POINTS = (*TIPS, "nose", "head_top", *both("eye", "ear", "heel", "big_toe", "small_toe"))
LANDMARKS = (*DETECTED, *SKIN_POINTS)
REPORTED = (*DETECTED, *TIPS)
