"""What the fitter is given."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from fitting.body.names import LANDMARKS
from fitting.errors import FitError
from fitting.render.outline import Outline


@dataclass(frozen=True, kw_only=True)
class ClickedJoints:
    """Joints that a person placed, in the order of `DETECTED`."""

    pixels: Array  # (frame, camera, joint, 2); NaN is missing
    confidence: Array  # (frame, camera, joint), 0 to 1
    times: Array | None = None  # (frame, camera), as `Observations.keypoint_times`


@dataclass(frozen=True)
class Observations:
    """One person in consecutive frames. Frame f is the moment f / fps.

    Each frame lists each camera's nearest picture. Where cameras are out of step, or differ in rate, the times say
    when each picture was really taken. A picture that two frames list is counted once.
    """

    cameras: tuple[CameraModel, ...]
    fps: float
    names: tuple[str, ...]  # of the keypoints; each is one of `LANDMARKS`
    keypoints: Array  # (frame, camera, keypoint, 2) in pixels; NaN is missing
    confidence: Array | None = None  # (frame, camera, keypoint), 0 to 1
    outlines: Sequence[Sequence[Outline | None]] | None = None  # [frame][camera], from `trace_outline`
    height_m: float | None = None  # measured on the subject
    mass_kg: float | None = None
    hulls: Sequence[Array | None] | None = None  # per frame, points and normals (point, 6): the baseline's target
    _: KW_ONLY
    keypoint_times: Array | None = None  # (frame, camera), in seconds from frame 0; None if all are in step
    outline_times: Array | None = None  # likewise
    clicks: ClickedJoints | None = None
    surface: Array | None = None  # the water's, (4,): a point is above it if its dot product with [:3] is over [3]
    find_lags: Literal["never", "if significant", "always"] = "if significant"  # by the silhouettes, per camera
    masks_in_step: bool = False  # whether the masks are known to be numbered as the keypoints are
    # These two are by camera name, where known: `Calibration.draws`, and the RMS error of the pictures' times.
    camera_draws: Mapping[str, Sequence[CameraModel]] = field(default_factory=dict)
    clock_sigma_s: Mapping[str, float] = field(default_factory=dict)

    @property
    def weights(self) -> Array:
        """The confidence (frame, camera, keypoint), with 0 for every missing keypoint."""
        present = np.asarray(np.isfinite(self.keypoints).all(axis=-1))
        if self.confidence is None:
            return present.astype(float)
        return present * np.nan_to_num(self.confidence).clip(0, 1)

    @property
    def has_keypoints(self) -> Array:
        """Whether each (frame, camera) has any keypoint."""
        return np.asarray((self.weights > 0).any(axis=-1))

    @property
    def has_outline(self) -> Array:
        """Whether each (frame, camera) has an outline."""
        if self.outlines is None:
            return np.zeros(self.keypoints.shape[:2], bool)
        return np.array([[outline is not None for outline in frame] for frame in self.outlines])

    @property
    def seen(self) -> Array:
        """Whether at least two cameras saw each frame."""
        return np.asarray((self.has_keypoints | self.has_outline).sum(axis=1) >= 2)

    def check(self) -> None:
        """Raise `FitError` if the fields do not fit together."""
        if self.hulls is not None and (self.outlines is not None or all(hull is None for hull in self.hulls)):
            raise FitError(
                "A fit to hulls needs at least one hull that is not empty, and no outlines. Check the masks."
            )
        unknown = [name for name in self.names if name not in LANDMARKS]
        if unknown:
            raise FitError(f"The body has no point called {', '.join(unknown)}. It has {', '.join(LANDMARKS)}.")
        if self.keypoints.shape[1:] != (len(self.cameras), len(self.names), 2):
            raise FitError(f"The keypoints have the shape {self.keypoints.shape}. Give (frame, camera, name, 2).")
        if self.keypoints.shape[:2] != self.has_outline.shape:
            raise FitError("The outlines and the keypoints cover different frames or cameras. Use None for a gap.")
        for times in (self.keypoint_times, self.outline_times, self.clicks.times if self.clicks else None):
            if times is not None and times.shape != self.keypoints.shape[:2]:
                raise FitError(f"The pictures' times have the shape {times.shape}. Give (frame, camera).")

    def part(self, frames: slice) -> Observations:
        """The observations of some consecutive `frames`, whose first becomes frame 0."""

        def cut[PerFrame: (Array, Sequence)](values: PerFrame | None) -> PerFrame | None:
            return None if values is None else values[frames]

        def cut_times(times: Array | None) -> Array | None:
            return None if times is None else times[frames] - frames.indices(len(times))[0] / self.fps

        clicks = None
        if self.clicks:
            clicks = ClickedJoints(
                pixels=self.clicks.pixels[frames],
                confidence=self.clicks.confidence[frames],
                times=cut_times(self.clicks.times),
            )
        return replace(
            self,
            keypoints=self.keypoints[frames],
            confidence=cut(self.confidence),
            outlines=cut(self.outlines),
            hulls=cut(self.hulls),
            keypoint_times=cut_times(self.keypoint_times),
            outline_times=cut_times(self.outline_times),
            clicks=clicks,
        )

    def centred_on(self, origin: Array) -> Observations:
        """The same observations in a world whose origin is this world's point `origin` (3,)."""
        hulls = None
        if self.hulls is not None:
            hulls = [None if hull is None else hull - np.pad(origin, (0, 3)) for hull in self.hulls]
        surface = None
        if self.surface is not None:
            surface = self.surface - [0, 0, 0, self.surface[:3] @ origin]
        cameras = tuple(camera.with_origin_at(origin) for camera in self.cameras)
        draws = {name: [camera.with_origin_at(origin) for camera in drawn] for name, drawn in self.camera_draws.items()}
        return replace(self, cameras=cameras, camera_draws=draws, hulls=hulls, surface=surface)
