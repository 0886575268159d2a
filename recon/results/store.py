"""The result folder. It stands alone: nothing that reads it needs the trial."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from calibration.camera import Array, Camera
from fitting.body.files import model_from_arrays
from fitting.motion import Motion
from recon.errors import InputError
from recon.formats.atomic import finish_update
from recon.formats.cameras import read_cameras, write_cameras
from recon.formats.points import axes, write_points
from recon.formats.tables import read_text
from recon.results.folder import FORMAT_VERSION


@dataclass(frozen=True)
class Result:
    """A reconstructed trial. Lengths are in metres, in the calibration's frame."""

    frames: Array  # consecutive frame numbers
    fps: float
    names: tuple[str, ...]
    joints: Array  # (frame, name, 3); NaN where not known
    sigma: Array  # (frame, name): expected RMS 3D error
    known: Array  # (frame,): whether `motion` means anything in this frame
    motion: Motion
    cameras: tuple[Camera, ...]
    run: dict[str, Any]  # the content of run.json

    @property
    def time(self) -> Array:
        return self.frames / self.fps

    def joint(self, name: str) -> Array:
        """(frame, 3)"""
        return self.joints[:, self.names.index(name)]


def write_result(result: Result, folder: Path) -> None:
    columns = axes(result.joints) | {"sigma": result.sigma}
    write_points(folder / "joints.csv", result.frames, result.names, columns, fps=result.fps)
    write_cameras(folder / "cameras.toml", result.cameras)
    arrays: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        **{name: getattr(result, name) for name in ("frames", "fps", "names", "joints", "sigma", "known")},
        "pose": result.motion.pose,
        "transl": result.motion.translation,
        **result.motion.body.smpl_arrays(),
    }
    np.savez_compressed(folder / "body.npz", **arrays)
    write_json(folder / "run.json", result.run)


def write_json(path: Path, content: dict[str, Any]) -> None:
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n", encoding="utf-8")


def load_result(folder: str | Path) -> Result:
    """Read back what `recon run` wrote."""
    folder = Path(folder)
    finish_update(folder)
    if not (folder / "run.json").is_file():
        raise InputError(f"{folder} holds no result: run.json is missing. Give the -o folder of `recon run`.")
    path, text, cameras = folder / "run.json", read_text(folder / "run.json"), read_cameras(folder / "cameras.toml")
    try:
        run = json.loads(text)
        if run["format_version"] <= FORMAT_VERSION:
            path = folder / "body.npz"
            with path.open("rb") as file:
                saved = np.lib.npyio.NpzFile(file, allow_pickle=False)
                motion = Motion(model_from_arrays(saved), saved["pose"], saved["transl"])
                head = saved["frames"], float(saved["fps"]), tuple(saved["names"].tolist())
                return Result(*head, saved["joints"], saved["sigma"], saved["known"], motion, cameras, run)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is missing or damaged ({error}). Restore it, or repeat `recon run`.") from error
    raise InputError(f"{folder} was written by a newer swimrecon. Upgrade to read it.")
