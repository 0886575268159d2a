"""Trace a trial's masks."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from calibration.camera import Camera
from fitting.observations import Observations
from fitting.outline import Outline, trace_outline
from fitting.progress import Progress, silent
from recon.errors import InputError
from recon.formats.images import read_mask
from recon.trial.loading import Trial

_THREADS = 4


def with_outlines(trial: Trial, progress: Progress = silent) -> Observations:
    """The trial's observations, with the outline of every mask. No mask is kept in memory."""
    cameras, frames = trial.observations.cameras, trial.frames.tolist()
    if not trial.masks:
        return trial.observations

    def trace(frame: int, camera: Camera) -> Outline | None:
        path = trial.masks.get(camera.name, {}).get(frame)
        if path is None:
            return None
        mask = read_mask(path, camera.size)
        if mask[[0, -1]].mean() > 240 and mask[:, [0, -1]].mean() > 240 and not mask.all():
            raise InputError(f"{path} is white all round. The body must be white on black: invert the masks.")
        return trace_outline(mask, camera)

    outlines = []
    with ThreadPoolExecutor(_THREADS) as pool:
        for row in pool.map(lambda frame: [trace(frame, camera) for camera in cameras], frames):
            outlines.append(row)
            progress("Reading the masks", len(outlines), len(frames))
    if not any(map(any, outlines)):
        folder = next(path for paths in trial.masks.values() for path in paths.values()).parent.parent
        raise InputError(f"Every mask in {folder} is blank. The body must be white on black; or use --no-masks.")
    return replace(trial.observations, outlines=outlines)
