"""Where silhouettes come from: a trial's masks, or a folder of images with their matrices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from calibration.camera import Camera
from recon.errors import InputError
from recon.formats.images import numbered_images, read_mask
from recon.formats.middlebury import parameter_file, read_masks, read_projections
from recon.hull.cones import Silhouette
from recon.trial.layout import entry
from recon.trial.loading import mask_folders
from recon.trial.rig import load_rig
from recon.trial.settings import read_settings


@dataclass(frozen=True)
class TrialMasks:
    cameras: Sequence[Camera]
    paths: Mapping[str, Mapping[int, Path]]  # by camera and frame

    @classmethod
    def load(cls, folder: Path, cameras: Sequence[str] | None = None) -> "TrialMasks":
        """Needs no keypoints and no frame rate."""
        rig = load_rig(folder, read_settings(folder), cameras)
        folders = mask_folders(folder, entry(folder, "masks"), rig.cameras, complete=cameras is None)
        return cls(rig.cameras, {name: numbered_images(path) for name, path in folders.items()})

    @property
    def frames(self) -> list[int]:
        """Those for which at least two cameras have a mask."""
        every = sorted({frame for paths in self.paths.values() for frame in paths})
        return [frame for frame in every if sum(frame in paths for paths in self.paths.values()) >= 2]

    def silhouettes(self, frame: int) -> list[Silhouette]:
        found = [(camera, self.paths.get(camera.name, {}).get(frame)) for camera in self.cameras]
        return [Silhouette.seen_by(camera, read_mask(path, camera.size)) for camera, path in found if path]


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
