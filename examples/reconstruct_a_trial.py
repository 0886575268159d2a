"""Simulate a kick, reconstruct it, and read the result. Usage: python reconstruct_a_trial.py NEW_FOLDER"""

import sys
from pathlib import Path

import numpy as np

import recon

folder = Path(sys.argv[1])
simulation = recon.simulate(recon.Scenario(motion="kick", roll_deg=90, cameras=4, fps=25))
recon.write_simulation(simulation, folder / "trial")

result = recon.run(folder / "trial", folder / "result")
thigh = np.linalg.norm(result.joint("left_hip") - result.joint("left_knee"), axis=1).mean()
print(f"The thigh is {1000 * thigh:.0f} mm long.")
print(f"The joints are {simulation.error_mm(result.joints):.1f} mm from the truth.")

recon.export_result(folder / "result", "ply", folder / "meshes")
