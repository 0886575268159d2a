"""`recon run`: from a trial's folder to a result's."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from fitting.progress import Progress, silent
from recon.formats.atomic import atomic_folder
from recon.results.folder import FILES, check_destination
from recon.trial.loading import load_trial
from recon.trial.outlines import with_outlines

if TYPE_CHECKING:
    from recon.results.store import Result


def run(
    trial: str | Path,
    out: str | Path,
    *,
    cameras: Sequence[str] | None = None,
    keypoints: str | Path | None = None,
    masks: str | Path | bool = True,
    frames: slice = slice(None),
    body_model: str | Path | None = None,
    device: str = "auto",
    report: bool = True,
    progress: Progress = silent,
) -> "Result":
    """Calibrate, fit the body, and write the result to `out`. An earlier result there survives any failure."""
    loaded, out = load_trial(trial, cameras=cameras, keypoints=keypoints, masks=masks, frames=frames), Path(out)
    check_destination(out, [*loaded.files, *([Path(body_model)] if body_model else [])])
    with ThreadPoolExecutor(1) as pool:
        # Importing torch takes as long as reading the masks, so bad input is refused first and the two overlap.
        tracing = pool.submit(with_outlines, loaded, progress)
        from fitting.body.files import DEFAULT_BODY, load_body_model
        from fitting.errors import FitError
        from fitting.fit import fit_body
        from recon.report.sheet import write_sheet
        from recon.results.record import run_record
        from recon.results.store import Result, write_result

        model = load_body_model(body_model)
    observations = tracing.result()
    try:
        fit = fit_body(observations, model, device=device, progress=progress)
    except FitError as error:
        raise FitError(f"{loaded.folder}: {error}") from error

    options = {"cameras": [camera.name for camera in observations.cameras], "masks": bool(loaded.masks)}
    record = run_record(loaded, fit, options, Path(body_model or DEFAULT_BODY))
    result = Result(
        loaded.frames, observations.fps, fit.names, fit.joints, fit.sigma, fit.known, fit.motion,
        observations.cameras, record,
    )  # fmt: skip
    with atomic_folder(out, replacing=FILES) as staging:
        write_result(result, staging)
        if report:
            write_sheet(loaded, result, staging / "outlines.jpg")
    return result
