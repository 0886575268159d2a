"""Commands that fit a body, and use the result."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import recon
from recon.cli.options import (
    Axis,
    BodyFile,
    CameraList,
    Device,
    FrameRange,
    KeypointOrigin,
    Keypoints,
    OutFile,
    OutFolder,
    Pairs,
    People,
    Rate,
    ResultFolder,
    Route,
    TrialFolder,
    Units,
    Weights,
    app,
    camera_list,
    frame_range,
    renaming,
)
from recon.cli.progress import showing_progress
from recon.cli.summaries import batch_text, group_text, run_text, validation_text


@app.command()
def demo(out: OutFolder = Path("demo")) -> None:
    """Simulate an underwater kick, reconstruct it, and compare with the truth."""
    with showing_progress() as progress:
        result, error_mm = recon.demo(out, progress=progress)
    print(run_text(result.run))
    print(f"\nMean limb-joint error against the simulated truth: {error_mm:.1f} mm.")
    print(f"Open {out / 'report.html'}. The trial that it came from is in {out / 'trial'}.")


@app.command()
def run(
    trial: TrialFolder,
    out: OutFolder,
    cameras: CameraList = None,
    keypoints: Keypoints = None,
    masks: Annotated[Path | None, Option(help="A folder to use instead of TRIAL/masks.")] = None,
    no_masks: Annotated[bool, Option("--no-masks", help="Fit the joints alone.")] = False,
    frames: FrameRange = ":",
    people: People = None,
    body_model: BodyFile = None,
    shape: Annotated[
        Path | None, Option(help="Keep the body of this earlier result, or file from `recon shape`.")
    ] = None,
    method: Annotated[
        Literal["silhouettes", "hull"], Option(help="hull is the baseline: ICP to visual hulls.")
    ] = "silhouettes",
    device: Device = "auto",
    no_report: Annotated[bool, Option("--no-report", help="Write no report.")] = False,
    cutoff_hz: Annotated[float | None, Option(help="Set the smoothing, which is otherwise learnt per angle.")] = None,
    videos: Annotated[bool, Option("--videos", help="Also write each camera's video with the fit over it.")] = False,
    route: Route = "auto",
    weights: Weights = None,
) -> None:
    """Fit a body to a trial's keypoints and masks, which are detected in its videos if it lacks them."""
    if masks and no_masks:
        raise typer.BadParameter("give --masks or --no-masks, not both.")
    with showing_progress() as progress:
        result = recon.run(
            trial,
            out,
            cameras=camera_list(cameras),
            keypoints=keypoints,
            masks=masks or not no_masks,
            frames=frame_range(frames),
            people=people,
            shape=shape,
            body_model=body_model,
            method=method,
            device=device,
            cutoff_hz=cutoff_hz,
            report=not no_report,
            videos=videos,
            route=route,
            weights=weights,
            progress=progress,
        )
    if isinstance(result, recon.Group):
        print(f"{group_text(result)}\nWrote {out}, with a folder for each person.")
    else:
        print(
            f"{run_text(result.run)}\nWrote {out}, with a result in {result.known.sum()} of {len(result.known)} frames."
        )
    if not no_report:
        print(f"Open {out / 'report.html'} in a browser.")


@app.command()
def shape(
    results: Annotated[list[Path], Argument(metavar="OUT...", help="Results of one person.")], out: OutFile
) -> None:
    """Pool several results' bodies into one, for `recon run --shape`."""
    recon.pool_shapes(results, out)
    print(f"Wrote {out}. Run each of this person's trials with --shape {out}.")


@app.command()
def batch(
    folder: Annotated[Path, Argument(help="A folder of sessions, each with a calibration and its trials.")],
    out: OutFolder,
    workers: Annotated[int | None, Option(min=1, help="Local processes. By default one per core, up to 8.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler instead.")] = None,
    no_report: Annotated[bool, Option("--no-report", help="Write no reports.")] = False,
    body_model: BodyFile = None,
    weights: Weights = None,
    device: Device = "auto",
) -> None:
    """Run every trial that is not finished, and write one table of them all."""
    with showing_progress() as progress:
        table = recon.batch(
            folder, out, workers=workers, scheduler=scheduler, report=not no_report, body_model=body_model,
            weights=weights, device=device, progress=progress,
        )  # fmt: skip
    print(f"{batch_text(table)}\nWrote {out / 'summary.csv'}.")
    if (table.status == "failed").any():
        raise typer.Exit(1)


@app.command()
def export(
    result: ResultFolder,
    format: Annotated[
        Literal["ply", "obj", "glb", "bvh", "c3d", "trc", "mot", "smpl", "pytorch3d"], Option(case_sensitive=False)
    ],
    out: Annotated[Path, Option("--out", "-o", help="A folder for ply, obj and smpl; otherwise a file.")],
    frames: FrameRange = ":",
) -> None:
    """Write a result in another program's format."""
    with showing_progress() as progress:
        written = recon.export_result(result, format, out, frames=frame_range(frames), progress=progress)
    print(f"Wrote {written}.")


@app.command()
def validate(
    result: ResultFolder,
    out: OutFolder,
    manual: Annotated[list[Path] | None, Option(help="Digitised 2D points. Repeat it for repeats.")] = None,
    reference: Annotated[Path | None, Option(help="A 3D reference instead: C3D, TRC or a table.")] = None,
    pairs: Pairs = None,
    offset: Annotated[float, Option(help="Seconds to add to the reference's times.")] = 0.0,
    units: Units = None,
    up: Annotated[
        Axis | None,
        Option(help="The reference's up axis. By default y for TRC, and otherwise the trial's."),
    ] = None,
    fps: Rate = None,
    align: Annotated[bool, Option("--align", help="Move the reference rigidly onto the result first.")] = False,
    keypoint_origin: KeypointOrigin = None,
) -> None:
    """Compare a result with manual digitisation or a 3D reference."""
    rename = renaming(pairs)
    figures = recon.validate(
        result, out, manual=manual or (), reference=reference, rename=rename, offset_s=offset, units=units, up=up,
        fps=fps, align=align, keypoint_origin=keypoint_origin,
    )  # fmt: skip
    print(f"{validation_text(figures)}\nWrote {out / 'validation.html'}.")


@app.command()
def view(result: ResultFolder) -> None:
    """Play the fitted mesh in an Open3D window."""
    recon.view(result)
