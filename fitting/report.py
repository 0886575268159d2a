"""What a fit learnt about its trial, and how it ended."""

from dataclasses import dataclass

import numpy as np

from fitting.body.names import both
from fitting.body.rig import ROOT
from fitting.quality import CameraQuality
from fitting.stages import Attempt

_MAIN_ANGLES = both("hip_flexion", "knee_flexion", "elbow_flexion", "shoulder_elevation")


@dataclass(frozen=True)
class FitReport:
    device: str
    starts_tried: int
    iterations: int
    costs: dict[str, float]  # sums of squares at the last iteration
    cameras: dict[str, CameraQuality]
    keypoint_noise_mm: float
    keypoint_correlation: float  # of the detector's error from one frame to the next
    detector_offset_mm: float  # the learnt size of its systematic errors, per axis
    camera_bias_mm: float
    cutoff_hz: float | None  # the effective cut-off of the smoothing, for the limb joint that moves most
    cutoffs_hz: dict[str, float]  # and for each of the rig's angles


def fit_report(attempt: Attempt, starts_tried: int, cameras: dict[str, CameraQuality]) -> FitReport:
    noise, cutoffs = attempt.keypoints.whitening(attempt.posed), _cutoffs_hz(attempt)
    offset, bias = attempt.unknowns.bias_sizes()
    names, travel = attempt.rig.articulation.names, attempt.posed.state.angles.diff(dim=0).abs().sum(0).tolist()
    return FitReport(
        device=attempt.rig.device.type,
        starts_tried=starts_tried,
        iterations=attempt.iterations,
        costs=attempt.last.costs,
        cameras=cameras,
        keypoint_noise_mm=1000 * noise.noise_m,
        keypoint_correlation=noise.correlation,
        detector_offset_mm=1000 * offset,
        camera_bias_mm=1000 * bias,
        cutoff_hz=cutoffs.get(max(_MAIN_ANGLES, key=lambda name: travel[names.index(name)])),
        cutoffs_hz=cutoffs,
    )


def _cutoffs_hz(attempt: Attempt) -> dict[str, float]:
    found = attempt.smoothness.effective_cutoffs_hz(attempt.last.factor.pose_covariance())
    if found is None:
        return {}
    filtered = found[ROOT:].clip(max=attempt.smoothness.cutoff_hz or np.inf)
    return dict(zip(attempt.rig.articulation.names, filtered.round(2).tolist(), strict=True))
