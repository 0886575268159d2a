"""A long trial is fitted in overlapping stretches with one shape, which are then faded into one another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise

import numpy as np
import torch
from scipy.ndimage import find_objects, label
from torch import Tensor

from calibration.common import Array
from fitting.body.rig import State
from fitting.body.rotations import nearest_rotation
from fitting.diagnostics.agreement import Agreement
from fitting.diagnostics.doubt import Doubt
from fitting.diagnostics.summary import joined_report
from fitting.frames import bridge_gaps, nearest_known
from fitting.options import StretchOptions
from fitting.stretch import Stretch


def plan_stretches(seen: Array, options: StretchOptions) -> list[slice]:
    """The stretches that cover the frames that are `seen` (frame,). A short trial is one."""
    if len(seen) <= options.whole_frames:
        return [slice(0, len(seen))]
    stretches = []
    for (run,) in find_objects(label(bridge_gaps(seen, options.break_frames))[0]):
        count = -(-(run.stop - run.start) // options.stretch_frames)
        cuts = np.linspace(run.start, run.stop, count + 1).astype(int).tolist()
        for start, stop in pairwise(cuts):
            overlap = options.overlap_frames
            stretches.append(slice(max(start - overlap, run.start), min(stop + overlap, run.stop)))
    return stretches


def plan_shape_samples(view_counts: Array, options: StretchOptions) -> list[slice]:
    """Where a long trial's shape is learnt: in each part of it, the frames that have the most views.

    `view_counts` is (frame,). A part that is seen less than half as well as the best has no sample.
    """
    if len(view_counts) <= options.whole_frames:
        return []
    views_from_start = np.convolve(view_counts, np.ones(options.shape_sample_frames), "valid")
    samples = []
    for starts in np.array_split(np.arange(len(views_from_start)), options.shape_samples):
        off_centre = 1e-6 * np.abs(starts - starts.mean())  # It only breaks ties.
        start = int(starts[(views_from_start[starts] - off_centre).argmax()])
        if views_from_start[start] >= views_from_start.max() / 2:
            samples.append(slice(start, start + options.shape_sample_frames))
    return samples


def join_stretches(spans: Sequence[slice], stretches: Sequence[Stretch], frame_count: int, overlap: int) -> Stretch:
    """One stretch of `frame_count` frames, from `stretches` at the frames `spans`.

    Neighbours reach `overlap` frames past the cut between them. A frame that none covers has the nearest pose.
    """
    if list(spans) == [slice(0, frame_count)]:
        return stretches[0]
    fade = _CrossFade.of(spans, frame_count, overlap)
    first = stretches[0]

    def faded_pose(part: Callable[[State], Tensor]) -> Tensor:
        faded = fade.blend([part(stretch.state).cpu().numpy() for stretch in stretches])
        return torch.as_tensor(faded).to(first.state.shared)

    state = State(
        position=faded_pose(lambda state: state.position),
        rotation=nearest_rotation(faded_pose(lambda state: state.rotation)),
        angles=faded_pose(lambda state: state.angles),
        shared=first.state.shared,
    )
    agreement = fade.choose_fields([stretch.agreement for stretch in stretches])
    joints_only_mm = [stretch.joints_only_mm for stretch in stretches if stretch.joints_only_mm is not None]
    return Stretch(
        state=state,
        shape=first.shape,
        sigma=fade.blend([stretch.sigma for stretch in stretches]),
        scale_sigma=float(np.median([stretch.scale_sigma for stretch in stretches])),
        pose_errors=fade.blend([stretch.pose_errors for stretch in stretches]),
        shape_errors=first.shape_errors,
        agreement=agreement,
        doubt=fade.choose_fields([stretch.doubt for stretch in stretches]),
        stray_views=fade.choose([stretch.stray_views for stretch in stretches]),
        joints_only_mm=float(np.median(joints_only_mm)) if joints_only_mm else None,
        report=joined_report([stretch.report for stretch in stretches], agreement),
    )


@dataclass(frozen=True, kw_only=True)
class _CrossFade:
    """Each stretch's weight in each of its frames. It falls smoothly to nothing at both ends."""

    spans: Sequence[slice]
    weights: Sequence[Array]
    total: Array  # (frame,): of all stretches
    largest: Array  # (frame,): of any

    @classmethod
    def of(cls, spans: Sequence[slice], frame_count: int, overlap: int) -> _CrossFade:
        weights = []
        total = np.zeros(frame_count)
        largest = np.zeros(frame_count)
        for span in spans:
            from_start = np.arange(span.stop - span.start) + 0.5
            from_nearer_end = np.minimum(from_start, from_start[::-1])
            weight = np.sin(np.pi / 2 * (from_nearer_end / (2 * overlap)).clip(max=1)) ** 4
            weights.append(weight)
            total[span] += weight
            largest[span] = np.maximum(largest[span], weight)
        return cls(spans=spans, weights=weights, total=total, largest=largest)

    def blend(self, parts: Sequence[Array]) -> Array:
        """The weighted mean of `parts`, each (frame, ...). An uncovered frame takes the nearest covered one's."""
        whole = np.zeros((len(self.total), *parts[0].shape[1:]), parts[0].dtype)
        for span, weight, part in zip(self.spans, self.weights, parts, strict=True):
            whole[span] += (part.T * (weight / self.total[span])).T
        covered = np.flatnonzero(self.total)
        uncovered = np.flatnonzero(self.total == 0)
        whole[uncovered] = whole[covered[nearest_known(covered, uncovered)]]
        return whole

    def choose(self, parts: Sequence[Array]) -> Array:
        """In each frame, the one of `parts` that has the most weight. An uncovered frame is NaN."""
        whole = np.full((len(self.total), *parts[0].shape[1:]), np.nan)
        for span, weight, part in zip(self.spans, self.weights, parts, strict=True):
            leads = weight == self.largest[span]
            whole[span][leads] = part[leads]
        return whole

    def choose_fields[Record: (Agreement, Doubt)](self, records: Sequence[Record]) -> Record:
        """`choose` for each array of `records`."""
        names = [field.name for field in fields(records[0])]
        chosen = {name: self.choose([getattr(record, name) for record in records]) for name in names}
        return replace(records[0], **chosen)
