"""Silhouette error of a known size."""

from dataclasses import replace

import numpy as np

from recon.errors import InputError
from recon.hull.cones import Silhouette

PATCH_PX = 10
MAX_PERCENT = 30


def with_patches(view: Silhouette, percent: float, rng: np.random.Generator) -> Silhouette:
    """Invert 10x10 patches that do not overlap, at random places, until they cover `percent` of the whole image."""
    if not 0 <= percent <= MAX_PERCENT:
        raise InputError(f"Patches cannot cover {percent:g}% of an image at random. Give 0 to {MAX_PERCENT}.")
    flipped, missing = np.zeros(view.mask.shape, bool), round(percent / 100 * view.mask.size / PATCH_PX**2)
    while missing:
        y, x = rng.integers(np.array(view.mask.shape) - PATCH_PX + 1)
        if not (patch := flipped[y : y + PATCH_PX, x : x + PATCH_PX]).any():
            patch[:], missing = True, missing - 1
    return replace(view, mask=((view.mask > 0) ^ flipped).view(np.uint8))
