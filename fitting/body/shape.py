"""What is known of one person's shape, so that it can be kept, pooled and used again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.common import Array
from fitting.errors import FitError


@dataclass(frozen=True)
class Shape:
    """A Gaussian over the directions of a `ShapeSpace`, whose prior is about zero and alike in all of them."""

    mean: Array  # (direction,), in prior standard deviations
    precision: Array  # (direction, direction)
    space: str  # that space's fingerprint

    @classmethod
    def pooled(cls, shapes: Sequence[Shape]) -> Shape:
        """One shape from several of the same person, in which each counts where it is sure.

        The detector and the model err alike in all of them, so n shapes count as the square root of n.
        Raises `FitError` if they are of different body models.
        """
        if len({shape.space for shape in shapes}) > 1:
            raise FitError("The shapes are of different body models. Fit the trials with the same one.")
        share = len(shapes) ** -0.5
        priors = [shape._prior_precision() for shape in shapes]
        evidence = [shape.precision - prior for shape, prior in zip(shapes, priors, strict=True)]
        precision = np.mean(priors, axis=0) + share * np.sum(evidence, axis=0)
        pull = share * np.sum([shape.precision @ shape.mean for shape in shapes], axis=0)
        return cls(mean=np.linalg.solve(precision, pull), precision=precision, space=shapes[0].space)

    def _prior_precision(self) -> Array:
        """The prior's part (direction, direction). Some direction is never seen, and has no other precision."""
        return np.linalg.eigvalsh(self.precision)[0] * np.eye(len(self.mean))


def template_height(template: Array) -> float:
    """The height in metres of a body whose vertices in the T-pose are `template` (vertex, 3)."""
    return float(np.ptp(template[:, 1]))
