"""Fit a body to a trial's observations."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import torch

from calibration.common import Array, Progress, silent
from fitting.body.files import load_body_model
from fitting.body.model import BodyModel
from fitting.body.motion import Motion
from fitting.body.names import REPORTED
from fitting.body.rig import BodyRig, Posed
from fitting.body.shape import Shape
from fitting.body.shape_space import shape_space
from fitting.device import choose_fit_device
from fitting.diagnostics.size import require_human_size, require_own_shape
from fitting.diagnostics.uncertainty import Draws
from fitting.diagnostics.verdict import require_agreement
from fitting.errors import FitError
from fitting.frames import bridge_gaps
from fitting.initialise.tracks import Tracks, track_keypoints
from fitting.long_trials import join_stretches, plan_shape_samples, plan_stretches
from fitting.observations import Observations
from fitting.options import FitOptions
from fitting.priors.cutoff import low_passed
from fitting.problem import Task
from fitting.result import FailedStretch, Fit
from fitting.stretch import Stretch, fit_stretch, planned_passes

_DEFAULT_OPTIONS = FitOptions()
_MIN_CUTOFF_HZ = 0.5
_MAX_CUTOFF_PER_FPS = 0.45


@torch.inference_mode()
def fit_body(
    observations: Observations,
    model: BodyModel | None = None,
    *,
    shape: Shape | None = None,
    device: str = "auto",
    cutoff_hz: float | None = None,
    options: FitOptions = _DEFAULT_OPTIONS,
    progress: Progress = silent,
) -> Fit:
    """Anchor a body to the keypoints, fit its joints, and refine its pose and shape against the silhouettes.

    Args:
        observations: One person's keypoints in pixels, and any outlines, with cameras calibrated in metres.
        model: A body in SMPL's format, from `load_body_model`. The default is the shipped one.
        shape: This person's shape from an earlier fit. It is then kept as it is.
        device: "cpu", "cuda", or "auto" for CUDA where it works.
        cutoff_hz: The cut-off of the smoothing. By default the smoothing is learnt from the trial.
        options: The schedule and the tunables.
        progress: It is told how many percent are done.

    Returns:
        The joints with their uncertainty, the moving mesh, the shape, and a report on the fit.

    Raises:
        FitError: If the observations do not determine a body, or the fit ends in disagreement with them.
    """
    observations.check()
    _check_cutoff(cutoff_hz, observations.fps)
    rig = BodyRig(shape_space(model or load_body_model()), choose_fit_device(device))
    tracks = track_keypoints(observations)
    require_human_size(tracks, rig.space, observations.height_m)
    if shape is not None:
        require_own_shape(shape, tracks, rig.space)

    origin = tracks.centre.mean(axis=0)  # The mesh is in single precision, which is coarse far from the origin.
    task = Task(
        rig=rig, observations=observations.centred_on(origin), options=options, shape=shape, cutoff_hz=cutoff_hz
    )
    fitted = _fit_in_stretches(task, tracks.centred_on(origin), progress)
    whole = fitted.whole
    require_agreement(task, whole.agreement, whole.report.cameras, joints_only_mm=whole.joints_only_mm)
    return _assemble(task, fitted, origin)


@dataclass(frozen=True, kw_only=True)
class _FittedTrial:
    whole: Stretch
    covered: Array  # (frame,): whether any stretch was fitted there
    failures: tuple[FailedStretch, ...]


def _check_cutoff(cutoff_hz: float | None, fps: float) -> None:
    highest = _MAX_CUTOFF_PER_FPS * fps
    if cutoff_hz is not None and not _MIN_CUTOFF_HZ <= cutoff_hz <= highest:
        raise FitError(
            f"A cut-off of {cutoff_hz:g} Hz cannot be had. Give one from {_MIN_CUTOFF_HZ:g} to {highest:g} Hz."
        )


def _fit_in_stretches(task: Task, tracks: Tracks, progress: Progress) -> _FittedTrial:
    """Learn the shape from a few samples if the trial is long, and then fit each stretch.

    Only the first fit is judged strictly, since every further check would be another chance of a false alarm.
    Once that has found the trial sound, a stretch that cannot be fitted is only left empty.
    """
    observations = task.observations
    options = task.options.stretches
    view_counts = observations.has_keypoints.sum(axis=1)
    view_counts[view_counts < 2] = 0
    spans = [span for span in plan_stretches(observations.seen, options) if view_counts[span].any()]
    samples = [] if task.shape else plan_shape_samples(view_counts, options)
    plan = samples + spans

    def fit_part(task: Task, number: int) -> Stretch:
        part = replace(task, observations=observations.part(plan[number]))
        advance = _progress_by_pass(progress, plan, number, planned_passes(part))
        return fit_stretch(part, tracks.part(plan[number]), strict=number == 0, advance=advance)

    if samples:
        shapes = [fit_part(task, 0).shape]
        for number in range(1, len(samples)):
            with suppress(FitError):  # Its frames are fitted again below, and any failure is recorded there.
                shapes.append(fit_part(task, number).shape)
        task = replace(task, shape=Shape.pooled(shapes))
    stretches = {}
    failures = []
    for number in range(len(samples), len(plan)):
        try:
            stretches[number] = fit_part(task, number)
        except FitError as error:
            if number == 0:
                raise
            failures.append(FailedStretch(frames=plan[number], error=error.with_traceback(None)))
    if not stretches:
        raise failures[-1].error
    progress("Fitting the body", 100, 100)

    fitted_spans = [plan[number] for number in stretches]
    whole = join_stretches(fitted_spans, list(stretches.values()), len(view_counts), options.overlap_frames)
    return _FittedTrial(whole=whole, covered=_within(fitted_spans, len(view_counts)), failures=tuple(failures))


def _progress_by_pass(progress: Progress, plan: Sequence[slice], number: int, planned: int) -> Callable[[], None]:
    """The function to call after each of about `planned` passes over the frames `plan[number]`."""
    lengths = [span.stop - span.start for span in plan]
    passes_done = count(1)

    def advance() -> None:
        frames_done = sum(lengths[:number]) + min(next(passes_done) / planned, 1) * lengths[number]
        progress("Fitting the body", min(round(100 * frames_done / sum(lengths)), 99), 100)

    return advance


def _assemble(task: Task, fitted: _FittedTrial, origin: Array) -> Fit:
    """The result in the cameras' world, with nothing in the frames and joints that the images do not determine."""
    whole = fitted.whole
    limits = task.options.limits
    fps = task.observations.fps
    seen = task.observations.seen
    failed = _within([failure.frames for failure in fitted.failures], len(seen)) & seen & ~fitted.covered
    rejected = whole.agreement.bad_frames(limits) | failed
    known = bridge_gaps(seen, round(limits.max_gap_s * fps)) & fitted.covered & ~rejected

    state = low_passed(whole.state, task.cutoff_hz, fps) if task.cutoff_hz else whole.state
    posed = Posed(task.rig, state)
    joints = posed.points(task.rig.reported).cpu().numpy() + origin
    undetermined = ~known[:, None] | (whole.sigma > limits.max_sigma_m)
    draws = Draws(
        posed=posed,
        origin=origin,
        pose_errors=whole.pose_errors,
        shape_errors=whole.shape_errors,
        model_error=task.options.model_error,
    )
    return Fit(
        motion=Motion.of(posed, origin),
        names=REPORTED,
        joints=np.where(undetermined[..., None], np.nan, joints),
        sigma=np.where(undetermined, np.nan, whole.sigma),
        scale_sigma=whole.scale_sigma,
        known=known,
        bridged=known & ~seen,
        rejected=rejected,
        draws=draws,
        report=whole.report,
        shape=whole.shape,
        conflicts=whole.doubt.conflicts > 0,
        sought=whole.doubt.sought > 0,
        stray_views=whole.stray_views > 0,
        failures=fitted.failures,
    )


def _within(spans: Sequence[slice], frame_count: int) -> Array:
    """Whether each frame lies in any of `spans`."""
    inside = np.zeros(frame_count, bool)
    for span in spans:
        inside[span] = True
    return inside
