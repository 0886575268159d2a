"""Draw the picture of the angle conventions: python tools/draw_angles.py docs/images/angles.png"""

import sys

import numpy as np
from matplotlib.figure import Figure
from scipy.spatial.transform import Rotation

from fitting import Motion, load_body_model
from fitting.body.skeleton import JOINT
from recon.kinematics.angles import joint_angles
from recon.kinematics.segments import axes_of

# The angle to show, the joint that turns, its rotation vector in degrees about the T-pose's axes, and the view.
PANELS = (
    ("right_hip_flexion", "right_hip", (-50, 0, 0), "side"),
    ("right_hip_adduction", "right_hip", (0, 0, -30), "front"),
    ("right_knee_flexion", "right_knee", (70, 0, 0), "side"),
    ("right_ankle_dorsiflexion", "right_ankle", (50, 0, 0), "side"),
    ("right_elbow_flexion", "right_elbow", (0, 80, 0), "side"),
    ("right_shoulder_abduction", "right_shoulder", (0, 0, -70), "front"),
    ("right_shoulder_horizontal_flexion", "right_shoulder", (0, 70, 0), "side"),
    ("trunk_flexion", "spine1", (30, 0, 0), "side"),
    ("trunk_bend_right", "spine1", (0, 0, 20), "front"),
    ("neck_flexion", "neck", (35, 0, 0), "side"),
)
VIEWS = {"front": np.eye(3), "side": Rotation.from_euler("y", 75, degrees=True).as_matrix()}

body, figure = load_body_model(), Figure(figsize=(12, 7.6), layout="constrained")
for panel, (angle, joint, turn, view) in zip(figure.subplots(2, 5).flat, PANELS, strict=True):
    pose = np.zeros((1, 24, 3))
    pose[0, [JOINT["left_shoulder"], JOINT["right_shoulder"]], 2] = -1.35, 1.35
    pose[0, JOINT[joint]] = np.radians(turn)
    motion = Motion(body, pose, np.zeros((1, 3)))
    points = motion.vertices()[0] @ VIEWS[view].T
    faces = body.faces[points[body.faces, 2].mean(axis=1).argsort()]
    normals = np.cross(*(points[faces[:, k]] - points[faces[:, 0]] for k in (1, 2)))
    shade = normals[:, 2] / np.linalg.norm(normals, axis=1)
    panel.tripcolor(*points[:, :2].T, faces, facecolors=shade, cmap="gray", vmin=-1, vmax=1.3)
    origin = VIEWS[view] @ motion.skeleton.positions[0, JOINT[joint]]
    for name, colour, axis in zip("XYZ", "rgb", axes_of(motion.skeleton, joint)[0].T @ VIEWS[view].T, strict=True):
        if np.hypot(*axis[:2]) > 0.5:
            panel.arrow(*origin[:2], *0.22 * axis[:2], color=colour, width=0.008)
            panel.text(*(origin + 0.33 * axis)[:2], name, color=colour, ha="center", va="center", weight="bold")
    degrees = np.degrees(joint_angles(motion.skeleton)[angle][0])
    panel.set_title(f"{angle}\n{degrees:+.0f}\N{DEGREE SIGN}", fontsize=10)
    panel.set(aspect=1, xlim=(-0.65, 0.85), ylim=(-1.15, 1.15))
    panel.set_axis_off()
figure.savefig(sys.argv[1], dpi=90)
