"""The page's speed, and what 40 corrected images teach."""

import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import sync_playwright
from reference import parser, print_header, print_row

import recon
from fitting.body.names import DETECTED
from fitting.render.masks import body_mask
from recon.formats.images import write_mask
from recon.formats.points import axes, write_points
from recon.process import tune_process
from recon.simulation.footage.textures import clutter
from recon.simulation.scene import place_cameras
from recon.simulation.videos import seeded_look

STEP = """() => new Promise((done) => {
  const [start, before] = [performance.now(), document.body.dataset.shown];
  new MutationObserver((_, watcher) => {
    if ([undefined, before].includes(document.body.dataset.shown)) return;
    watcher.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  }).observe(document.body, { attributes: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "KEY", bubbles: true }));
})"""


def stepping(shared: Path, work: Path) -> None:
    trial = shutil.copytree(shared / "trials/kick-8cam", work / "kick", ignore=shutil.ignore_patterns("masks", "truth"))
    trial.chmod(0o755)
    print_header("8 cameras of 2048x900", "median, ms", "90th percentile, ms")
    command = [sys.executable, "-m", "recon", "label", trial, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline().split()[4][:-1])
            page.wait_for_selector("body[data-shown]")
            for label, key, pause in (
                ("next frame, 3 a second", "d", 0.3),
                ("next frame, without a pause", "d", 0),
                ("previous frame, 3 a second", "a", 0.3),
            ):
                times = [time.sleep(pause) or page.evaluate(STEP.replace("KEY", key)) for _ in range(40)]
                print_row(label, *np.percentile(times, [50, 90]).round().tolist())
        finally:
            server.terminate()


def filmed(folder: Path, seed: int, *, hard: bool = True) -> recon.Simulation:
    """Large murals all round and harsh caustics, which no training still has. Each seed has its own swimmer."""
    cameras = place_cameras(4, np.array([2.0, 0, -1]), True, np.random.default_rng(0))
    truth = recon.simulate(recon.Scenario(seed=seed, cameras=cameras, fps=25, seconds=1.6, reverse=seed % 2 == 1))
    look, rng = seeded_look(truth, 2), np.random.default_rng(0)
    if hard:
        murals = tuple(clutter(rng, 400) for _ in range(3))
        look = replace(
            look,
            textures=murals,
            repeats_m=4 * look.repeats_m,
            visibility_m=np.full(3, 60.0),
            dapple_strength=0.6,
            grey=True,
        )
    recon.write_simulation(truth, folder, look=look)
    for part in ("keypoints", "masks", "truth"):
        shutil.rmtree(folder / part)
    return truth


def correct(folder: Path, truth: recon.Simulation) -> None:
    """A simulated operator does ten frames in each camera: exact silhouettes, and joints to 3 px."""
    frames, rng = np.arange(2, 40, 4), np.random.default_rng(0)
    (folder / "corrections/keypoints").mkdir(parents=True)
    for camera in truth.cameras:
        pixels = camera.project(truth.joints[frames, : len(DETECTED)]) + rng.normal(
            0, 3, (len(frames), len(DETECTED), 2)
        )
        write_points(folder / f"corrections/keypoints/{camera.name}.csv", frames, DETECTED, axes(pixels))
        for frame, mesh in zip(frames, truth.motion.vertices(frames), strict=True):
            write_mask(
                folder / f"corrections/masks/{camera.name}/{frame:06d}.png",
                body_mask(mesh, truth.motion.body.faces, camera),
            )


def limb_mm(folder: Path, truth: recon.Simulation, out: Path, weights: Path | None = None) -> float | str:
    """A frame with no result counts as 300 mm."""
    try:
        joints = recon.run(folder, out, route="shipped", weights=weights, report=False).joints
    except recon.ReconError as error:
        return f"refused: {str(error).split(': ', 2)[-1][:60]}"
    return float(np.nan_to_num(1000 * np.linalg.norm(joints - truth.joints, axis=-1)[:, :12], nan=300).mean())


def teaching(shared: Path, work: Path) -> None:
    first = filmed(work / "first", 10)
    correct(work / "first", first)
    limb_mm(work / "first", first, work / "first-out")
    recon.teach([work / "first-out"], work / "weights")
    print_header(
        "limb_mm on other trials",
        "shipped weights",
        "after 10 minutes on 40 corrected images",
        "shipped, in an ordinary pool",
    )
    for seed in (11, 12):
        truth, _ = filmed(hard := work / f"hard{seed}", seed), filmed(easy := work / f"easy{seed}", seed, hard=False)
        cases = ((hard, None), (hard, work / "weights"), (easy, None))
        print_row(
            f"swimmer {seed}",
            *(limb_mm(trial, truth, work / f"out{seed}-{n}", own) for n, (trial, own) in enumerate(cases)),
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (stepping, teaching)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="*", choices=parts, default=list(parts))
    options = arguments.parse_args()
    tune_process()
    for name in options.only:
        with TemporaryDirectory() as scratch:
            parts[name](options.shared, Path(scratch))
