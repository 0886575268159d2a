"""Commands for one view, and for actions."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import recon
from recon.cli.options import Device, KeypointOrigin, OutFile, OutFolder, Pairs, Rate, Weights, app, renaming
from recon.cli.summaries import actions_text


@app.command()
def lift(
    keypoints: Annotated[Path, Argument(help="One camera's 2D points, in any format.")],
    out: OutFile,
    fps: Annotated[float, Option(help="The rate of recording.")],
    person: Annotated[str | None, Option(help="Which, if the file labels several.")] = None,
    keypoint_origin: KeypointOrigin = None,
    layout: Annotated[Literal["body_25", "body_25b"] | None, Option(help="Of OpenPose's 25 points.")] = None,
    weights: Weights = None,
    device: Device = "auto",
) -> None:
    """Estimate relative 3D poses from one view, with no calibration."""
    lifted = recon.lift_keypoints(
        keypoints, out, fps=fps, person=person, keypoint_origin=keypoint_origin, layout=layout, weights=weights,
        device=device,
    )  # fmt: skip
    print(f"Wrote {len(lifted.frames)} poses to {out}. They are relative, not metric: in trunk lengths from the hips.")


@app.command()
def actions(
    source: Annotated[Path, Argument(help="A folder that `recon run` wrote, or a table of 3D joints.")],
    out: OutFolder,
    rules: Annotated[Path | None, Option(help="A TOML file of rules to add, or to use instead by name.")] = None,
    published: Annotated[bool, Option("--published", help="Use Jajodia's rules instead of ours.")] = False,
    boris: Annotated[Path | None, Option(help="A BORIS export to score the actions against.")] = None,
    pairs: Pairs = None,
    observation: Annotated[str | None, Option(help="Which, if the export holds several.")] = None,
    fps: Rate = None,
) -> None:
    """Find reaches, head turns, looks and touches of the face."""
    found = recon.find_actions(
        source, out, rules=rules, published=published, boris=boris, rename=renaming(pairs), observation=observation,
        fps=fps,
    )  # fmt: skip
    print(f"{actions_text(found)}\nWrote {out}. Look at {out / 'timeline.png'}.")
