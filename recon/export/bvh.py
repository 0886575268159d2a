"""Biovision hierarchy: y up, centimetres, and a T-pose at rest."""

import warnings
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from fitting.body.skeleton import JOINTS, PARENTS
from recon.export.gaps import unbroken
from recon.formats.axes import y_up_from
from recon.results.result import Result


def write_bvh(result: Result, path: Path) -> None:
    frames, upright, rest = unbroken(result, "BVH"), y_up_from(result.up), 100 * result.motion.body.joints
    lines, channels = ["HIERARCHY"], [100 * result.motion.skeleton.positions[frames, 0] @ upright.T]

    def describe(joint: int, indent: str) -> None:
        offset = rest[joint] - rest[PARENTS[joint]] if joint else np.zeros(3)
        moves = "3" if joint else "6 Xposition Yposition Zposition"
        lines.extend([f"{indent}{'JOINT' if joint else 'ROOT'} {JOINTS[joint]}", f"{indent}{{"])
        lines.append(f"{indent}\tOFFSET {offset[0]:.4f} {offset[1]:.4f} {offset[2]:.4f}")
        lines.append(f"{indent}\tCHANNELS {moves} Zrotation Xrotation Yrotation")
        turns = Rotation.from_rotvec(result.motion.pose[frames, joint])
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # A locked gimbal is still exact.
            channels.append(
                np.degrees(
                    np.unwrap((turns if joint else Rotation.from_matrix(upright) * turns).as_euler("ZXY"), axis=0)
                )
            )
        children = [child for child, parent in enumerate(PARENTS) if parent == joint]
        for child in children:
            describe(child, indent + "\t")
        if not children:
            x, y, z = 0.6 * offset
            lines.extend(f"{indent}\t{line}" for line in ("End Site", "{", f"\tOFFSET {x:.4f} {y:.4f} {z:.4f}", "}"))
        lines.append(f"{indent}}}")

    describe(0, "")
    lines += ["MOTION", f"Frames: {len(channels[0])}", f"Frame Time: {1 / result.fps:.10f}"]
    np.savetxt(path, np.hstack(channels), fmt="%.4f", header="\n".join(lines), comments="")
