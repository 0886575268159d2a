"""A subject's body and its movement, in SMPL's terms."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.spatial.transform import Rotation

from calibration.camera import Array
from fitting.body.model import BodyModel
from fitting.body.rig import Posed


@dataclass(frozen=True)
class Motion:
    body: BodyModel  # its template is this subject
    pose: Array  # (frame, 24, 3): rotation vectors, the root's first
    translation: Array  # (frame, 3): SMPL's `transl`

    @classmethod
    def of(cls, posed: Posed, origin: Array | float = 0.0) -> "Motion":
        space, bones = posed.rig.space, posed.bones
        pose = (
            Rotation.from_matrix(bones.local.flatten(0, 1).cpu().numpy()).as_rotvec().reshape(len(bones.local), -1, 3)
        )
        translation = (bones.positions[:, 0] - bones.rest[0]).cpu().numpy() + origin
        return cls(space.subject(posed.state.shared[: space.size].cpu().numpy()), pose, translation)

    def vertices(self, frames: Array | slice | list[int] = slice(None)) -> Array:
        """(frame, vertex, 3), in metres. `frames` index this motion's arrays."""
        pose, translation = torch.tensor(self.pose[frames], dtype=torch.float32), self.translation[frames]
        return np.ascontiguousarray(self.body.pose(pose, torch.zeros(len(pose), 3))[0].numpy()) + translation[:, None]
