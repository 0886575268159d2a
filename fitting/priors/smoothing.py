"""How large the third differences in time of every pose parameter may be. That is learnt from the trial.

A kicking knee and an arm held in streamline differ a hundredfold in how much they jerk. One setting would blur the
first and leave noise in the second, so each parameter has its own, which also drifts in time.
"""

from dataclasses import dataclass, replace

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d
from torch import Tensor

from calibration.common import Array
from fitting.body.rig import ROOT, BodyRig, State
from fitting.options import REFERENCE_FPS, SmoothnessOptions
from fitting.priors.cutoff import cutoff_for_share, share_for_cutoff

THIRD_DIFFERENCE = (-1.0, 3.0, -3.0, 1.0)

_WHITE_JERK_EXPONENT = 2.5  # A third difference of white jerk grows as the frame interval to this power.
_FRAMES_PER_WIDTH = 2.5  # A Gaussian window holds about this many frames for each of its standard deviation.
_MAX_LOOSENING = 1.5  # of the determined share, in one update


@dataclass(frozen=True, kw_only=True)
class Smoothing:
    """The prior standard deviations of third differences, in metres and radians."""

    fps: float
    initial_sigma: Tensor  # (pose,), before any is learnt
    sigma: Tensor  # (frame - 3, pose)
    cutoff_hz: float | None  # If it is set, nothing is learnt, and sigma is only kept loose enough to pass it.
    options: SmoothnessOptions

    @classmethod
    def initial(
        cls, rig: BodyRig, *, frame_count: int, fps: float, cutoff_hz: float | None, options: SmoothnessOptions
    ) -> Smoothing:
        """The usual sizes, the same in every frame."""
        root = np.repeat([options.position_jerk_m, options.root_jerk_rad], 3)
        at_reference_rate = np.concatenate([root, options.angle_jerk_share * rig.articulation.within])
        sigma = rig.tensor(at_reference_rate * (REFERENCE_FPS / fps) ** _WHITE_JERK_EXPONENT)
        per_frame = sigma.expand(max(frame_count - 3, 0), -1)
        return cls(fps=fps, initial_sigma=sigma, sigma=per_frame, cutoff_hz=cutoff_hz, options=options)

    def learnt(self, state: State, covariance: Tensor) -> Smoothing:
        """With sizes nearer to the most probable ones, given the band of the poses' `covariance`."""
        if not len(self.sigma):
            return self
        determined = self._determined_share(covariance)
        largest = self.options.largest_ratio * self.initial_sigma
        if self.cutoff_hz:
            return replace(self, sigma=self._loosened(determined, self.cutoff_hz).minimum(largest))
        smallest = self.options.smallest_ratio * self.initial_sigma
        return replace(self, sigma=self._mackay_update(state, determined).clamp(smallest, largest))

    def forgotten(self, parameters: list[int]) -> Smoothing:
        """With the usual sizes again for some of the pose `parameters`."""
        sigma = self.sigma.clone()
        sigma[:, parameters] = self.initial_sigma[parameters]
        return replace(self, sigma=sigma)

    def effective_cutoffs_hz(self, covariance: Tensor) -> Array | None:
        """The cut-off (pose,) that each parameter was smoothed with; None if the trial is too short to be smoothed."""
        if not len(self.sigma):
            return None
        cutoffs = cutoff_for_share(self._determined_share(covariance).mean(0).cpu().numpy(), self.fps)
        return cutoffs.clip(max=self.cutoff_hz or np.inf)

    def _loosened(self, determined: Tensor, cutoff_hz: float) -> Tensor:
        """The determined share grows as the cube root of sigma. Only ever loosening keeps this from oscillating."""
        wanted = share_for_cutoff(self.options.headroom * cutoff_hz, self.fps)
        shortfall = wanted / determined.mean(0).clamp(min=1e-6)
        return self.sigma * shortfall.clamp(1, _MAX_LOOSENING) ** 3

    def _mackay_update(self, state: State, determined: Tensor) -> Tensor:
        """The squared third differences, over how many of them the images determine: overall, and then in windows."""
        options = self.options
        energy = _isotropic(pose_path(state).diff(3, 0).square())
        determined = _isotropic(determined)
        prior_energy = options.prior_count * self.initial_sigma**2
        overall = (energy.sum(0) + prior_energy) / (determined.sum(0) + options.prior_count)
        local_energy = self._window_sum(energy) + options.local_count * overall
        return options.gain * (local_energy / (self._window_sum(determined) + options.local_count)).sqrt()

    def _window_sum(self, values: Tensor) -> Tensor:
        width = self.options.window_s * self.fps
        mean = gaussian_filter1d(values.cpu().numpy(), width, axis=0, mode="constant")
        return torch.as_tensor(_FRAMES_PER_WIDTH * width * mean).to(values)

    def _determined_share(self, covariance: Tensor) -> Tensor:
        """For each third difference, the share that comes from the images and not from this prior."""
        by_lag = covariance.diagonal(dim1=2, dim2=3)
        variance = torch.zeros_like(self.sigma)
        for first, first_tap in enumerate(THIRD_DIFFERENCE):
            for second, second_tap in enumerate(THIRD_DIFFERENCE):
                later = max(first, second)
                variance += first_tap * second_tap * by_lag[abs(first - second), later : later + len(self.sigma)]
        return (1 - variance / self.sigma**2).clamp(min=0)


def pose_path(state: State) -> Tensor:
    """The pose parameters (frame, pose), with the root's rotation as the running sum of its small turns."""
    turns = state.rotation[1:] @ state.rotation[:-1].mT
    axis_times_sine = (turns - turns.mT)[:, [2, 0, 1], [1, 2, 0]] / 2
    sine = axis_times_sine.norm(dim=1, keepdim=True)
    cosine = (turns.diagonal(dim1=1, dim2=2).sum(1, keepdim=True) - 1) / 2
    rotation_vectors = axis_times_sine * torch.atan2(sine, cosine) / sine.clamp(min=1e-12)
    turned = torch.cat([rotation_vectors.new_zeros(1, 3), rotation_vectors.cumsum(0)])
    return torch.cat([state.position, turned, state.angles], 1)


def _isotropic(values: Tensor) -> Tensor:
    """`values` (frame, pose), with the root's averaged over the world's axes, which mean nothing to the body."""
    root = values[:, :ROOT].unflatten(1, (2, 3)).mean(2).repeat_interleave(3, 1)
    return torch.cat([root, values[:, ROOT:]], 1)
