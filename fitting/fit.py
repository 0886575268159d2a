"""Fit a body to a trial's observations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from scipy.ndimage import label

from calibration.camera import Array
from calibration.errors import require_choice
from fitting.anchor import relative_size
from fitting.body.files import load_body_model
from fitting.body.model import BodyModel
from fitting.body.names import LANDMARKS, REPORTED
from fitting.body.rig import Posed, Rig
from fitting.body.shape_space import shape_space
from fitting.cutoff import low_passed
from fitting.errors import FitError
from fitting.motion import Motion
from fitting.observations import Observations
from fitting.progress import Progress, silent
from fitting.quality import camera_quality, measure_agreement, median, require_agreement, require_one_clock
from fitting.report import FitReport, fit_report
from fitting.stages import Attempt
from fitting.starts import is_ambiguous, rival_starts
from fitting.tracks import Tracks, track_keypoints
from fitting.uncertainty import Draws, draw_skeletons, landmark_sigma

MAX_GAP_S = 0.25
"""Frames that fewer than two cameras saw are bridged if they last no longer than this."""

MAX_SIGMA_M = 0.15
_CONVINCING_AGREEMENT, _RIVAL_MARGIN = 0.88, 0.02
_SIZES = (0.25, 1.6)  # of the template: from an infant to past the tallest adult


@dataclass(frozen=True)
class Fit:
    motion: Motion
    names: tuple[str, ...]
    joints: Array  # (frame, name, 3); NaN where the images do not determine a joint
    sigma: Array  # (frame, name): the expected RMS 3D error
    known: Array  # (frame,): whether the frame has a result
    bridged: Array  # (frame,): known only from its neighbours
    rejected: Array  # (frame,): left empty because the body disagrees with the images there
    draws: Draws
    report: FitReport


def choose_device(name: str = "auto") -> torch.device:
    """`name` is cpu, cuda, or auto for CUDA where it works."""
    require_choice("device", name, ("auto", "cpu", "cuda"))
    if name == "cpu":
        return torch.device("cpu")
    if torch.cuda.is_available():
        from numba import cuda

        if cuda.is_available():
            return torch.device("cuda", torch.cuda.current_device())
    if name != "auto":
        raise FitError("CUDA is not available. It needs an NVIDIA GPU and the `cuda` extra; or use --device cpu.")
    return torch.device("cpu")


@torch.inference_mode()
def fit_body(
    observations: Observations,
    model: BodyModel | None = None,
    *,
    device: str = "auto",
    cutoff_hz: float | None = None,
    progress: Progress = silent,
) -> Fit:
    """Anchor the body, fit the joints, and refine pose and shape against the silhouettes.

    The smoothing is learnt from the trial, unless `cutoff_hz` sets it.
    Raises `FitError` if the observations do not determine a body, or if the fit ends in disagreement with them.
    """
    observations.check()
    if cutoff_hz is not None and not 0.5 <= cutoff_hz <= 0.45 * observations.fps:
        raise FitError(
            f"A cut-off of {cutoff_hz:g} Hz cannot be had. Give one from 0.5 to {0.45 * observations.fps:g} Hz."
        )
    rig = Rig(shape_space(model or load_body_model()), choose_device(device))
    tracks = track_keypoints(observations)
    _check_size(relative_size(tracks.points, rig.space), observations.height_m)
    origin = tracks.centre.mean(axis=0)  # The mesh is in single precision, which is coarse far from the origin.
    tracks = Tracks({name: track - origin for name, track in tracks.points.items()}, tracks.source)
    attempt, tried = _best_attempt(rig, observations.centred_on(origin), tracks, cutoff_hz, progress)

    agreement = measure_agreement(attempt)
    cameras = camera_quality(attempt, agreement)
    require_agreement(agreement, cameras)
    require_one_clock(attempt)
    report = fit_report(attempt, tried, cameras)
    if cutoff_hz:
        attempt.posed = Posed(rig, low_passed(attempt.posed.state, cutoff_hz, observations.fps))
    seen = ((observations.weights > 0).any(axis=-1) | observations.has_outline).sum(axis=1) >= 2
    known = _bridge(seen, round(MAX_GAP_S * observations.fps)) & ~agreement.bad_frames
    rows = [LANDMARKS.index(name) for name in REPORTED]
    joints = attempt.posed.points(rig.landmarks)[:, rows].cpu().numpy() + origin
    sigma = landmark_sigma(attempt)[:, rows]
    unknown = ~known[:, None] | (sigma > MAX_SIGMA_M)
    joints[unknown], sigma[unknown] = np.nan, np.nan
    motion = Motion.of(attempt.posed, origin)
    draws = draw_skeletons(attempt, origin)
    return Fit(motion, REPORTED, joints, sigma, known, known & ~seen, agreement.bad_frames, draws, report)


def _best_attempt(
    rig: Rig, observations: Observations, tracks: Tracks, cutoff_hz: float | None, progress: Progress
) -> tuple[Attempt, int]:
    def reporter(attempt: Attempt) -> Callable[[], None]:
        return lambda: progress("Fitting the body", attempt.iterations, attempt.planned_iterations)

    scored: list[tuple[float, Attempt]] = []
    for start, source in rival_starts(rig, observations, tracks):
        attempt = Attempt(rig, observations, start, source, cutoff_hz)
        attempt.fit_joints(reporter(attempt))
        if observations.hulls is not None:
            attempt.fit_hulls(reporter(attempt))
        if attempt.silhouettes is None:
            return attempt, 1
        attempt.approach_silhouettes(reporter(attempt))
        score = median(measure_agreement(attempt, stride=max(len(attempt.masked) // 12, 1)).outline) or 0.0
        scored.append((score - _RIVAL_MARGIN * bool(scored), attempt))
        if score >= _CONVINCING_AGREEMENT and not is_ambiguous(tracks):
            break
    best = max(scored, key=lambda entry: entry[0])[1]
    best.refine_silhouettes(reporter(best))
    return best, len(scored)


def _check_size(size: float, height_m: float | None) -> None:
    if _SIZES[0] <= size <= _SIZES[1]:
        if height_m and not 0.82 < 1.7 * size / height_m < 1.18:
            raise FitError(
                f"The subject is about {1.7 * size:.2f} m tall in the images, but {height_m:g} m by the settings. "
                "Correct the height, or the scale of the calibration."
            )
        return
    units = [unit for unit, per_metre in (("mm", 1000), ("cm", 100)) if _SIZES[0] <= size / per_metre <= _SIZES[1]]
    remedy = "Check the unit of the calibration, and that each camera's keypoints are in the right file."
    if units:
        remedy = f'The calibration seems to be in {units[0]}: put units = "{units[0]}" in trial.toml.'
    raise FitError(f"The subject comes out about {1.7 * size:,.2f} m tall. {remedy}")


def _bridge(seen: Array, longest: int) -> Array:
    """`seen`, with the short gaps between seen frames filled."""
    gaps = label(~seen)[0]
    short = np.bincount(gaps) <= longest
    short[gaps[[0, -1]]] = False
    return seen | short[gaps]
