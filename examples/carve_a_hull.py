"""Carve a visual hull with and without noise. Usage: python carve_a_hull.py [MIDDLEBURY_FOLDER]

Without a folder that holds a data set, a simulated object is carved.
"""

import sys
from pathlib import Path

import numpy as np

import recon
from recon.experiments.outcome import surface_distances_mm
from recon.experiments.scenes import model_temple
from recon.hull.noise import with_patches

given = len(sys.argv) > 1 and any(Path(sys.argv[1]).iterdir())
views = recon.read_silhouettes(sys.argv[1]) if given else model_temple()
clean = recon.visual_hull(views, voxel=0.001)

rng = np.random.default_rng(0)
mended = recon.visual_hull([with_patches(view, 5, rng) for view in views], voxel=0.001, robust=True)
chamfer_mm, _ = surface_distances_mm((clean.vertices, clean.faces), (mended.vertices, mended.faces))
print(f"The hull holds {1e6 * clean.volume:.0f} cm3.")
print(f"With 5% of the pixels inverted, the robust hull lies {chamfer_mm:.2f} mm from it.")
