"""Where the named points lie on any model in SMPL's format."""

import numpy as np

from fitting.body.model import BodyModel
from fitting.body.skeleton import JOINT, SIDES, SUBTREE, sided

# Each spinal joint: its share of the way from the hips to the neck, and the bones that carry it.
SPINE = {
    "belly_button": (0.22, {"pelvis": 0.4, "spine1": 0.6}),
    "sternum": (0.65, {"spine2": 0.7, "spine3": 0.3}),
    "neck": (1.0, {"spine3": 1.0}),
}


def skin_vertices(model: BodyModel) -> dict[str, int]:
    """The vertex of each of `SKIN_POINTS`, found from the template's geometry."""
    vertices, share = model.template, model.weights @ SUBTREE.T

    def extreme(joint: str, direction: np.ndarray) -> int:
        return int(np.where(share[:, JOINT[joint]] > 0.5, vertices @ direction, -np.inf).argmax())

    def nearest(point: np.ndarray) -> int:
        return int(np.linalg.norm(vertices - point, axis=1).argmin())

    found = {"nose": extreme("head", np.array([0, 0, 1])), "head_top": extreme("head", np.array([0, 1, 0]))}
    nose, unit = vertices[found["nose"]], np.ptp(vertices[:, 1]) / 1.7
    for side, (_, signs) in zip(SIDES, sided("hip"), strict=True):
        directions = {
            "toe_tip": ("ankle", [0, 0, 1]),
            "big_toe": ("ankle", [-0.5, 0.3, 1]),
            "small_toe": ("ankle", [1, 0, 0.6]),
            "heel": ("ankle", [0, -0.5, -1]),
            "finger_tip": ("wrist", [1, 0, 0]),
        }
        for part, (joint, direction) in directions.items():
            found[f"{side}_{part}"] = extreme(f"{side}_{joint}", signs * direction)
        found[f"{side}_eye"] = nearest(nose + unit * signs * [0.032, 0.036, -0.03])
        found[f"{side}_ear"] = nearest(nose + unit * signs * [0.075, 0.015, -0.115])
    return found
