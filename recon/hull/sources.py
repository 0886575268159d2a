"""Where silhouettes come from: a trial's masks, or a folder of images with their matrices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from calibration.camera import Camera
from recon.errors import InputError
from recon.formats.middlebury import parameter_file, read_masks, read_projections
from recon.hull.cones import Silhouette
from recon.trial.recordings import Timed, open_masks, open_videos, read_clocks, sized
from recon.trial.rig import load_rig
from recon.trial.settings import read_settings


@dataclass(frozen=True)
class TrialMasks:
    cameras: Sequence[Camera]
    masks: Mapping[str, Timed]  # by camera

    @classmethod
    def load(cls, folder: Path, cameras: Sequence[str] | None = None) -> "TrialMasks":
        """Needs no keypoints and no frame rate."""
        settings = read_settings(folder)
        rig = load_rig(folder, settings, cameras)
        names, source = [camera.name for camera in rig.cameras], settings.path(folder, "masks")
        masks = open_masks(folder, settings, source, names, complete=cameras is None)
        clocks = read_clocks(folder, settings, names, open_videos(folder, settings, names))[0]
        return cls(
            [sized(folder, settings, camera, masks) for camera in rig.cameras],
            {name: Timed(footage, clocks[name].later(settings.mask_offset or 0)) for name, footage in masks.items()},
        )

    @cached_property
    def frames(self) -> list[int]:
        """Those for which at least two cameras have a mask."""
        frames, counts = np.unique(np.concatenate([each.frames for each in self.masks.values()]), return_counts=True)
        return frames[counts >= 2].tolist()

    def silhouettes(self, frame: int) -> list[Silhouette]:
        found = ((camera, self.masks[camera.name].mask(frame)) for camera in self.cameras if camera.name in self.masks)
        return [Silhouette.seen_by(camera, mask) for camera, mask in found if mask is not None]


def read_silhouettes(folder: str | Path) -> list[Silhouette]:
    """The views of a Middlebury folder, or of masks with 3x4 matrices in the same layout."""
    folder = Path(folder)
    if not folder.is_dir() or (path := parameter_file(folder)) is None:
        raise InputError(f"{folder} is not a folder with a trial.toml or a *_par.txt. Give one that is.")
    projections = read_projections(path)
    masks = read_masks([folder / name for name in projections])
    return [
        Silhouette(name, mask, projection) for (name, projection), mask in zip(projections.items(), masks, strict=True)
    ]
