"""Commands that run, train and score the networks."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import recon
from recon.cli.options import (
    CameraList,
    Device,
    FrameRange,
    OutFolder,
    People,
    Route,
    TrialFolder,
    Weights,
    app,
    camera_list,
    frame_range,
)
from recon.cli.progress import showing_progress
from recon.cli.summaries import detection_text, scores_text

Network = Annotated[Literal["fishnet", "poseidon", "lifter"], Argument(case_sensitive=False)]
Data = Annotated[list[Path], Argument(help="Folders of labelled images, trials with videos, or BVH files.")]


@app.command()
def detect(
    trial: TrialFolder,
    out: OutFolder,
    cameras: CameraList = None,
    frames: FrameRange = ":",
    people: People = None,
    route: Route = "auto",
    weights: Weights = None,
    each_view: Annotated[bool, Option("--each-view", help="Use no calibration, even if there is one.")] = False,
    device: Device = "auto",
) -> None:
    """Find the swimmer's box, silhouette and joints in each video."""
    with showing_progress() as progress:
        found = recon.detect(
            trial, out, cameras=camera_list(cameras), frames=frame_range(frames), people=people, route=route,
            weights=weights,            across_views=not each_view, device=device, progress=progress,
        )  # fmt: skip
    print(f"{detection_text(found)}\nWrote {out}. Look at {out / 'sheet.jpg'}.")


@app.command()
def train(
    what: Annotated[list[str], Argument(metavar="NETWORK DATA...", help="fishnet, poseidon or lifter, then its data.")],
    out: OutFolder,
    results: Annotated[
        bool, Option("--from", help="Fine-tune both networks on the results that are named instead.")
    ] = False,
    preset: Annotated[Literal["compact", "full"], Option(help="full is as published, and needs a GPU.")] = "compact",
    without: Annotated[str, Option(help="Ablate FISHnet: seb, sre, or seb,sre for a plain U-Net.")] = "",
    start: Annotated[str | None, Option(help="Fine-tune: a folder of weights, or `shipped`.")] = None,
    epochs: Annotated[int | None, Option(min=1)] = None,
    minutes: Annotated[
        float | None, Option(min=0.01, help="Train for this long instead. With --from, 10 by default.")
    ] = None,
    sizes: Annotated[str, Option(help="Train on so many images each, as in 100,300,1000, and fit a power law.")] = "",
    seed: Annotated[int, Option(min=0)] = 0,
    device: Device = "auto",
) -> None:
    """Train FISHnet, POSEidon or the lifter. Run it again to resume."""
    if results:
        with showing_progress() as progress:
            used = recon.teach(
                what, out, start=start, minutes=minutes or 10, seed=seed, device=device, progress=progress
            )
        print(f"Learnt from {used['images']} images, {used['corrected']} of them corrected. Run with --weights {out}.")
        return
    if len(what) < 2 and what[0].lower() != "lifter":
        raise typer.BadParameter("give a network and its data, as in `fishnet DATA`, or --from OUT.")
    network: Any = what[0].lower()
    if not all(size.isdecimal() for size in camera_list(sizes) or []):
        raise typer.BadParameter("write the sizes as in 100,300,1000.", param_hint="--sizes")
    with showing_progress() as progress:
        figures = recon.train(
            network, what[1:], out, preset=preset, without=camera_list(without.lower()) or [], start=start,
            sizes=list(map(int, camera_list(sizes) or [])), epochs=epochs, minutes=minutes, seed=seed, device=device,
            progress=progress,
        )  # fmt: skip
    shown = figures.get("validation") or figures.get("law")
    print(f"{scores_text(shown) if shown else 'There is one swimmer, so nothing was validated.'}\nWrote {out}.")


@app.command()
def evaluate(
    network: Network,
    data: Data,
    out: Annotated[Path | None, Option("--out", "-o", help="A JSON file to write the figures to.")] = None,
    weights: Weights = None,
    device: Device = "auto",
) -> None:
    """Score a network on labelled data: Dice, PCK@0.05 or P-MPJPE."""
    with showing_progress() as progress:
        print(scores_text(recon.evaluate(network, data, out, weights=weights, device=device, progress=progress)))


@app.command()
def label(
    trial: TrialFolder,
    result: Annotated[
        Path | None, Option(help="Where the fit is shown from, and made. By default TRIAL/result.")
    ] = None,
    weights: Weights = None,
    port: Annotated[int, Option(min=0, max=65535, help="By default, any that is free.")] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Open nothing.")] = False,
) -> None:
    """Calibrate, digitise and correct in the browser."""
    import webbrowser

    def ready(address: str) -> None:
        print(f"The page is at {address}. Every click is saved at once. Press Ctrl+C to stop.", flush=True)
        if not no_browser:
            webbrowser.open(address)

    recon.label(trial, result=result, weights=weights, port=port, ready=ready)
