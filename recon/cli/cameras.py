"""Commands for cameras and points."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import recon
from recon.cli.options import (
    Axis,
    CalibrationOrigin,
    CameraList,
    ImageSize,
    KeypointOrigin,
    Keypoints,
    Origin,
    OutFile,
    Rate,
    TrialFolder,
    Units,
    app,
    camera_list,
    width_and_height,
)
from recon.cli.progress import showing_progress
from recon.cli.summaries import calibration_text, sync_text


@app.command()
def calibrate(
    trial: TrialFolder,
    out: OutFile,
    model: Annotated[Literal["auto", "dlt11"], Option(help="With lens distortion, or the classic DLT.")] = "auto",
) -> None:
    """Calibrate the cameras from the control frame, with a board or a wand if there is one."""
    from recon.trial.rig import calibration_summary

    with showing_progress() as progress:
        calibration = recon.calibrate_trial(trial, out, model=model, progress=progress)
    print(f"{calibration_text(calibration_summary(calibration))}\nWrote {out}.")


@app.command()
def sync(
    trial: TrialFolder,
    out: Annotated[Path | None, Option("--out", "-o", help="By default TRIAL/sync.toml, which `run` applies.")] = None,
    method: Annotated[Literal["auto", "flash", "motion"], Option(help="auto uses both, where it can.")] = "auto",
    cameras: CameraList = None,
    keypoints: Keypoints = None,
) -> None:
    """Find each camera's offset in time, from a flash or from the motion."""
    out = out or trial / "sync.toml"
    with showing_progress() as progress:
        offsets = recon.synchronise(
            trial, out, method=method, cameras=camera_list(cameras), keypoints=keypoints, progress=progress
        )
    print(f"{sync_text(offsets)}\nWrote {out}.")


@app.command()
def triangulate(
    cameras: Annotated[Path, Argument(help="A calibration file, in any format.")],
    points: Annotated[Path, Argument(help="2D points: a folder with an entry per camera, or one file with all.")],
    out: OutFile,
    method: Annotated[
        Literal["robust", "dlt", "algebraic", "rpsm", "volumetric"],
        Option(help="robust leaves out wrong views, and dlt uses all alike. The last two have no learnt network."),
    ] = "robust",
    units: Units = None,
    calibration_origin: CalibrationOrigin = None,
    keypoint_origin: KeypointOrigin = None,
    image_size: ImageSize = None,
    fps: Rate = None,
) -> None:
    """Reconstruct any named points in 3D."""
    import numpy as np

    with showing_progress() as progress:
        found = recon.triangulate_points(
            cameras, points, out, method=method, units=units, calibration_origin=calibration_origin,
            keypoint_origin=keypoint_origin, image_size=width_and_height(image_size), fps=fps, progress=progress,
        )  # fmt: skip
    residuals = found.triangulation.residual_px
    count, median = np.isfinite(residuals).sum(), np.nanmedian(residuals)
    print(*found.notes, f"Wrote {count} points to {out}. Median residual: {median:.2f} px.", sep="\n")


@app.command()
def convert(
    source: Annotated[Path, Argument(help="Cameras, a control frame, 2D points or 3D points, in any format.")],
    out: Annotated[Path, Option("--out", "-o", help="A new file or folder.")],
    to: Annotated[
        str | None,
        Option(
            help="Cameras: toml, dlt, vaila, easymocap, colmap. A control frame: frame. 2D: keypoints, xypts, "
            "deeplabcut, openpose. 3D: points, trc, c3d, xyzpts. By default, by the suffix .toml, .trc or .c3d."
        ),
    ] = None,
    units: Units = None,
    calibration_origin: CalibrationOrigin = None,
    keypoint_origin: KeypointOrigin = None,
    to_origin: Annotated[Origin | None, Option(help="Where the written dlt, vaila or xypts count pixels from.")] = None,
    image_size: ImageSize = None,
    fps: Rate = None,
    up: Annotated[Axis | None, Option(help="Of 3D points that go into a TRC file.")] = None,
    layout: Annotated[Literal["body_25", "body_25b"] | None, Option(help="Of OpenPose's 25 points.")] = None,
    drop_distortion: Annotated[bool, Option("--drop-distortion", help="Allow a format that cannot hold it.")] = False,
) -> None:
    """Convert between the formats of other programs."""
    written = recon.convert(
        source, out, to=to and to.lower(), units=units, calibration_origin=calibration_origin,
        keypoint_origin=keypoint_origin, to_origin=to_origin, image_size=width_and_height(image_size), fps=fps, up=up,
        layout=layout, drop_distortion=drop_distortion,
    )  # fmt: skip
    print(f"Wrote {out}, with {written}.")
