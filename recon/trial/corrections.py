"""What a user corrected in `recon label`. It takes the place of what was detected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from fitting.body.names import DETECTED
from fitting.observations import ClickedJoints, Observations
from recon.formats.declared import Declared
from recon.formats.footage import Footage, footage_paths, open_footage
from recon.formats.joint_names import joint_name
from recon.formats.keypoints.detections import Detections
from recon.formats.keypoints.files import point_sources, read_source
from recon.trial.agreement import turned_over
from recon.trial.clock import Clock
from recon.trial.layout import by_camera
from recon.trial.recordings import turned_footage
from recon.trial.views import for_every_camera, nearest_pictures

CORRECTIONS = "corrections"
"""The name of their folder in a trial."""


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """The corrected joints and masks, by camera name and in each camera's own frame numbers."""

    points: dict[str, Detections]  # with the names `DETECTED`
    masks: dict[str, Footage]

    @classmethod
    def read(cls, folder: Path, cameras: Sequence[str]) -> Corrections:
        """Read those of `cameras` in the trial's `folder`. There need not be any."""
        point_paths = by_camera(point_sources(folder / CORRECTIONS / "keypoints"), cameras)
        mask_paths = by_camera(footage_paths(folder / CORRECTIONS / "masks"), cameras)
        return cls(
            points={name: _read_joints(path) for name, path in point_paths.items()},
            masks={name: open_footage(path) for name, path in mask_paths.items()},
        )

    def turned_over(self, cameras: Sequence[CameraModel]) -> Corrections:
        """Return the corrections with those of `cameras`, which were labelled upside down, turned by 180 degrees."""
        masks = dict(self.masks)
        for camera in cameras:
            if camera.name in masks:
                masks[camera.name] = turned_footage(masks[camera.name], 180)
        return Corrections(points=turned_over(self.points, cameras), masks=masks)

    @property
    def files(self) -> list[Path]:
        """Every file that they are stored in."""
        files = [view.path for view in self.points.values()]
        for footage in self.masks.values():
            files += footage.files
        return files

    @property
    def notes(self) -> list[str]:
        """A note on how many there are, if there are any."""
        joint_count = sum(np.count_nonzero(view.confidence) for view in self.points.values())
        mask_count = sum(len(footage.frames) for footage in self.masks.values())
        if not joint_count and not mask_count:
            return []
        return [f"Corrections were used: {joint_count} joints and {mask_count} masks."]

    def applied(self, observations: Observations, clocks: Mapping[str, Clock], frames: Array) -> Observations:
        """Return the `observations` of the trial's `frames` with the corrected joints.

        Each is added as a clicked joint, which the fitter trusts more, and also takes the detected keypoint's place.
        """
        if not self.points:
            return observations
        names = [camera.name for camera in observations.cameras]
        pixels, confidence = nearest_pictures(for_every_camera(self.points, names), clocks, frames)
        keypoints = observations.keypoints.copy()
        weights = observations.weights
        for column, name in enumerate(observations.names):
            if name in DETECTED:
                corrected = pixels[:, :, DETECTED.index(name)]
                is_corrected = np.isfinite(corrected[..., 0])
                keypoints[is_corrected, column] = corrected[is_corrected]
                weights[is_corrected & (weights[:, :, column] == 0), column] = 1  # The detector had missed it.
        clicks = ClickedJoints(pixels=pixels, confidence=confidence, times=observations.keypoint_times)
        return replace(observations, keypoints=keypoints, confidence=weights, clicks=clicks)


def _read_joints(path: Path) -> Detections:
    view = next(iter(read_source(path, Declared()).values()))
    return view.renamed(joint_name).with_names(DETECTED)
