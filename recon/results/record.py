"""`run.json`: what went in, with which settings, how well it fits, and what was set aside."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from calibration.camera import Array
from fitting.fit import Fit
from recon.results.folder import FORMAT_VERSION
from recon.trial.loading import Trial
from recon.trial.rig import calibration_summary


def run_record(trial: Trial, fit: Fit, options: dict[str, Any], body_file: Path) -> dict[str, Any]:
    calibration = trial.rig.calibration
    inputs = {_label(path, trial): _digest([path]) for path in (*trial.files, body_file)}
    for paths in filter(None, trial.masks.values()):
        inputs[_label(next(iter(paths.values())).parent, trial)] = _digest(paths.values())
    return {
        "format_version": FORMAT_VERSION,
        "swimrecon": version("swimrecon"),
        "trial": trial.folder.resolve().name,
        "settings": {**trial.settings.model_dump(mode="json"), "fps": trial.observations.fps},
        "options": options,
        "input_sha256": inputs,
        "calibration": calibration_summary(calibration) if calibration else None,
        "fit": asdict(fit.report),
        "frames": {
            "first": int(trial.frames[0]),
            "last": int(trial.frames[-1]),
            "bridged": spans(trial.frames[fit.bridged]),
            "unseen": spans(trial.frames[~fit.known & ~fit.rejected]),
            "rejected": spans(trial.frames[fit.rejected]),
        },
        "notes": list(trial.notes),
    }


def spans(frames: Array) -> list[list[int]]:
    """The first and last frame of each consecutive run."""
    runs = np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1)
    return [[int(run[0]), int(run[-1])] for run in runs if len(run)]


def _label(path: Path, trial: Trial) -> str:
    """A path without the folders above the trial, which may be private."""
    path, folder = path.absolute(), trial.folder.absolute()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else f".../{path.parent.name}/{path.name}"


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()
