"""What is changed between the solver's passes, because no gradient leads there."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from fitting.body.rig import Posed
from fitting.costs.reprojection import Reprojection
from fitting.initialise.swaps import find_swaps
from fitting.priors.blocks import CAMERA_BIASES, CLOCKS, MEAN_ANGLES
from fitting.priors.detector_bias import BiasSizes, learn_bias_sizes
from fitting.problem import Evidence, Problem
from fitting.schedule import Guess
from fitting.solver.factor import Factor
from fitting.solver.unknowns import FIXED
from fitting.stages.estimate import Estimate

_SCATTER_QUANTILE = 0.75


def drop_small_biases(estimate: Estimate) -> Estimate:
    """Stop fitting negligible camera biases. They are a third of the unknowns, and so over half of a step's work."""
    problem = estimate.problem
    if problem.bias_sizes.camera_bias_m >= problem.options.bias.negligible_m:
        return estimate
    return _without_camera_biases(estimate)


def trust_keypoints(estimate: Estimate) -> Estimate:
    """Stop fitting the detector's systematic errors, and remember how large they may be.

    Only silhouettes tell those errors from the anatomy. Without any, the prior would decide.
    """
    problem = estimate.problem
    options = problem.options.bias
    camera_bias_m = problem.bias_sizes.camera_bias_m
    expected = BiasSizes(limb_offset_m=options.offset_per_bias * camera_bias_m, camera_bias_m=camera_bias_m)
    smallest = BiasSizes(limb_offset_m=options.smallest_m, camera_bias_m=options.smallest_m)
    unknowns = smallest.applied_to(problem.unknowns, problem.observations.names)
    problem = replace(problem, unknowns=unknowns, unfitted_bias=expected)
    return _without_camera_biases(replace(estimate, problem=problem))


def try_guess(estimate: Estimate, guess: Guess) -> Estimate:
    """Change one angle in every frame, by whichever of the guess's amounts the outlines agree with best."""
    problem = estimate.problem
    silhouettes = problem.evidence.silhouettes
    is_seen = guess.unless_seen and any(guess.unless_seen in name for name in problem.observations.names)
    if silhouettes is None or is_seen:
        return estimate
    rig = estimate.posed.rig
    state = estimate.posed.state
    both_sides = rig.tensor(np.char.endswith(rig.articulation.names, guess.angle))
    candidates = []
    for change in np.radians(guess.changes_deg):
        shared = state.shared.clone()
        shared[problem.unknowns.span(MEAN_ANGLES)] += change * both_sides
        candidates.append(Posed(rig, replace(state, angles=state.angles + change * both_sides, shared=shared)))
    frames = silhouettes.sample(problem.options.outline.sample_frames)
    best = min(candidates, key=lambda posed: unmatched_length_mm(problem, posed, frames, guess.scale_mm))
    return replace(estimate, posed=best)


def repair_swaps(estimate: Estimate) -> Estimate:
    """Decide anew, against the fitted body, where the detector exchanged left and right.

    If the clocks have been fitted, each picture first goes to the frame that is now nearest to it.
    """
    problem = estimate.problem
    if problem.unknowns.is_free(CLOCKS):
        clock_offsets = problem.unknowns.values(CLOCKS, estimate.posed).cpu().numpy()
        evidence = Evidence.of(problem.task, problem.cameras, clock_offsets)
        problem = replace(problem, evidence=evidence, keypoints=evidence.keypoints)
    detected = problem.evidence.keypoints
    expected = Reprojection.of_keypoints(problem).predict(estimate.posed).cpu().numpy()
    metres = problem.cameras.distance.cpu().numpy()[..., None, None]
    labels = find_swaps(detected.positions * metres, expected * metres, detected.confidence, problem.observations.names)
    return replace(estimate, problem=problem.with_labels(labels, estimate.posed))


def measure_scatter(estimate: Estimate) -> Estimate:
    """Note the distance across the outline within which three quarters of the masks' matched points lie."""
    problem = estimate.problem
    silhouettes = problem.evidence.silhouettes
    if silhouettes is None:
        return estimate
    frames = silhouettes.sample(problem.options.outline.sample_frames)
    distances = torch.cat(
        [matches.pairs_from_masks().across.abs() for matches in problem.match_silhouettes(estimate.posed, frames)]
    )
    scatter_mm = float(distances.quantile(_SCATTER_QUANTILE)) if len(distances) else 0.0
    return replace(estimate, problem=replace(problem, mask_scatter_mm=scatter_mm))


def learn_biases(estimate: Estimate, posterior: Factor) -> Estimate:
    """Update the expected size of the detector's systematic errors."""
    problem = estimate.problem
    names = problem.observations.names
    covariance = posterior.shared_covariance()
    sizes = learn_bias_sizes(problem.unknowns, names, estimate.posed, covariance, problem.options.bias)
    return replace(estimate, problem=replace(problem, unknowns=sizes.applied_to(problem.unknowns, names)))


def learn_smoothness(estimate: Estimate, posterior: Factor) -> Estimate:
    """Update how much each pose parameter may jerk."""
    smoothing = estimate.problem.smoothing.learnt(estimate.posed.state, posterior.pose_covariance)
    return replace(estimate, problem=replace(estimate.problem, smoothing=smoothing))


def _without_camera_biases(estimate: Estimate) -> Estimate:
    problem = estimate.problem
    unknowns = problem.unknowns.changed(CAMERA_BIASES, sigma=problem.options.bias.smallest_m, free=FIXED)
    posed = unknowns.with_values(estimate.posed, {CAMERA_BIASES: 0.0})
    return replace(estimate, problem=replace(problem, unknowns=unknowns), posed=posed)


def unmatched_length_mm(problem: Problem, posed: Posed, frames: Tensor, scale_mm: float) -> float:
    """The length of outline, on the body and in the masks, that has no counterpart within about `scale_mm`."""
    total = 0.0
    for matches in problem.match_silhouettes(posed, frames):
        pieces = matches.distances()
        total += float((pieces.length / (1 + (scale_mm / pieces.distance) ** 2)).sum())
    return total
