"""Convert between a camera's own frame numbers and the trial's, which are the first camera's."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.common import Array
from recon.formats.keypoints.detections import Detections

SAME_MOMENT_FRAMES = 0.51
"""A picture that was taken within this of one of the trial's frames can stand for it."""

_MAX_INTERVAL_FRAMES = 4.1  # Two pictures that are further apart say nothing about the frames between them.


@dataclass(frozen=True, kw_only=True)
class Clock:
    """When one camera took its pictures.

    At the trial's rate, the trial's frame f is the camera's frame f + `offset`. At any other rate, it is the camera's
    frame whose tick is f + `offset`.
    """

    offset: float = 0.0  # in the trial's frames
    ticks: Array | None = None  # (picture,): the time since the first, in the trial's frames; None at the trial's rate

    def shifted(self, frames: float) -> Clock:
        """Return this clock with `frames` added to its offset."""
        return replace(self, offset=self.offset + frames)

    def rate(self, trial_fps: float) -> float:
        """Return the camera's mean frames per second, in a trial that has `trial_fps`."""
        if self.ticks is None or len(self.ticks) < 2:
            return trial_fps
        return trial_fps / float(np.diff(self.ticks).mean())

    def trial_times(self, camera_frames: Array) -> Array:
        """Return when the `camera_frames` were taken, in the trial's frames and their fractions."""
        if self.ticks is None:
            return camera_frames - self.offset
        return _extrapolate(camera_frames, np.arange(len(self.ticks)), self.ticks) - self.offset

    def trial_frames(self, camera_frames: Array) -> Array:
        """Return the trial's frame that is nearest to each of the `camera_frames`; of two, the earlier."""
        return np.ceil(self.trial_times(camera_frames) - 0.5).astype(int)

    def nearest(self, frames: Array) -> tuple[Array, Array]:
        """Return the camera's frame that is nearest to each of the trial's `frames`, and the remainder.

        The remainder is how long after the trial's frame that picture was taken, in the trial's frames.
        """
        exact = frames + self.offset
        if self.ticks is not None:
            exact = _extrapolate(exact, self.ticks, np.arange(len(self.ticks)))
        camera_frames = np.floor(exact + 0.5).astype(int)
        return camera_frames, self.trial_times(camera_frames) - frames

    def interpolated_points(self, view: Detections, frames: Array) -> tuple[Array, Array]:
        """Interpolate one person's points to the trial's `frames`, between the pictures before and after each.

        A point that is only in the nearer picture is taken from it, if that was within half a frame.

        Returns:
            The pixels (frame, point, 2), NaN where missing, and the confidence (frame, point), 0 where missing.
        """
        nearer, remainder = self.nearest(frames)
        further = np.where(remainder > 0, nearer - 1, nearer + 1)
        interval = np.abs(self.trial_times(further) - self.trial_times(nearer))
        near_pixels, confidence = _points_in(view, nearer)
        far_pixels, _ = _points_in(view, further)

        share = np.abs(remainder) / np.maximum(interval, 1e-9)
        pixels = near_pixels + share[:, None, None] * np.nan_to_num(far_pixels - near_pixels)
        is_close = np.abs(remainder) <= SAME_MOMENT_FRAMES
        is_between = np.isfinite(far_pixels[..., 0]) & (interval <= _MAX_INTERVAL_FRAMES)[:, None]
        pixels[~(is_close[:, None] | is_between)] = np.nan
        return pixels, np.where(np.isfinite(pixels[..., 0]), confidence, 0.0)

    def nearest_points(self, view: Detections, frames: Array) -> tuple[Array, Array]:
        """Return one person's points as the picture that is nearest to each of the trial's `frames` shows them.

        The arrays are those of `interpolated_points`, with the same points missing, but nothing is interpolated.
        So a slow camera's picture is listed at several frames, and `nearest` tells when it was taken.
        """
        interpolated, confidence = self.interpolated_points(view, frames)
        camera_frames, _ = self.nearest(frames)
        pixels, _ = _points_in(view, camera_frames)
        return np.where(np.isnan(interpolated), np.nan, pixels), confidence


def _points_in(view: Detections, camera_frames: Array) -> tuple[Array, Array]:
    """One person's pixels (frame, point, 2) and confidence (frame, point). Frames that `view` lacks are missing."""
    present = np.isin(camera_frames, view.frames)
    rows = np.searchsorted(view.frames, camera_frames[present])
    pixels = np.full((len(camera_frames), len(view.names), 2), np.nan)
    confidence = np.zeros(pixels.shape[:2])
    pixels[present] = view.pixels[rows]
    confidence[present] = view.confidence[rows]
    return pixels, confidence


def _extrapolate(x: Array, known_x: Array, known_y: Array) -> Array:
    """Interpolate linearly, and go on at the mean slope past both ends."""
    slope = np.ptp(known_y) / np.ptp(known_x) if np.ptp(known_x) else 1.0
    return np.interp(x, known_x, known_y) + slope * (x - np.clip(x, known_x[0], known_x[-1]))
