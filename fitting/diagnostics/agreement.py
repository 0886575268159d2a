"""How well a fitted body agrees with its images."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.ndimage import maximum_filter1d, median_filter
from torch import Tensor

from calibration.common import MM_PER_M, Array
from fitting.body.parts import PART, PART_OF_BONE, PARTS
from fitting.body.rig import Posed
from fitting.costs.keypoints import keypoint_noise
from fitting.costs.reprojection import Reprojection
from fitting.evidence.matching import Distances, Matches
from fitting.frames import filled_from_neighbours
from fitting.options import Limits
from fitting.priors.blocks import CAMERA_BIASES, IMAGE_SHIFTS, KEYPOINT_OFFSETS
from fitting.problem import Problem

_MAX_MISFIT_MM = 150.0
_SHIFT_SCALE_MM = 40.0  # of the Cauchy weights, by which an outline's shift is found
_GLIMPSE_MM = 100.0  # A part that shows less outline than this says little, and its misfit is shrunk.


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """Each array begins with the axes (frame, camera), and has NaN where there was nothing to compare."""

    keypoint_mm: Array  # the median error of the keypoints, at the subject
    keypoint_px: Array
    outline: Array  # the share of both outlines that lies near the other
    part_mm: Array  # (frame, camera, part): how far either outline sticks out of the other, at each of `PARTS`
    shift_mm: Array  # (frame, camera, 2): how far the whole outline lies from where the calibration puts the body
    swapped: Array  # 1 where left and right were put back
    strays: Array  # how many keypoints are so far off that they have lost most of their weight

    def lasting(self, by_outline: Array, window: int) -> Array:
        """The median over `window` frames of a figure (frame, camera, ...) of the outlines; 0 where there are none.

        Masks may be sparse, so each stands for the frames about it.
        """
        filled = filled_from_neighbours(by_outline, np.isfinite(self.outline), window)
        return median_filter(np.nan_to_num(filled), window, axes=0)

    def has_outline(self, window: int) -> Array:
        """Whether each (frame, camera) has an outline within `window` frames."""
        return maximum_filter1d(np.isfinite(self.outline), 2 * window + 1, axis=0)

    def bad_frames(self, limits: Limits) -> Array:
        """Whether, in each frame, most of the views that can tell say that the body is elsewhere."""
        by_outlines = _most_views(self.outline < limits.min_frame_agreement, among=self.outline)
        by_keypoints = _most_views(self.keypoint_mm > 2 * limits.max_keypoint_mm, among=self.keypoint_mm)
        return by_outlines | by_keypoints


def measure_agreement(problem: Problem, posed: Posed) -> Agreement:
    """Compare the body `posed` with every keypoint and every outline."""
    keypoint_mm = keypoint_errors_mm(problem, posed)
    focal_px = np.array([camera.focal_px for camera in problem.cameras.models])
    px_per_mm = focal_px / (MM_PER_M * problem.cameras.distance.cpu().numpy())
    relabelled = (problem.labels != np.arange(problem.labels.shape[-1])).any(axis=-1)
    silhouettes = problem.evidence.silhouettes
    outline = np.full(keypoint_mm.shape, np.nan)
    part_mm = np.full((*keypoint_mm.shape, len(PARTS)), np.nan)
    shift_mm = np.full((*keypoint_mm.shape, 2), np.nan)
    fitted_shifts_mm = MM_PER_M * problem.unknowns.values(IMAGE_SHIFTS, posed).cpu().numpy()
    if silhouettes is not None:
        part_of_vertex = posed.rig.tensor(PART_OF_BONE[posed.rig.space.model.weights.argmax(axis=1)], torch.int64)
        for matches in problem.match_silhouettes(posed, silhouettes.frames):
            frames = matches.mesh.frames.cpu().numpy()
            distances = matches.distances()
            outline[frames] = _close_shares(matches, distances, problem.options.limits.close_mm)
            part_mm[frames] = _part_misfits_mm(matches, distances, part_of_vertex)
            shift_mm[frames] = _outline_shifts_mm(matches) + fitted_shifts_mm
    return Agreement(
        keypoint_mm=keypoint_mm,
        keypoint_px=keypoint_mm * px_per_mm,
        outline=outline,
        part_mm=part_mm,
        shift_mm=shift_mm,
        swapped=relabelled & np.isfinite(keypoint_mm),
        strays=_count_strays(problem, posed),
    )


def without_excuses(problem: Problem, posed: Posed) -> Posed:
    """`posed`, with none of the errors that the fit allows the detector."""
    return problem.unknowns.with_values(posed, {KEYPOINT_OFFSETS: 0.0, CAMERA_BIASES: 0.0})


def keypoint_errors_mm(problem: Problem, posed: Posed) -> Array:
    """The median distance (frame, camera) of the keypoints from the body's own landmarks, at the subject."""
    errors = Reprojection.of_keypoints(problem).errors(without_excuses(problem, posed))
    distances_mm = MM_PER_M * errors.norm(dim=-1).cpu()
    distances_mm[torch.as_tensor(problem.keypoints.confidence == 0)] = torch.nan
    return distances_mm.nanquantile(0.5, dim=-1).numpy()


def outline_agreement(problem: Problem, posed: Posed, frames: Tensor) -> Array:
    """The share (frame, camera) of the body's and the mask's outlines that lies near the other, in `frames`."""
    close_mm = problem.options.limits.close_mm
    matched = problem.match_silhouettes(posed, frames)
    return np.concatenate([_close_shares(matches, matches.distances(), close_mm) for matches in matched])


def finite_median(values: Array) -> float | None:
    """The median of those `values` that are not NaN, or None if there are none."""
    values = values[np.isfinite(values)]
    return float(np.median(values)) if len(values) else None


def _close_shares(matches: Matches, distances: Distances, close_mm: float) -> Array:
    """The share (frame, camera) of both outlines that is within `close_mm` of the other."""
    close_length = distances.length.masked_fill(distances.distance >= close_mm, 0)
    close = torch.zeros_like(matches.mm_per_unit).index_add_(0, distances.view, close_length)
    total = torch.zeros_like(matches.mm_per_unit).index_add_(0, distances.view, distances.length)
    return (close / total).view(len(matches.mesh.frames), -1).cpu().numpy()


def _part_misfits_mm(matches: Matches, distances: Distances, part_of_vertex: Tensor) -> Array:
    """The RMS distance (frame, camera, part) by which either outline sticks out of the other.

    A mask's piece counts for the part that is nearest to it. What lies within the other outline does not count: a
    narrow gap, as between an arm and the head, has no match nearby if only one of the two has closed it.
    """
    of_body = part_of_vertex[matches.edges[0]]
    trunk = of_body.new_tensor([PART["trunk"]])  # An index of -1, for a piece with no match, finds this last entry.
    part = torch.cat([of_body, torch.cat([of_body, trunk])[matches.mask_to_body]])
    slot = distances.view * len(PARTS) + part
    zeros = matches.mm_per_unit.new_zeros(len(matches.mm_per_unit) * len(PARTS))
    outside_mm = distances.distance.clamp(max=_MAX_MISFIT_MM) * distances.is_outside
    squares = zeros.index_add(0, slot, distances.length * outside_mm**2)
    length = zeros.index_add(0, slot, distances.length)
    misfits = (squares / (length + _GLIMPSE_MM)).sqrt()
    return misfits.view(len(matches.mesh.frames), -1, len(PARTS)).cpu().numpy()


def _outline_shifts_mm(matches: Matches) -> Array:
    """The shift (frame, camera, 2) of the body's image that would best close its gaps to the outline."""
    pairs = matches.pairs()
    normals = matches.body.normal[:, pairs.piece].T
    weighted = normals * (pairs.length / (1 + pairs.gap.square().sum(0) / _SHIFT_SCALE_MM**2))[:, None]
    products = weighted[:, :, None] * torch.cat([normals, -pairs.across[:, None]], 1)[:, None]
    sums = products.new_zeros(len(matches.mm_per_unit), 2, 3).index_add_(0, matches.body.view[pairs.piece], products)
    shifts = torch.linalg.solve(sums[..., :2] + _GLIMPSE_MM * torch.eye(2).to(sums), sums[..., 2])
    return shifts.view(len(matches.mesh.frames), -1, 2).cpu().numpy()


def _count_strays(problem: Problem, posed: Posed) -> Array:
    errors = Reprojection.of_keypoints(problem).errors(posed)
    squared = errors.square().sum(-1).cpu().numpy() * problem.keypoints.confidence
    return (squared > problem.options.noise.gate * keypoint_noise(problem, posed).noise_m ** 2).sum(axis=2)


def _most_views(bad: Array, *, among: Array) -> Array:
    """Whether at least two cameras are `bad` in each frame, and more than half of those with a value in `among`."""
    bad_count = bad.sum(axis=1)
    return (bad_count >= 2) & (2 * bad_count > np.isfinite(among).sum(axis=1))
