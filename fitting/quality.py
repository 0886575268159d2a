"""How well a fit agrees with its images, and the verdict on whether it may pass as a result."""

from dataclasses import dataclass

import numpy as np
import torch

from calibration.camera import Array
from fitting.errors import FitError
from fitting.stages import Attempt

CLOSE_MM = 25.0
"""An outline agrees where the other one is this near."""

MIN_AGREEMENT = 0.72
MIN_CAMERA_AGREEMENT = 0.65
MIN_FRAME_AGREEMENT = 0.55
MAX_KEYPOINT_MM = 120.0
MAX_PULL_MM = 50.0  # of the body away from its keypoints, by the masks
MAX_BAD_FRAMES = 0.2


@dataclass(frozen=True)
class CameraQuality:
    keypoint_error_px: float | None  # median
    keypoint_error_mm: float | None  # the same, at the subject
    outline_agreement: float | None  # median share of both outlines that lies within CLOSE_MM of the other
    frames_with_keypoints: int
    frames_with_outline: int
    frames_swapped: int  # in which left and right were exchanged, and were put back


@dataclass(frozen=True)
class Agreement:
    """Per (frame, camera), NaN where there was nothing to compare."""

    keypoint_mm: Array
    outline: Array
    joints_only_mm: float

    @property
    def bad_frames(self) -> Array:
        """Frames in which most views that can tell say that the body is elsewhere."""
        outline, keypoints = _mostly(self.outline, self.outline < MIN_FRAME_AGREEMENT), self.keypoint_mm
        return outline | _mostly(keypoints, keypoints > 2 * MAX_KEYPOINT_MM)


def median(values: Array) -> float | None:
    values = values[np.isfinite(values)]
    return float(np.median(values)) if len(values) else None


def _mostly(values: Array, bad: Array) -> Array:
    return (bad.sum(axis=1) >= 2) & (2 * bad.sum(axis=1) > np.isfinite(values).sum(axis=1))


def measure_agreement(attempt: Attempt, *, stride: int = 1) -> Agreement:
    """`stride` compares only every so many of the masked frames."""
    misses = attempt.keypoints.misses_mm(attempt.posed)
    outline = torch.full(misses.shape, torch.nan, device=attempt.rig.device)
    if attempt.silhouettes is not None:
        for frames, _, matches in attempt.silhouettes.match(attempt.posed, attempt.masked[::stride]):
            distance, length, view = matches.distances()
            close, total = (
                torch.zeros_like(matches.mm_per_ray).index_add_(0, view, part)
                for part in (length * (distance < CLOSE_MM), length)
            )
            outline[frames] = (close / total).view(len(frames), -1)
    return Agreement(misses, outline.cpu().numpy(), attempt.joints_only_mm)


def camera_quality(attempt: Attempt, agreement: Agreement) -> dict[str, CameraQuality]:
    pixels = agreement.keypoint_mm / 1000 / attempt.views.distance.cpu().numpy()
    swapped = (attempt.source != np.arange(attempt.source.shape[-1])).any(axis=-1) & np.isfinite(pixels)
    return {
        camera.name: CameraQuality(
            median(pixels[:, index] * camera.focal_px),
            median(agreement.keypoint_mm[:, index]),
            median(agreement.outline[:, index]),
            int(np.isfinite(pixels[:, index]).sum()),
            int(np.isfinite(agreement.outline[:, index]).sum()),
            int(swapped[:, index].sum()),
        )
        for index, camera in enumerate(attempt.observations.cameras)
    }


def require_agreement(agreement: Agreement, cameras: dict[str, CameraQuality]) -> None:
    problems = {}
    for name, quality in cameras.items():
        if (quality.keypoint_error_mm or 0) > MAX_KEYPOINT_MM:
            problems[name] = f"its keypoints are {quality.keypoint_error_px:.0f} px from the fitted joints"
        elif quality.outline_agreement is not None and quality.outline_agreement < MIN_CAMERA_AGREEMENT:
            problems[name] = f"only {quality.outline_agreement:.0%} of its outline matches the body's"
    overall, observed = median(agreement.outline), np.isfinite(agreement.keypoint_mm) | np.isfinite(agreement.outline)
    bad_share = agreement.bad_frames.sum() / observed.any(axis=1).sum()
    pull_mm = np.sqrt(max(np.nanmedian(agreement.keypoint_mm) ** 2 - agreement.joints_only_mm**2, 0))
    if pull_mm > MAX_PULL_MM and agreement.joints_only_mm < MAX_KEYPOINT_MM / 2:
        problems, cause = {}, f"the masks show the body {pull_mm:.0f} mm from where the keypoints do"
    elif problems:
        cause = "; ".join(f"in {name}, {problem}" for name, problem in problems.items())
    elif overall is not None and overall < MIN_AGREEMENT:
        cause = f"only {overall:.0%} of the masks' outlines match the body's"
    elif bad_share > MAX_BAD_FRAMES:
        cause = f"the body is misplaced in {bad_share:.0%} of the frames"
    else:
        return
    others = ",".join(name for name in cameras if name not in problems)
    way_out = f" To go on without it, use --cameras {others}." if 0 < len(problems) <= len(cameras) - 2 else ""
    raise FitError(
        f"The fit disagrees with the images: {cause}. Check that each camera's calibration, keypoints and masks "
        f"belong together, show the same person, and are in step.{way_out}"
    )
