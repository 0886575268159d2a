"""Find the frames in which a camera's detector exchanged left and right."""

from collections.abc import Sequence

import numpy as np

from calibration.camera import Array
from fitting.viterbi import cheapest_path

_GROUPS = (
    ("hip", "knee", "ankle", "heel", "big_toe", "small_toe", "toe_tip"),
    ("shoulder", "elbow", "wrist", "finger_tip"),
)
SWITCH_COST = 5.0
STAY_COST = 0.3
MEMORY = 0.6


def opposite(name: str) -> str:
    side, _, part = name.partition("_")
    return {"left": f"right_{part}", "right": f"left_{part}"}.get(side, name)


def partners(names: Sequence[str]) -> Array:
    """For each keypoint, the index of its counterpart on the other side, or its own if it has none."""
    return np.array([names.index(opposite(name)) if opposite(name) in names else i for i, name in enumerate(names)])


def find_swaps(observed: Array, expected: Array, confidence: Array, names: Sequence[str]) -> Array:
    """For each (frame, camera, keypoint), the index of the observed keypoint that belongs there.

    `observed` and `expected` are (frame, camera, keypoint, 2), in a unit that is alike across cameras. Legs and
    arms are decided apart. An error that lasts is no evidence of a swap, but a jump to the other side is.
    """
    partner, own = partners(names), np.arange(len(names))
    source = np.broadcast_to(own, confidence.shape).copy()
    errors = np.stack([observed - expected, observed[:, :, partner] - expected], axis=-2)
    seen = np.stack([confidence, confidence[:, :, partner]], axis=-1) * np.isfinite(errors).all(axis=-1)
    if not seen[..., 0].any():
        return source
    errors = np.nan_to_num(errors) * (seen > 0)[..., None]
    variance = np.median((errors[..., 0, :] ** 2).sum(-1)[seen[..., 0] > 0]) + 1e-12
    before = np.concatenate([np.zeros_like(errors[:1]), errors[:-1]])
    for parts in _GROUPS:
        group = own[(partner != own) & np.isin([name.partition("_")[2] for name in names], parts)]
        innovation = errors[:, :, group, None] - MEMORY * before[:, :, group, :, None]
        surprise = 3 * np.log1p((innovation**2).sum(-1) / (2 * (1 - MEMORY**2) * variance))
        costs = (seen[:, :, group, None] * surprise).sum(axis=2) + SWITCH_COST * (1 - np.eye(2)) + [0, STAY_COST]
        costs[0, :, 1] = costs[0, :, 0]
        source[:, :, group] = np.where(cheapest_path(costs)[..., None], partner[group], group)
    return source
