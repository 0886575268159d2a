"""The parts of the body by which a fit is judged against its images."""

from dataclasses import dataclass

import numpy as np

from fitting.body.names import both
from fitting.body.skeleton import JOINTS, SIDES


@dataclass(frozen=True, kw_only=True)
class Part:
    """Some bones that move nearly as one."""

    name: str  # such as "left shank"
    bones: tuple[str, ...]  # by the joint that each starts at; the part turns about the first
    end: str | None = None  # the landmark at its far end; None for the trunk, which turns about nothing
    parent: str | None = None  # the part that carries it, within its own limb

    @property
    def limb(self) -> str:
        """The name of the part at which its limb leaves the trunk."""
        return PARTS[PART[self.parent]].limb if self.parent else self.name

    @property
    def twin(self) -> str:
        """The name of the same part on the other side. The trunk and the head are their own twins."""
        side, _, part = self.name.partition(" ")
        return {"left": f"right {part}", "right": f"left {part}"}.get(side, self.name)


def _limb_parts(side: str) -> list[Part]:
    def part(name: str, bones: tuple[str, ...], end: str, parent: str | None) -> Part:
        return Part(
            name=f"{side} {name}",
            bones=tuple(f"{side}_{bone}" for bone in bones),
            end=f"{side}_{end}",
            parent=parent and f"{side} {parent}",
        )

    return [
        part("upper arm", ("shoulder",), end="elbow", parent=None),
        part("forearm", ("elbow",), end="wrist", parent="upper arm"),
        part("hand", ("wrist", "hand"), end="finger_tip", parent="forearm"),
        part("thigh", ("hip",), end="knee", parent=None),
        part("shank", ("knee",), end="ankle", parent="thigh"),
        part("foot", ("ankle", "foot"), end="toe_tip", parent="shank"),
    ]


PARTS = (
    Part(name="trunk", bones=("pelvis", "spine1", "spine2", "spine3", *both("collar"))),
    Part(name="head", bones=("neck", "head"), end="head_top"),
    *(part for side in SIDES for part in _limb_parts(side)),
)
"""A parent comes before its children."""

PART = {part.name: index for index, part in enumerate(PARTS)}
"""Each part's index, by its name."""

PART_OF_BONE = np.array([next(PART[part.name] for part in PARTS if bone in part.bones) for bone in JOINTS])
"""(joint,): the index of the part that each bone belongs to."""
