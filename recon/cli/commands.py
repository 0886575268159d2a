"""The commands. Each is a thin layer over a public function, which is imported only when it is called."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import recon
from recon.cli.progress import showing_progress
from recon.cli.summaries import calibration_text, hull_text, run_text, validation_text

app = typer.Typer(
    help="Multi-view 3D reconstruction of human movement.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

TrialFolder = Annotated[Path, Argument(metavar="TRIAL", help="The trial's folder.")]
ResultFolder = Annotated[Path, Argument(metavar="OUT", help="A folder that `recon run` wrote.")]
OutFolder = Annotated[Path, Option("--out", "-o", help="The folder to write.")]
OutFile = Annotated[Path, Option("--out", "-o", help="The file to write.")]
FrameRange = Annotated[str, Option(metavar="A:B", help="From frame A up to, but not including, B.")]
CameraList = Annotated[str | None, Option(help="Use only these, as in cam1,cam2.")]


def camera_list(text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",") if name.strip()]


def frame_range(text: str) -> slice:
    if not (bounds := re.fullmatch(r"(\d*):(\d*)", text)):
        raise typer.BadParameter(f"{text!r} is not a range. Write it as 10:50, 10: or :50.", param_hint="--frames")
    return slice(*(int(bound) if bound else None for bound in bounds.groups()))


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
    keypoints: Annotated[Path | None, Option(help="A folder to use instead of TRIAL/keypoints.")] = None,
    masks: Annotated[Path | None, Option(help="A folder to use instead of TRIAL/masks.")] = None,
    no_masks: Annotated[bool, Option("--no-masks", help="Fit the joints alone.")] = False,
    frames: FrameRange = ":",
    body_model: Annotated[Path | None, Option(help="An SMPL .pkl or .npz to use instead of the shipped body.")] = None,
    method: Annotated[
        Literal["silhouettes", "hull"], Option(help="hull is the baseline: ICP to visual hulls.")
    ] = "silhouettes",
    device: Annotated[Literal["auto", "cpu", "cuda"], Option(help="Where to fit.")] = "auto",
    no_report: Annotated[bool, Option("--no-report", help="Write no report.")] = False,
    cutoff_hz: Annotated[float | None, Option(help="Set the smoothing, which is otherwise learnt per angle.")] = None,
    videos: Annotated[bool, Option("--videos", help="Also write each camera's video with the fit over it.")] = False,
) -> None:
    """Fit a body to a trial's keypoints and masks."""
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
            body_model=body_model,
            method=method,
            device=device,
            cutoff_hz=cutoff_hz,
            report=not no_report,
            videos=videos,
            progress=progress,
        )
    print(f"{run_text(result.run)}\nWrote {out}, with a result in {result.known.sum()} of {len(result.known)} frames.")
    if not no_report:
        print(f"Open {out / 'report.html'} in a browser.")


@app.command()
def calibrate(
    trial: TrialFolder,
    out: OutFile,
    model: Annotated[Literal["auto", "dlt11"], Option(help="With lens distortion, or the classic DLT.")] = "auto",
) -> None:
    """Calibrate the cameras from the control frame."""
    from recon.trial.rig import calibration_summary

    print(f"{calibration_text(calibration_summary(recon.calibrate_trial(trial, out, model=model)))}\nWrote {out}.")


@app.command()
def triangulate(
    cameras: Annotated[Path, Argument(help="A cameras.toml.")],
    points: Annotated[Path, Argument(help="A folder with a CSV file per camera: frame, joint, x, y.")],
    out: OutFile,
    method: Annotated[Literal["robust", "dlt"], Option(help="Leave out wrong views, or use all alike.")] = "robust",
) -> None:
    """Reconstruct any named points in 3D."""
    import numpy as np

    residuals = recon.triangulate_points(cameras, points, out, method=method).triangulation.residual_px
    print(f"Wrote {np.isfinite(residuals).sum()} points to {out}. Median residual: {np.nanmedian(residuals):.2f} px.")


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
    manual: Annotated[list[Path] | None, Option(help="A folder of digitised points. Repeat it for repeats.")] = None,
    reference: Annotated[Path | None, Option(help="A 3D reference instead: CSV, C3D or TRC.")] = None,
    pairs: Annotated[list[str] | None, Option("--map", metavar="THEIRS=OURS", help="Rename a point.")] = None,
    offset: Annotated[float, Option(help="Seconds to add to the reference's times.")] = 0.0,
    units: Annotated[Literal["m", "cm", "mm"] | None, Option(help="Of a CSV reference that names none.")] = None,
    up: Annotated[
        Literal["x", "y", "z", "-x", "-y", "-z"] | None,
        Option(help="The reference's up axis. By default y for TRC, and otherwise the trial's."),
    ] = None,
    fps: Annotated[float | None, Option(min=0.1, help="Of a CSV reference that has frames and no times.")] = None,
    align: Annotated[bool, Option("--align", help="Move the reference rigidly onto the result first.")] = False,
) -> None:
    """Compare a result with manual digitisation or a 3D reference."""
    if any("=" not in pair for pair in pairs or []):
        raise typer.BadParameter("write each pair as in LKNE=left_knee.", param_hint="--map")
    rename = {theirs: ours for theirs, _, ours in (pair.rpartition("=") for pair in pairs or [])}
    figures = recon.validate(
        result, out, manual=manual or (), reference=reference, rename=rename, offset_s=offset, units=units, up=up,
        fps=fps, align=align,
    )  # fmt: skip
    print(f"{validation_text(figures)}\nWrote {out / 'validation.html'}.")


@app.command()
def view(result: ResultFolder) -> None:
    """Play the fitted mesh in an Open3D window."""
    recon.view(result)


@app.command()
def hull(
    source: Annotated[Path, Argument(help="A trial, or a folder of images with a *_par.txt, such as Middlebury's.")],
    out: Annotated[
        Path, Option("--out", "-o", help="A .ply, .obj or .stl file; or a folder, for all of a trial's frames.")
    ],
    voxel_mm: Annotated[float | None, Option(help="By default, one that suits the object's size.")] = None,
    frame: Annotated[int | None, Option(help="The trial's frame to carve.")] = None,
    cameras: CameraList = None,
    robust: Annotated[bool, Option("--robust", help="Mend speckle, and leave out or outvote wrong views.")] = False,
    tolerate: Annotated[int | None, Option(help="How many wrong views a robust hull outvotes at any point.")] = None,
) -> None:
    """Carve a visual hull from silhouettes."""
    with showing_progress() as progress:
        carved = recon.carve_hulls(
            source, out, frame=frame, cameras=camera_list(cameras), voxel_mm=voxel_mm, robust=robust, tolerate=tolerate,
            progress=progress,
        )  # fmt: skip
    print(f"{hull_text(carved)}\nWrote {out}.")


@app.command()
def experiment(
    name: Annotated[Literal["silhouette-noise", "camera-count", "camera-distance", "hull-vs-fit"], Argument()],
    out: OutFolder,
    source: Annotated[
        Path | None, Argument(help="For silhouette-noise: as for `hull`. By default, a simulated object.")
    ] = None,
    repeats: Annotated[int, Option(min=1, max=100)] = 3,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Measure what silhouette errors and camera placement do to a hull, and to our fit."""
    if source and name != "silhouette-noise":
        print(f"{name} needs the true shape, so it simulates its own swimmer and does not use {source}.")
    with showing_progress() as progress:
        summary = recon.run_experiment(name, out, source=source, repeats=repeats, seed=seed, progress=progress)
    print(f"{summary.round(3).to_string(index=False)}\nWrote {out}.")


@app.command()
def simulate(
    out: OutFolder,
    motion: Literal["kick", "pullout", "land"] = "kick",
    seed: int = 0,
    cameras: Annotated[int, Option(help="How many cameras to place.")] = 6,
    rig: Annotated[Path | None, Option(help="A cameras.toml (z up) to use instead.")] = None,
    fps: float = 50.0,
    seconds: Annotated[float | None, Option(help="By default 2, or 3 for a pull-out.")] = None,
    roll: Annotated[float, Option(help="In degrees: 0 is prone, 90 on the side, 180 supine.")] = 0.0,
    reverse: Annotated[bool, Option("--reverse", help="Travel toward -x.")] = False,
    keypoint_noise: Annotated[float, Option(help="1 is POSEidon's error.")] = 1.0,
    swaps: Annotated[float, Option(help="1 is a left/right swap per camera every 4 s.")] = 1.0,
    mask_noise: Annotated[float, Option(help="1 is FISHnet's error.")] = 1.0,
    click_noise_px: Annotated[float, Option(help="Of the calibration clicks.")] = 0.6,
    joint_bias_mm: Annotated[float, Option(help="A constant error per joint.")] = 0.0,
    camera_bias_px: Annotated[float, Option(help="A constant error per camera and joint.")] = 0.0,
) -> None:
    """Write a simulated trial, with its truth."""
    scenario = recon.Scenario(
        motion=motion, seed=seed, cameras=recon.read_cameras(rig) if rig else cameras, fps=fps, seconds=seconds,
        roll_deg=roll, reverse=reverse, keypoint_noise=keypoint_noise, swaps=swaps, mask_noise=mask_noise,
        click_noise_px=click_noise_px, joint_bias_mm=joint_bias_mm, camera_bias_px=camera_bias_px,
    )  # fmt: skip
    with showing_progress() as progress:
        recon.write_simulation(recon.simulate(scenario), out, progress=progress)
    print(f"Wrote a simulated trial of {scenario.frames} frames to {out}.")
