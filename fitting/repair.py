"""Judge a refined fit, and mend it where the keypoints have lost a limb."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from calibration.common import Array
from fitting.body.parts import PART_OF_BONE
from fitting.body.skeleton import JOINT
from fitting.diagnostics.agreement import Agreement, measure_agreement
from fitting.diagnostics.doubt import Doubt, find_doubt
from fitting.initialise.limbs import ARMS_AND_LEGS, Limb
from fitting.stages.adjustments import unmatched_length_mm
from fitting.stages.estimate import Estimate
from fitting.stages.limb_search import seek_limb
from fitting.stages.passes import run_stage
from fitting.stages.solution import Solution, conclude

logger = logging.getLogger(__name__)

_COMPARED_FRAMES = 16
_MIN_GAIN_MM = 10.0  # A few more passes may gain this much by themselves.


@dataclass(frozen=True, kw_only=True)
class Judged:
    """A finished fit, and how it stands against its images."""

    estimate: Estimate
    solution: Solution
    agreement: Agreement
    doubt: Doubt


def judge(estimate: Estimate) -> Judged:
    """Finish `estimate`, and compare it with its images."""
    agreement = measure_agreement(estimate.problem, estimate.posed)
    return Judged(
        estimate=estimate,
        solution=conclude(estimate),
        agreement=agreement,
        doubt=find_doubt(estimate.problem, estimate.posed, agreement),
    )


def with_lost_limbs_sought(judged: Judged, advance: Callable[[], None]) -> Judged:
    """Seek each lost limb in the silhouettes, and keep those that then explain more of the outlines.

    Where two limbs share their keypoints, both are lost. The one that gains more is moved, and the other keeps them.
    """
    schedule = judged.estimate.problem.options.schedule
    limbs = list(ARMS_AND_LEGS)
    while limbs := [limb for limb in limbs if len(_compared_frames(judged, limb))]:
        tries = {limb: _try_seeking(judged, limb, advance) for limb in limbs}
        gains_mm = {limb: _gain_mm(judged, tried, limb) for limb, tried in tries.items()}
        logger.debug("Seeking limbs explains more outline: %s", {limb.top: gain for limb, gain in gains_mm.items()})
        limbs = sorted((limb for limb in limbs if gains_mm[limb] > _MIN_GAIN_MM), key=gains_mm.__getitem__)
        if limbs:
            best = tries[limbs.pop()]
            judged = judge(run_stage(best, "silhouettes", schedule.approach + schedule.refine, advance))
    return judged


def _try_seeking(judged: Judged, limb: Limb, advance: Callable[[], None]) -> Estimate:
    sought = seek_limb(judged.estimate, limb, _lost_bones(judged, limb))
    return run_stage(sought, "silhouettes", sought.problem.options.schedule.trying_limb, advance)


def _lost_bones(judged: Judged, limb: Limb) -> Array:
    """Whether the upper and the lower bone (frame, 2) of `limb` are lost."""
    return judged.doubt.lost[:, PART_OF_BONE[[JOINT[limb.top], JOINT[limb.middle]]]]


def _compared_frames(judged: Judged, limb: Limb) -> Array:
    """A sample of the frames that have an outline, and in which `limb` is lost."""
    has_outline = np.isfinite(judged.agreement.outline).any(axis=1)
    frames = np.flatnonzero(has_outline & _lost_bones(judged, limb).any(axis=1))
    return frames[:: max(len(frames) // _COMPARED_FRAMES, 1)]


def _gain_mm(judged: Judged, tried: Estimate, limb: Limb) -> float:
    """How much less outline is unmatched in `tried`, in each view where `limb` was lost."""
    frames = _compared_frames(judged, limb)
    sample = tried.posed.rig.tensor(frames).long()
    scale_mm = tried.problem.options.limits.close_mm
    before, after = (unmatched_length_mm(fit.problem, fit.posed, sample, scale_mm) for fit in (judged.estimate, tried))
    return float((before - after) / np.isfinite(judged.agreement.outline[frames]).sum())
