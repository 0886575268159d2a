"""Coordinates (MOT) for OpenSim, whose world is y up."""

from pathlib import Path

import numpy as np
import pandas as pd

from fitting.body.skeleton import JOINT, SIDES
from recon.export.gaps import unbroken
from recon.formats.axes import y_up_from
from recon.kinematics.angles import cardan_zxy, relative
from recon.kinematics.segments import axes_of
from recon.results.result import Result

# The coordinates of Rajagopal's full-body model, and the angles that they equal.
_PAIRED = {
    "hip_flexion": "hip_flexion", "hip_adduction": "hip_adduction", "hip_rotation": "hip_internal_rotation",
    "knee_angle": "knee_flexion", "ankle_angle": "ankle_dorsiflexion", "subtalar_angle": "ankle_inversion",
    "elbow_flex": "elbow_flexion", "pro_sup": "elbow_pronation", "wrist_flex": "wrist_flexion",
    "wrist_dev": "wrist_ulnar_deviation",
}  # fmt: skip


def write_mot(result: Result, path: Path) -> None:
    frames, skeleton, upright = unbroken(result, "MOT"), result.motion.skeleton, y_up_from(result.up)
    hips = skeleton.positions[:, [JOINT["left_hip"], JOINT["right_hip"]]].mean(axis=1) @ upright.T
    turns = {
        ("pelvis_tilt", "pelvis_list", "pelvis_rotation"): upright @ axes_of(skeleton, "pelvis"),
        ("lumbar_extension", "lumbar_bending", "lumbar_rotation"): relative(skeleton, "pelvis", "spine3"),
    }
    columns = {"time": result.time, **{f"pelvis_t{axis}": values for axis, values in zip("xyz", hips.T, strict=True)}}
    for side in SIDES:
        columns |= {
            f"{theirs}_{side[0]}": result.kinematics.angle(f"{side}_{ours}") for theirs, ours in _PAIRED.items()
        }
        arm = (f"arm_flex_{side[0]}", f"arm_add_{side[0]}", f"arm_rot_{side[0]}")
        turns[arm] = relative(skeleton, "spine3", f"{side}_shoulder")
    for names, rotation in turns.items():
        columns |= dict(zip(names, np.degrees(cardan_zxy(rotation)), strict=True))
    table = pd.DataFrame(columns).iloc[frames]
    header = f"Coordinates\nversion=1\nnRows={len(table)}\nnColumns={table.shape[1]}\ninDegrees=yes\nendheader\n"
    path.write_text(
        header + table.to_csv(sep="\t", index=False, float_format="%.6f", lineterminator="\n"), encoding="utf-8"
    )
