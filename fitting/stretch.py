"""Fit one stretch of frames: try the rival starts, refine the best, and measure the result."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from calibration.common import Array
from fitting.body.rig import State
from fitting.body.shape import Shape
from fitting.diagnostics.agreement import (
    Agreement,
    finite_median,
    keypoint_errors_mm,
    outline_agreement,
)
from fitting.diagnostics.doubt import Doubt, doubted_joint_sigma, doubted_pose_sigma
from fitting.diagnostics.rig_errors import draw_rig_errors
from fitting.diagnostics.summary import fit_report
from fitting.diagnostics.uncertainty import draw_errors, reported_sigma
from fitting.diagnostics.verdict import require_agreement, require_cameras_in_step, require_masks_in_step
from fitting.initialise.starts import is_ambiguous, rival_starts
from fitting.initialise.tracks import Tracks
from fitting.options import Limits
from fitting.problem import Task, set_up
from fitting.repair import Judged, judge, with_lost_limbs_sought
from fitting.report import FitReport
from fitting.stages.clocks import Lags, clock_sigma_s, free_clocks, outline_lags
from fitting.stages.estimate import Estimate
from fitting.stages.passes import run_stage
from fitting.stages.stray_views import find_stray_views, without_views

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Stretch:
    """A finished fit, without the memory that making it took."""

    state: State
    shape: Shape
    sigma: Array  # (frame, REPORTED), in metres
    scale_sigma: float  # of the body's size, as a share, from the rig alone
    pose_errors: Array  # (frame, pose, draw)
    shape_errors: Array  # (direction, draw)
    agreement: Agreement
    doubt: Doubt
    stray_views: Array  # (frame, camera): 1 where a view was left out, since it disagrees with the others
    joints_only_mm: float | None  # the keypoints' median error before silhouettes moved the body; None if none did
    report: FitReport


@dataclass(frozen=True, kw_only=True)
class _Rival:
    """One start, fitted as far as is needed to compare it with others."""

    estimate: Estimate
    joints_only_mm: float | None = None
    agreement: float | None = None  # of the outlines; None if there are none, and so nothing to choose by

    @property
    def prior_cost(self) -> float:
        """How unlikely its angles, its shape and the detector's offsets are. A body that is back to front has more."""
        costs = self.estimate.minimum.costs if self.estimate.minimum else {}
        return 1 + costs.get("anatomy", 0.0) + costs.get("shape", 0.0)


@dataclass(frozen=True, kw_only=True)
class _Attempt:
    """The best start, refined and judged."""

    judged: Judged
    lags: Lags | None  # that are left in the outlines; None if the timing was not examined
    joints_only_mm: float | None
    starts_tried: int

    def report(self) -> FitReport:
        lag_sigma = None if self.lags is None else self.lags.offset_sigma
        judged = self.judged
        return fit_report(judged.solution, judged.agreement, lag_sigma=lag_sigma, starts_tried=self.starts_tried)


def fit_stretch(task: Task, tracks: Tracks, *, strict: bool, advance: Callable[[], None]) -> Stretch:
    """Fit all of the task's frames as one problem.

    Args:
        task: The observations, and how to fit them.
        tracks: Their rough triangulation, from which the starts are made.
        strict: Whether a fit that disagrees with its images, or shows them to be out of step, is an error.
        advance: It is called after each pass of the solver, about `planned_passes` times.

    Raises:
        FitError: If no body can be fitted, or `strict` refuses the one that was.
    """
    limits = task.options.limits
    attempt = _attempt(task, tracks, advance)
    if strict:
        _require_sound(attempt)
    stray_views = find_stray_views(attempt.judged.agreement.outline, task.observations.fps, limits)
    if stray_views.any():
        # Going on from the first fit would keep whatever those views have pulled out of place.
        lag_frames = max(abs(camera.lag_frames) for camera in attempt.report().cameras.values())
        observations = without_views(task.observations, stray_views, lag_frames=lag_frames)
        attempt = _attempt(replace(task, observations=observations), tracks, advance)
    attempt = replace(attempt, judged=with_lost_limbs_sought(attempt.judged, advance))
    return _measure(attempt, stray_views)


def _attempt(task: Task, tracks: Tracks, advance: Callable[[], None]) -> _Attempt:
    rivals = _fit_rivals(task, tracks, advance)
    best = _best_rival(rivals, task.options.limits)
    estimate = best.estimate
    lags = None
    if estimate.problem.evidence.silhouettes is not None:
        estimate, lags = _refine(estimate, advance)
    return _Attempt(judged=judge(estimate), lags=lags, joints_only_mm=best.joints_only_mm, starts_tried=len(rivals))


def _require_sound(attempt: _Attempt) -> None:
    judged = attempt.judged
    task = judged.solution.problem.task
    cameras = attempt.report().cameras
    require_agreement(task, judged.agreement, cameras, joints_only_mm=attempt.joints_only_mm)
    require_cameras_in_step(cameras, task.options.clocks.max_lag_frames)
    require_masks_in_step(judged.solution)


def _measure(attempt: _Attempt, stray_views: Array) -> Stretch:
    """Give the fit its uncertainty: that of the posterior, of the doubted parts, and of the rig."""
    judged = attempt.judged
    solution, agreement, doubt = judged.solution, judged.agreement, judged.doubt
    rig_errors = draw_rig_errors(solution, agreement, clock_sigma_s(solution.problem, attempt.lags))
    root_errors = rig_errors.root_errors(solution.posed.state.position.cpu().numpy())
    pose_errors, shape_errors = draw_errors(solution, doubted_pose_sigma(doubt, solution.posed), root_errors)
    sigmas = [reported_sigma(solution), doubted_joint_sigma(doubt, solution.problem.options.doubt), rig_errors.sigma]
    return Stretch(
        state=solution.posed.state,
        shape=solution.shape,
        sigma=np.linalg.norm(sigmas, axis=0),
        scale_sigma=rig_errors.scale_sigma,
        pose_errors=pose_errors,
        shape_errors=shape_errors,
        agreement=agreement,
        doubt=doubt,
        stray_views=stray_views,
        joints_only_mm=attempt.joints_only_mm,
        report=attempt.report(),
    )


def planned_passes(task: Task) -> int:
    """How many passes `fit_stretch` makes, if the first start convinces and the cameras are in step."""
    schedule = task.options.schedule
    if task.observations.has_outline.any():
        return len(schedule.joints + schedule.approach + schedule.refine)
    if task.observations.hulls is not None:
        return len(schedule.joints + schedule.joints_alone + schedule.hulls)
    return len(schedule.joints + schedule.joints_alone)


def _fit_rivals(task: Task, tracks: Tracks, advance: Callable[[], None]) -> list[_Rival]:
    """The starts, likeliest first, as far as the first one that leaves no reason to try another."""
    rivals = []
    for start, labels in rival_starts(task.rig, task.observations, tracks):
        problem, posed = set_up(task, start, labels)
        rival = _fit_start(Estimate(problem=problem, posed=posed, damping=task.options.solver.initial_damping), advance)
        rivals.append(rival)
        if rival.agreement is None:
            break
        logger.debug("Start %d: %.0f%% of the outlines agree", len(rivals), 100 * rival.agreement)
        if rival.agreement >= task.options.limits.convincing_agreement and not is_ambiguous(tracks):
            break
    return rivals


def _fit_start(estimate: Estimate, advance: Callable[[], None]) -> _Rival:
    options = estimate.problem.options
    schedule = options.schedule
    silhouettes = estimate.problem.evidence.silhouettes
    estimate = run_stage(estimate, "joints", schedule.joints, advance)
    if silhouettes is None:
        estimate = run_stage(estimate, "joints", schedule.joints_alone, advance)
        hulls = estimate.problem.observations.hulls
        if hulls is not None and any(hull is not None for hull in hulls):
            estimate = run_stage(estimate, "hulls", schedule.hulls, advance)
        return _Rival(estimate=estimate)

    joints_only_mm = finite_median(keypoint_errors_mm(estimate.problem, estimate.posed))
    estimate = run_stage(estimate, "silhouettes", schedule.approach, advance)
    shares = outline_agreement(estimate.problem, estimate.posed, silhouettes.sample(options.outline.sample_frames))
    return _Rival(estimate=estimate, joints_only_mm=joints_only_mm, agreement=finite_median(shares) or 0.0)


def _best_rival(rivals: list[_Rival], limits: Limits) -> _Rival:
    """The one that best meets both the outlines and anatomy. The likeliest, which is first, has a head start."""
    agreements = np.array([rival.agreement or 0.0 for rival in rivals])
    scores = agreements - limits.agreement_per_prior * np.log([rival.prior_cost for rival in rivals])
    scores[0] += limits.rival_margin
    return rivals[int(scores.argmax())]


def _refine(estimate: Estimate, advance: Callable[[], None]) -> tuple[Estimate, Lags | None]:
    """Refine against the silhouettes, with the clocks if need be. Also returns the lags that are left."""
    options = estimate.problem.options
    find_lags = estimate.problem.observations.find_lags
    lags = None if find_lags == "never" else outline_lags(estimate.problem, estimate.posed)
    if lags is not None and (find_lags == "always" or lags.is_significant(options.clocks)):
        estimate = run_stage(free_clocks(estimate, lags), "clocks", options.schedule.clocks, advance)
        estimate = run_stage(estimate, "silhouettes", options.schedule.refine, advance)
        lags = outline_lags(estimate.problem, estimate.posed)
    else:
        estimate = run_stage(estimate, "silhouettes", options.schedule.refine, advance)
    return estimate, lags
