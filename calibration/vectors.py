import numpy as np

from calibration.camera import Array


def unit(vectors: Array) -> Array:
    """Along the last axis. A zero vector stays zero."""
    return vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-30)
