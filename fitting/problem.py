"""Everything that a cost may read: the evidence, the priors, and the pass that is under way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from calibration.common import Array
from fitting.body.names import LANDMARKS
from fitting.body.rig import Attached, BodyRig, Posed, State
from fitting.body.shape import Shape
from fitting.body.shape_space import shoulder_zone
from fitting.errors import WaterSurfaceError
from fitting.evidence.cameras import CameraBatch
from fitting.evidence.matching import Matches, match_outlines
from fitting.evidence.pictures import Pictures
from fitting.evidence.sightings import Sightings
from fitting.evidence.silhouettes import MovingMesh, Silhouettes, has_outline
from fitting.initialise.anchor import Anchor
from fitting.observations import Observations
from fitting.options import FitOptions
from fitting.priors.blocks import CLOCKS, IMAGE_SHIFTS, MEAN_ANGLES, shared_unknowns
from fitting.priors.detector_bias import BiasSizes, detected_points
from fitting.priors.smoothing import Smoothing
from fitting.render.contour import Topology
from fitting.schedule import Pass
from fitting.solver.interpolation import Blend
from fitting.solver.unknowns import SHAPE, Unknowns

_VIEWS_AT_ONCE = {"cpu": 64, "cuda": 2048}
_MIN_SUBMERGED_SHARE = 0.2  # of the keypoints' confidence


@dataclass(frozen=True, kw_only=True)
class Task:
    """What is asked of the fitter, whichever start it takes."""

    rig: BodyRig
    observations: Observations
    options: FitOptions
    shape: Shape | None = None  # If it is given, it is kept.
    cutoff_hz: float | None = None  # If it is given, the smoothing is not learnt.


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """The observations, with each picture at the frame that is nearest to it."""

    keypoints: Sightings  # as the detector labelled them
    clicks: Sightings | None
    silhouettes: Silhouettes | None

    @classmethod
    def of(cls, task: Task, cameras: CameraBatch, clock_offsets: Array) -> Evidence:
        """For cameras whose pictures are `clock_offsets` (camera,) seconds later than stated."""
        observations = task.observations

        def pictures(times: Array | None) -> Pictures:
            frame_count = len(observations.keypoints)
            return Pictures.nearest(times, frame_count=frame_count, fps=observations.fps, clock_offsets=clock_offsets)

        keypoint_pictures = pictures(observations.keypoint_times)
        keypoints = Sightings.of(observations.keypoints, observations.weights, keypoint_pictures, cameras)
        clicks = None
        if observations.clicks is not None:
            clicked = observations.clicks
            clicks = Sightings.of(clicked.pixels, clicked.confidence, pictures(clicked.times), cameras)
        silhouettes = _silhouettes(task, pictures(observations.outline_times))
        return cls(keypoints=keypoints, clicks=clicks, silhouettes=silhouettes)


@dataclass(frozen=True, kw_only=True)
class Problem:
    """The least-squares problem as it stands. What is learnt between passes gives a new one."""

    task: Task
    cameras: CameraBatch
    evidence: Evidence
    unknowns: Unknowns
    smoothing: Smoothing
    detected_points: Attached  # the body's points where the detector would put them
    labels: Array  # (frame, camera, keypoint): which of the detector's keypoints belongs in each place
    keypoints: Sightings  # with those labels, and without those that were sought or are across the water's surface
    settings: Pass
    sought: Array  # (frame, LANDMARKS): whether a point was sought in the silhouettes, so that its keypoints are unused
    iteration: int = 0  # counted over all passes
    mask_scatter_mm: float = 0.0
    unfitted_bias: BiasSizes | None = None  # the detector's expected errors, where they are left in the result

    @property
    def options(self) -> FitOptions:
        """The task's."""
        return self.task.options

    @property
    def observations(self) -> Observations:
        """The task's."""
        return self.task.observations

    @property
    def bias_sizes(self) -> BiasSizes:
        """How large the detector's systematic errors are taken to be, where they are fitted."""
        return BiasSizes.of(self.unknowns, self.observations.names)

    def lags(self, posed: Posed, pictures: Pictures) -> Tensor:
        """By how many frames each of `pictures` is later than its frame, as (frame, camera)."""
        return posed.rig.tensor(pictures.lag) + self.observations.fps * self.unknowns.values(CLOCKS, posed)

    def in_step(self, pictures: Pictures) -> bool:
        """Whether each of `pictures` is exactly at its frame, and stays so."""
        return not pictures.lag.any() and not self.unknowns.is_free(CLOCKS)

    def image_shifts(self, posed: Posed) -> Tensor:
        """Each camera's fitted shift (camera, 2), in normalised coordinates."""
        return self.unknowns.values(IMAGE_SHIFTS, posed) / self.cameras.typical_distance[:, None]

    def match_silhouettes(self, posed: Posed, frames: Tensor) -> Iterator[Matches]:
        """Pair the body's contour with the outlines, a few of `frames` at a time. Without outlines there are none."""
        silhouettes = self.evidence.silhouettes
        if silhouettes is None:
            return
        blend = Blend.at(self.lags(posed, silhouettes.pictures))
        frames_at_once = max(_VIEWS_AT_ONCE[frames.device.type] // len(self.cameras), 1)
        for chunk in frames.split(frames_at_once):
            mesh = MovingMesh(posed=posed, frames=chunk, blend=blend, in_step=self.in_step(silhouettes.pictures))
            yield match_outlines(mesh, silhouettes, self.cameras, self.image_shifts(posed))

    def with_labels(self, labels: Array, posed: Posed) -> Problem:
        """This problem with other `labels`. Keypoints that `posed` puts across the water's surface are left out.

        Raises `WaterSurfaceError` if that leaves hardly any.
        """
        keypoints = self.evidence.keypoints.relabelled(labels)
        is_sought = self.sought[:, None, [LANDMARKS.index(name) for name in self.observations.names]]
        keypoints = replace(keypoints, confidence=keypoints.confidence * ~is_sought)
        across_surface = self.cameras.across_surface(posed.points(self.detected_points))
        if across_surface is not None:
            confidence = np.where(across_surface.cpu().numpy(), 0.0, keypoints.confidence)
            if confidence.sum() < _MIN_SUBMERGED_SHARE * keypoints.confidence.sum():
                raise WaterSurfaceError(
                    "The cameras are under the water, and the body above it. "
                    "Correct the water's level, or which way is up."
                )
            keypoints = replace(keypoints, confidence=confidence)
        return replace(self, labels=labels, keypoints=keypoints)


def set_up(task: Task, start: Anchor, labels: Array) -> tuple[Problem, Posed]:
    """The problem and its first state, from a `start` and the `labels` (frame, camera, keypoint) that it assumes."""
    rig = task.rig
    observations = task.observations
    cameras = CameraBatch(observations.cameras, subject=start.position, surface=observations.surface, device=rig.device)
    unknowns = shared_unknowns(rig, observations, task.options)
    evidence = Evidence.of(task, cameras, clock_offsets=np.zeros(len(cameras)))

    shared = torch.zeros_like(unknowns.sigma)
    shared[unknowns.span(SHAPE)] = rig.tensor(task.shape.mean if task.shape else start.shape)
    shared[unknowns.span(MEAN_ANGLES)] = rig.tensor(start.angles.mean(axis=0) - rig.articulation.usual)
    state = State(
        position=rig.tensor(start.position),
        rotation=rig.tensor(start.rotation),
        angles=rig.tensor(start.angles),
        shared=shared,
    )
    posed = Posed(rig, state)

    labels = evidence.keypoints.pictures.take(labels, missing=0)
    smoothing = Smoothing.initial(
        rig,
        frame_count=len(start.position),
        fps=observations.fps,
        cutoff_hz=task.cutoff_hz,
        options=task.options.smoothness,
    )
    problem = Problem(
        task=task,
        cameras=cameras,
        evidence=evidence,
        unknowns=unknowns,
        smoothing=smoothing,
        detected_points=detected_points(rig, observations.names, unknowns),
        labels=labels,
        keypoints=evidence.keypoints,
        settings=task.options.schedule.joints[0],
        sought=np.zeros((len(labels), len(LANDMARKS)), bool),
    )
    return problem.with_labels(labels, posed), posed


def _silhouettes(task: Task, pictures: Pictures) -> Silhouettes | None:
    if task.observations.outlines is None:
        return None
    outlines = pictures.take(np.array(task.observations.outlines, dtype=object), missing=None)
    frames = np.flatnonzero(has_outline(outlines).any(axis=1))
    if not len(frames):
        return None
    rig = task.rig
    distrust = task.options.outline.shoulder_distrust * shoulder_zone(rig.space.model)
    return Silhouettes(
        outlines=outlines,
        pictures=pictures,
        frames=rig.tensor(frames, torch.int64),
        topology=Topology.of(rig.space.model.faces, rig.device),
        trust=rig.tensor(1 / (1 + distrust), torch.float32),
    )
