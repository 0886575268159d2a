"""Rough 3D tracks of the keypoints, from which the fit starts."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from calibration.common import Array
from calibration.triangulation import reprojection_residuals, triangulate
from fitting.errors import FitError
from fitting.initialise.swaps import find_jumps, find_swaps, is_on_its_partner, partners
from fitting.observations import Observations

_SMOOTHING_S = 0.03
_SWAP_PASSES = 2
_SAMPLED_FRAMES = 16
_MIN_CAMERAS_TO_OUTVOTE = 3
_LASTING_SWAP_MISFIT = 0.8  # A camera is mirrored if that leaves less than this share of the reprojection error.
_MERGED_WEIGHT = 0.2  # of a keypoint that lies on its partner


@dataclass(frozen=True, kw_only=True)
class Tracks:
    """The keypoints in the world, and the labelling of left and right that they rest on."""

    points: dict[str, Array]  # (frame, 3) in metres, without gaps, for each keypoint that two cameras ever saw
    labels: Array  # (frame, camera, keypoint): the index of the observed keypoint that belongs in each place

    @property
    def centre(self) -> Array:
        """The median (frame, 3) of the keypoints."""
        return np.median(np.stack(list(self.points.values())), axis=0)

    def centred_on(self, origin: Array) -> Tracks:
        """The same tracks, in a world whose origin is this world's point `origin` (3,)."""
        return replace(self, points={name: track - origin for name, track in self.points.items()})

    def part(self, frames: slice) -> Tracks:
        """The tracks in only those `frames`."""
        return Tracks(points={name: track[frames] for name, track in self.points.items()}, labels=self.labels[frames])


def track_keypoints(observations: Observations) -> Tracks:
    """Triangulate the keypoints, with left and right made to agree between the cameras and from frame to frame.

    Raises:
        FitError: If no keypoint is ever seen by two cameras at once.
    """
    labels = find_jumps(observations.keypoints, observations.weights, observations.names)
    labels = _with_lasting_swaps_undone(observations, labels)
    points = _triangulate_relabelled(observations, labels)
    for _ in range(_SWAP_PASSES):
        expected = np.stack([camera.project(points) for camera in observations.cameras], axis=1)
        labels = find_swaps(observations.keypoints, expected, observations.weights, observations.names)
        points = _triangulate_relabelled(observations, labels)

    every_track = zip(observations.names, points.swapaxes(0, 1), strict=True)
    tracks = {name: track for name, track in every_track if np.isfinite(track).all()}
    if not tracks:
        raise FitError("No keypoint is seen by two cameras in the same frame. Check that their frame numbers agree.")
    return Tracks(points=tracks, labels=labels)


def _with_lasting_swaps_undone(observations: Observations, labels: Array) -> Array:
    """`labels`, with left and right exchanged throughout in each camera that then agrees far better with the others.

    No jump shows such a swap. Judged frame by frame, the other cameras might be made to follow it for a while.
    """
    cameras = observations.cameras
    partner = partners(observations.names)
    is_sided = partner != np.arange(len(partner))
    stride = max(len(labels) // _SAMPLED_FRAMES, 1)
    keypoints = np.where(observations.weights[::stride, ..., None] > 0, observations.keypoints[::stride], np.nan)

    def misfit(labels: Array) -> float:
        pixels = np.take_along_axis(keypoints, labels[::stride, ..., None], axis=2)[:, :, is_sided].swapaxes(0, 1)
        points = triangulate(cameras, pixels, method="dlt").points
        errors_px = np.linalg.norm(reprojection_residuals(cameras, points, pixels), axis=-1)
        errors_px = errors_px[np.isfinite(errors_px)]
        return float(np.sqrt(errors_px).mean() ** 2) if len(errors_px) else np.inf

    if len(cameras) < _MIN_CAMERAS_TO_OUTVOTE or not is_sided.any():
        return labels
    for _ in range(len(cameras) // 2):
        mirrored = [
            np.where(is_mirrored[:, None], labels[:, :, partner], labels)
            for is_mirrored in np.eye(len(cameras), dtype=bool)
        ]
        best = min(mirrored, key=misfit)
        if not misfit(best) < _LASTING_SWAP_MISFIT * misfit(labels):
            break
        labels = best
    return labels


def _triangulate_relabelled(observations: Observations, labels: Array) -> Array:
    """The smoothed points (frame, keypoint, 3), with each keypoint taken from its `labels`."""
    pixels = np.take_along_axis(observations.keypoints, labels[..., None], axis=2)
    weights = np.take_along_axis(observations.weights, labels, axis=2)
    weights = np.where(is_on_its_partner(pixels, observations.names), _MERGED_WEIGHT * weights, weights)
    points = triangulate(observations.cameras, pixels.swapaxes(0, 1), weights.swapaxes(0, 1)).points
    return fill_and_smooth(points, observations.fps)


def fill_and_smooth(points: Array, fps: float) -> Array:
    """Fill the gaps of `points` (frame, point, 3), and remove spikes and jitter. A point never seen stays NaN."""
    filled = points.copy()
    frames = np.arange(len(points))
    for coordinate in filled.reshape(len(points), -1).T:
        known = np.isfinite(coordinate)
        if known.any():
            coordinate[:] = np.interp(frames, frames[known], coordinate[known])
    smoothing_frames = _SMOOTHING_S * fps
    without_spikes = median_filter(filled, size=(2 * round(smoothing_frames) + 1, 1, 1), mode="nearest")
    return gaussian_filter1d(without_spikes, smoothing_frames, axis=0, mode="nearest")
