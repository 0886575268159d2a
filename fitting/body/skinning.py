"""Forward kinematics and linear blend skinning, as SMPL defines them."""

from dataclasses import dataclass

import torch
from torch import Tensor

from fitting.body.skeleton import PARENTS


@dataclass(frozen=True)
class Bones:
    """A posed skeleton, for any number of frames."""

    local: Tensor  # (frame, joint, 3, 3): parent-from-bone
    rotations: Tensor  # (frame, joint, 3, 3): world-from-bone
    positions: Tensor  # (frame, joint, 3)
    rest: Tensor  # (joint, 3)

    def __getitem__(self, frames: Tensor | slice) -> "Bones":
        return Bones(self.local[frames], self.rotations[frames], self.positions[frames], self.rest)


def carry(rotations: Tensor, rest: Tensor) -> Tensor:
    """Where each joint lies relative to the root, (frame, joint, 3, n), for n sets of rest joints (joint, 3, n)."""
    parents = list(PARENTS[1:])
    steps = torch.einsum("fjab,jbn->jfan", rotations[:, parents], rest[1:] - rest[parents])
    positions = [torch.zeros_like(steps[0])]
    for parent, step in zip(parents, steps, strict=True):
        positions.append(positions[parent] + step)
    return torch.stack(positions, 1)


def pose_bones(rest: Tensor, local: Tensor, root_position: Tensor) -> Bones:
    chain = [local[:, 0]]
    for joint, parent in enumerate(PARENTS[1:], 1):
        chain.append(chain[parent] @ local[:, joint])
    rotations = torch.stack(chain, 1)
    return Bones(local, rotations, root_position[:, None] + carry(rotations, rest[..., None])[..., 0], rest)


def skin(bones: Bones, rest: Tensor, weights: Tensor, correctives: Tensor | None = None) -> Tensor:
    """Posed points (frame, point, 3), in the precision of `rest` (point, 3).

    `weights` is (point, joint), and `correctives` is SMPL's pose blend shapes, as (207, 3, point).
    """
    shifts = bones.positions[..., None] - bones.rotations @ bones.rest[..., None]
    transforms = torch.cat([bones.rotations, shifts], -1).to(rest).permute(3, 0, 2, 1).contiguous()
    blended = transforms @ weights.T  # (column, frame, row, point): points last, so that every step is vectorised
    points = rest.T.contiguous()[None]
    if correctives is not None:
        features = (bones.local[:, 1:].to(rest) - torch.eye(3).to(rest)).flatten(1)
        points = points + (features @ correctives.flatten(1)).unflatten(1, (3, -1))
    posed = blended[3]
    for axis in range(3):
        posed = torch.addcmul(posed, blended[axis], points[:, None, axis])
    return posed.mT
