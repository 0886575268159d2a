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
    while lost := {limb: frames for limb in limbs if (frames := _lost_frames(judged.doubt, limb)).any()}:
        tries = {
            limb: run_stage(seek_limb(judged.estimate, limb, frames), "silhouettes", schedule.trying_limb, advance)
            for limb, frames in lost.items()
        }
        gains_mm = {limb: _gain_mm(judged.estimate, tried, lost[limb]) for limb, tried in tries.items()}
        logger.debug("Seeking limbs explains more outline: %s", {limb.top: gain for limb, gain in gains_mm.items()})
        best = max(gains_mm, key=gains_mm.__getitem__)
        if gains_mm[best] <= 0:
            break
        judged = judge(run_stage(tries[best], "silhouettes", schedule.approach + schedule.refine, advance))
        limbs = [limb for limb in limbs if limb != best and gains_mm.get(limb, 0) > 0]
    return judged


def _lost_frames(doubt: Doubt, limb: Limb) -> Array:
    """Whether either long bone of `limb` is lost in each frame."""
    return doubt.lost[:, PART_OF_BONE[[JOINT[limb.top], JOINT[limb.middle]]]].any(axis=1)


def _gain_mm(before: Estimate, after: Estimate, frames: Array) -> float:
    """How much less outline is unmatched `after`, in a sample of the `frames` (frame,) that are true."""
    chosen = np.flatnonzero(frames)
    sample = before.posed.rig.tensor(chosen[:: max(len(chosen) // _COMPARED_FRAMES, 1)]).long()
    scale_mm = before.problem.options.limits.close_mm
    lengths_mm = [unmatched_length_mm(fit.problem, fit.posed, sample, scale_mm) for fit in (before, after)]
    return (lengths_mm[0] - lengths_mm[1]) / len(sample)
