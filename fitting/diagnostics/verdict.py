"""Whether a fit may pass as a result. Each check raises an error that gives the cause."""

from collections.abc import Collection, Mapping

import numpy as np

from fitting.costs.reprojection import Reprojection
from fitting.diagnostics.agreement import Agreement, finite_median, without_excuses
from fitting.errors import DisagreementError, MaskNumberingError, OutOfStepError
from fitting.observations import Observations
from fitting.options import Limits
from fitting.problem import Task
from fitting.report import CameraQuality
from fitting.stages.clocks import clustered_slope
from fitting.stages.solution import Solution

_MIN_MASK_LAG_FRAMES = 0.33
_KEYPOINTS_SHARE_OF_LAG = 0.55  # The body settles about half way between the masks and the keypoints.
_SPEED_FLOOR_M = 0.006  # per frame; slower than this, timing does not matter
_MIN_TRUSTED_CAMERAS = 3

_MIX_UP = (
    "Check that each camera's calibration, keypoints and masks belong together, show the same person, and are in step."
)
_ACROSS_THE_SURFACE = (
    "A camera above the water sees a submerged body refracted by the surface, which the fit cannot allow for. "
    "If the body is not submerged, check that camera's calibration, keypoints and masks."
)


def require_agreement(
    task: Task, agreement: Agreement, cameras: Mapping[str, CameraQuality], *, joints_only_mm: float | None
) -> None:
    """Raise `DisagreementError` if the body is not where the images show it.

    `joints_only_mm` is the keypoints' median error before the silhouettes moved the body, or None if none did.
    """
    limits = task.options.limits
    conflict_mm = _conflict_mm(agreement, joints_only_mm, limits)
    if conflict_mm > limits.max_conflict_mm:
        raise DisagreementError(_message(f"the masks show the body {conflict_mm:.0f} mm from where the keypoints do"))

    faults = {name: fault for name, quality in cameras.items() if (fault := _camera_fault(quality, limits))}
    if faults:
        cause = "; ".join(f"in {name}, {fault}" for name, fault in faults.items())
        agreeing = [name for name in cameras if name not in faults]
        outvoted = len(agreeing) >= _MIN_TRUSTED_CAMERAS and len(agreeing) > len(faults)
        raise DisagreementError(
            _message(cause, _ACROSS_THE_SURFACE if _are_those_above_water(faults, task.observations) else _MIX_UP),
            cameras=list(faults) if outvoted else [],
            agreeing=agreeing if len(agreeing) >= 2 else [],
        )

    overall = finite_median(agreement.outline)
    if overall is not None and overall < limits.min_agreement:
        raise DisagreementError(_message(f"only {overall:.0%} of the masks' outlines match the body's"))

    observed = (np.isfinite(agreement.keypoint_mm) | np.isfinite(agreement.outline)).any(axis=1)
    bad_share = agreement.bad_frames(limits).sum() / observed.sum()
    if bad_share > limits.max_bad_frames:
        raise DisagreementError(_message(f"the body is misplaced in {bad_share:.0%} of the frames"))


def require_cameras_in_step(cameras: Mapping[str, CameraQuality], max_lag_frames: float) -> None:
    """Raise `OutOfStepError` if any camera's fitted lag is too long to be believed."""
    lags = np.array([quality.lag_frames for quality in cameras.values()])
    if np.abs(lags).max() >= max_lag_frames:
        worst = list(cameras)[int(np.abs(lags - np.median(lags)).argmax())]
        raise OutOfStepError(f"{worst} is out of step by more than the motion can tell. Give the cameras' offsets.")


def require_masks_in_step(solution: Solution) -> None:
    """Raise `MaskNumberingError` if all the keypoints are early or late against the masks.

    A slip of a frame or so, as when masks count from 1 and keypoints from 0, still gives a good-looking fit.
    """
    problem = solution.problem
    if problem.evidence.silhouettes is None or problem.observations.masks_in_step:
        return
    lag, standard_error = _keypoint_lag(solution)
    if abs(lag) > max(_MIN_MASK_LAG_FRAMES, problem.options.clocks.min_standard_errors * standard_error):
        frames = max(round(abs(lag) / _KEYPOINTS_SHARE_OF_LAG), 1)
        raise MaskNumberingError(
            f"The masks are numbered about {frames} frame(s) {'higher' if lag > 0 else 'lower'} than the "
            "keypoints of the same moment.",
            offset=frames if lag > 0 else -frames,
        )


def _keypoint_lag(solution: Solution) -> tuple[float, float]:
    """By how many frames all the keypoints are later than the body, and the standard error of that."""
    problem = solution.problem
    reprojection = Reprojection.of_keypoints(problem)
    velocities = reprojection.velocities(solution.posed).cpu().numpy()
    errors = reprojection.errors(without_excuses(problem, solution.posed)).cpu().numpy()
    confidence = problem.keypoints.confidence
    squared = (errors**2).sum(axis=-1)
    weight = confidence / (1 + squared / (4 * np.median(squared[confidence > 0]) + 1e-12))
    products = weight * -(errors * velocities).sum(axis=-1)
    squares = weight * ((velocities**2).sum(axis=-1) + _SPEED_FLOOR_M**2)
    lag, standard_error = clustered_slope(products=products.sum(axis=(0, 1)), squares=squares.sum(axis=(0, 1)))
    return float(lag), float(standard_error)


def _conflict_mm(agreement: Agreement, joints_only_mm: float | None, limits: Limits) -> float:
    """How far the masks moved the body from keypoints that it had fitted well."""
    if joints_only_mm is None or joints_only_mm >= limits.max_keypoint_mm / 2:
        return 0.0
    return float(np.sqrt(max(np.nanmedian(agreement.keypoint_mm) ** 2 - joints_only_mm**2, 0)))


def _camera_fault(quality: CameraQuality, limits: Limits) -> str | None:
    if quality.keypoint_error_mm is not None and quality.keypoint_error_mm > limits.max_keypoint_mm:
        return f"its keypoints are {quality.keypoint_error_px:.0f} px from the fitted joints"
    if quality.outline_agreement is not None and quality.outline_agreement < limits.min_camera_agreement:
        return f"only {quality.outline_agreement:.0%} of its outline matches the body's"
    return None


def _are_those_above_water(names: Collection[str], observations: Observations) -> bool:
    """Whether all the cameras with these `names` are above the water, while some other is under it."""
    surface = observations.surface
    if surface is None:
        return False
    above = {camera.name for camera in observations.cameras if camera.centre @ surface[:3] > surface[3]}
    return above.issuperset(names) and len(above) < len(observations.cameras)


def _message(cause: str, advice: str = _MIX_UP) -> str:
    return f"The fit disagrees with the images: {cause}. {advice}"
