"""The application, and the options that several commands share."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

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
People = Annotated[str | None, Option(help="How many people to follow, or all. By default as trial.toml says, or 1.")]
Keypoints = Annotated[Path | None, Option(help="2D points to use instead of TRIAL/keypoints.")]
BodyFile = Annotated[Path | None, Option(help="An SMPL .pkl or .npz to use instead of the shipped body.")]
Device = Annotated[Literal["auto", "cpu", "cuda"], Option(help="Where to compute.")]
Route = Annotated[Literal["auto", "shipped", "pretrained"], Option(help="How to find the swimmer in video.")]
Weights = Annotated[Path | None, Option(help="A folder that `recon train` wrote, instead of the shipped weights.")]
Axis = Literal["x", "y", "z", "-x", "-y", "-z"]
Origin = Literal["top-left", "bottom-left", "matlab-top-left", "matlab-bottom-left", "centre"]
Units = Annotated[Literal["m", "cm", "mm"] | None, Option(help="Of a file that names none.")]
Rate = Annotated[float | None, Option(min=0.1, max=1e5, help="Of a file that does not say its frame rate.")]
CalibrationOrigin = Annotated[Origin | None, Option(help="Where the pixels of DLT coefficients count from.")]
KeypointOrigin = Annotated[Origin | None, Option(help="Where the pixels of a table of 2D points count from.")]
Pairs = Annotated[list[str] | None, Option("--map", metavar="THEIRS=OURS", help="Pair another name with ours.")]
ImageSize = Annotated[str | None, Option(metavar="WxH", help="For a file that does not say, as in 1920x1080.")]


def width_and_height(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r"([1-9]\d{0,4})[xX,]([1-9]\d{0,4})", text)):
        raise typer.BadParameter(f"{text!r} is not a size. Write it as 1920x1080.", param_hint="--image-size")
    return int(sides[1]), int(sides[2])


def renaming(pairs: list[str] | None) -> dict[str, str]:
    if any("=" not in pair for pair in pairs or []):
        raise typer.BadParameter("write each pair as in LKNE=left_knee.", param_hint="--map")
    return {theirs: ours for theirs, _, ours in (pair.rpartition("=") for pair in pairs or [])}


def camera_list(text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in text.split(",") if name.strip()]


def frame_range(text: str) -> slice:
    if not (bounds := re.fullmatch(r"(-?\d+)?:(-?\d+)?", text)):
        raise typer.BadParameter(f"{text!r} is not a range. Write it as 10:50, 10: or :50.", param_hint="--frames")
    return slice(*(int(bound) if bound else None for bound in bounds.groups()))
