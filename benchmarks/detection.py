"""From video alone: the simulated kick, the real lab trial, and real swimmers."""

import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd
from reference import parser, print_header, print_row, score, timed

from recon.detection.boxes import overlap

SIDES = ["x0", "y0", "x1", "y1"]
MIN_OVERLAP = 0.5  # intersection over union, for a box to count as right


def kick(shared: Path, work: Path) -> None:
    """Score the joints, the masks and the keypoints that the simulated kick's videos give."""
    trial = shared / "trials/kick-8cam"
    copy = _copy_videos(trial, work / "kick")
    seconds, gigabytes = timed("-m", "recon", "run", copy, "-o", work / "kick-out")
    print_row("kick-8cam, recon run", "seconds, peak GB", f"{seconds:.0f}, {gigabytes:.1f}", "90, 3 or less")
    print_row("", "limb_mm", score("joints", trial, work / "kick-out/joints.csv", shared)["limb_mm"], "13 or less")
    seconds, _ = timed("-m", "recon", "detect", copy, "-o", work / "kick-found")
    detections = {
        "each view alone": work / "kick-out/detections",
        f"recon detect, {seconds:.0f} s": work / "kick-found",
    }
    for label, folder in detections.items():
        dice = score("masks", trial, folder / "masks", shared)["dice"]
        print_row(f"kick-8cam, {label}", "dice", dice, "0.96 or more")
        print_row("", "pck_0.05", score("pose2d", trial, folder / "keypoints", shared)["pck_0.05"], "85 or more")


def lab(shared: Path, work: Path) -> None:
    """Score the outline of the body that is fitted to the real lab trial's videos."""
    trial = shared / "trials/lab-real"
    seconds, _ = timed("-m", "recon", "run", _copy_videos(trial, work / "lab"), "-o", work / "lab-out")
    timed("-m", "recon", "export", work / "lab-out", "--format", "ply", "-o", work / "lab-meshes")
    dice = score("outline", trial, work / "lab-meshes", shared)["dice"]
    print_row(f"lab-real, {seconds:.0f} s", "outline dice", dice, "0.93 or more")


def pool(shared: Path, work: Path) -> None:
    """Score the boxes in real pictures of pools: unrelated stills, and then one clip."""
    source = shared / "data/pool-frames"
    stills = pd.read_csv(source / "boxes.csv")
    stills["frame"] = stills.index
    images = _empty_trial(work / "stills") / "videos/pool"
    images.mkdir()
    for frame, image in enumerate(stills.image):
        shutil.copyfile(source / "images" / image, images / f"{frame:06d}.jpg")
    _score_boxes(work / "stills", stills)

    shutil.copyfile(source / "clip.mp4", _empty_trial(work / "clip") / "videos/pool.mp4")
    _score_boxes(work / "clip", pd.read_csv(source / "clip_boxes.csv"))


def _score_boxes(trial: Path, truth: pd.DataFrame) -> None:
    out = trial.with_name(f"{trial.name}-found")
    seconds, _ = timed("-m", "recon", "detect", trial, "-o", out)
    detected = pd.read_csv(out / "boxes/pool.csv", index_col="frame").reindex(truth.frame)[SIDES].to_numpy()
    occupied = truth.x0.notna().to_numpy()
    right = overlap(detected[occupied], truth[SIDES].to_numpy()[occupied]) >= MIN_OVERLAP
    figure = f"% of {occupied.sum()} boxes with IoU {MIN_OVERLAP}"
    print_row(f"pool-frames, {trial.name}, {seconds:.0f} s", figure, float(100 * right.mean()), "92 or more")
    if not occupied.all():
        false_alarms = int(np.isfinite(detected[~occupied, 0]).sum())
        print_row("", f"boxes in the {(~occupied).sum()} empty frames", false_alarms, "0")


def _copy_videos(trial: Path, copy: Path) -> Path:
    """Copy a trial without its keypoints, its masks or its truth."""
    ignored = shutil.ignore_patterns("keypoints", "masks", "digitised", "truth")
    return shutil.copytree(trial, copy, ignore=ignored, copy_function=shutil.copyfile)


def _empty_trial(folder: Path) -> Path:
    (folder / "videos").mkdir(parents=True)
    (folder / "trial.toml").touch()
    return folder


def main() -> None:
    """Run the benchmarks that the command line names, and print their table."""
    benchmarks = {"kick": kick, "lab": lab, "pool": pool}
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="*", choices=benchmarks, default=list(benchmarks))
    options = arguments.parse_args()
    work = Path(mkdtemp())
    print_header("on", "figure", "measured", "target")
    for name in options.only:
        benchmarks[name](options.shared, work)
    print(f"The contact sheets are in {work}.", file=sys.stderr)


if __name__ == "__main__":
    main()
