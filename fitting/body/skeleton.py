"""SMPL's skeleton. At rest the body stands in a T-pose: x to its left, y up, z forward."""

import numpy as np

JOINTS = (
    "pelvis", "left_hip", "right_hip", "spine1", "left_knee", "right_knee", "spine2", "left_ankle", "right_ankle",
    "spine3", "left_foot", "right_foot", "neck", "left_collar", "right_collar", "head", "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist", "left_hand", "right_hand",
)  # fmt: skip
PARENTS = (-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19, 20, 21)
JOINT = {name: index for index, name in enumerate(JOINTS)}
SIDES = ("left", "right")
MIRROR = np.array([-1.0, 1.0, 1.0])


def sided(name: str) -> list[tuple[str, np.ndarray]]:
    """The joints that `name` stands for (one on the midline, or a pair), each with its signs for x, y and z."""
    return [(name, np.ones(3))] if name in JOINT else [(f"left_{name}", np.ones(3)), (f"right_{name}", MIRROR)]


def descendants(parents: tuple[int, ...]) -> np.ndarray:
    """Entry [a, b] is 1 if turning joint a moves bone b."""
    moved = np.eye(len(parents))
    for joint in range(len(parents) - 1, 0, -1):
        moved[parents[joint]] += moved[joint]
    return moved


SUBTREE = descendants(PARENTS)
