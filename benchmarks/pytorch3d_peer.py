"""PyTorch3D's side of renderer.py. It runs in PyTorch3D's own Python, and exchanges .npz files."""

import sys
import time

import numpy as np
import torch
from pytorch3d.renderer import BlendParams, MeshRasterizer, MeshRenderer, RasterizationSettings, SoftSilhouetteShader
from pytorch3d.structures import Meshes
from pytorch3d.utils import cameras_from_opencv_projection

scene = {key: torch.tensor(value) for key, value in np.load(sys.argv[1]).items()}
height, width = scene["target"].shape
matrix = scene["matrix"].float() + torch.tensor([[0, 0, 0.5], [0, 0, 0.5], [0, 0, 0]])  # Its pixel (0, 0) spans 0 to 1.
pose = scene["rotation"][None].float(), scene["translation"][None].float()
cameras = cameras_from_opencv_projection(*pose, matrix[None], torch.tensor([[height, width]]))


def render(vertices: torch.Tensor, sigma: float, layers: int) -> torch.Tensor:
    settings = RasterizationSettings((height, width), blur_radius=np.log(9999) * sigma, faces_per_pixel=layers)
    renderer = MeshRenderer(MeshRasterizer(cameras, settings), SoftSilhouetteShader(BlendParams(sigma=sigma or 1e-12)))
    return renderer(Meshes(vertices[None], scene["faces"][None]))[0, ..., 3]


vertices = scene["vertices"].float().requires_grad_()
start = time.perf_counter()
soft = render(vertices, float(scene["sigma"]), 50)
(soft - scene["target"]).square().sum().backward()
seconds = time.perf_counter() - start
hard = render(vertices.detach(), 0, 1) > 0
np.savez(sys.argv[2], hard=hard.numpy(), soft=soft.detach().numpy(), gradient=vertices.grad.numpy(), seconds=seconds)
