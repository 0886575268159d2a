"""Recover where a body stands from one silhouette, by gradient descent through the renderer."""

import numpy as np
import torch

from calibration import Camera
from fitting import load_body_model, render_silhouettes

body = load_body_model()
matrix = np.array([[400.0, 0, 160], [0, 400, 120], [0, 0, 1]])
camera = Camera("front", (320, 240), matrix, np.diag([1.0, -1, -1]), np.array([0, 0, 4.0]))
vertices = torch.tensor(body.template)
target = render_silhouettes(vertices, body.faces, camera)

shift = torch.tensor([0.08, -0.05, 0.2], requires_grad=True)
optimiser = torch.optim.Rprop([shift], lr=0.01)
for _ in range(60):
    optimiser.zero_grad()
    (render_silhouettes(vertices + shift, body.faces, camera) - target).square().sum().backward()
    optimiser.step()
print(f"The body ends {1000 * shift.detach().norm():.1f} mm from where it was.")
