"""Compare our renderer's picture, gradient direction and speed with PyTorch3D's soft silhouette.

micromamba create -p p3d -c conda-forge python=3.9 "pytorch3d=0.7.4=cpu*" "numpy<2"
python benchmarks/renderer.py p3d/bin/python
"""

import argparse
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
import trimesh
from reference import print_header, print_row

import recon
from fitting import render_silhouettes
from recon.simulation.scene import look_at


def cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float((a * b).sum() / np.linalg.norm(a) / np.linalg.norm(b))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("python", help="an interpreter that has PyTorch3D")
    peer = arguments.parse_args().python
    simulation = recon.simulate(recon.Scenario(seconds=0.1, roll_deg=50))
    meshes, faces, centre = simulation.motion.vertices(), simulation.motion.body.faces, simulation.centre_of_volume[0]
    camera = look_at("side", centre + np.array([0.5, -4, 0.3]), centre, (320, 128), 440)
    target = render_silhouettes(torch.tensor(meshes[1] + [0, 0, 0.015]), faces, camera).float()
    print_header("faces", "IoU of the pictures", "gradient cosine, by body part", "ours, s", "PyTorch3D, s")
    for points, triangles in ((meshes[0], faces), trimesh.remesh.subdivide(meshes[0], faces)):
        for _ in range(2):
            vertices, start = torch.tensor(points, dtype=torch.float32, requires_grad=True), time.perf_counter()
            image = render_silhouettes(vertices, triangles, camera)
            (image - target).square().sum().backward()
            seconds = time.perf_counter() - start
        with TemporaryDirectory() as scratch:
            sent, received = Path(scratch, "scene.npz"), Path(scratch, "answer.npz")
            view = {"matrix": camera.matrix, "rotation": camera.rotation, "translation": camera.translation}
            np.savez(sent, vertices=points, faces=triangles, target=target, sigma=1e-5, **view)
            subprocess.run([peer, Path(__file__).with_name("pytorch3d_peer.py"), sent, received], check=True)
            theirs = dict(np.load(received))
        ours = image.detach().numpy() > 0.5
        # Its blur spreads the gradient over vertices near the contour, so the pull is summed over each part's skin.
        part = simulation.motion.body.weights[trimesh.PointCloud(meshes[0]).kdtree.query(points)[1]].T
        overlap = float((ours & theirs["hard"]).sum() / (ours | theirs["hard"]).sum())
        direction = cosine(part @ vertices.grad.numpy(), part @ theirs["gradient"])
        print_row(len(triangles), overlap, direction, seconds, float(theirs["seconds"]))


if __name__ == "__main__":
    main()
