"""From video alone: the simulated kick, the real lab trial, and real swimmers."""

import shutil
import sys
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pandas as pd
from reference import parser, print_header, print_row, score, timed

from recon.detection.boxes import overlap


def videos_only(trial: Path, copy: Path) -> Path:
    ignored = shutil.ignore_patterns("keypoints", "masks", "digitised", "truth")
    return shutil.copytree(trial, copy, ignore=ignored, copy_function=shutil.copyfile)


def kick(shared: Path, work: Path) -> None:
    trial = shared / "trials/kick-8cam"
    copy = videos_only(trial, work / "kick")
    seconds, gigabytes = timed("-m", "recon", "run", copy, "-o", work / "kick-out")
    print_row("kick-8cam, recon run", "seconds, peak GB", f"{seconds:.0f}, {gigabytes:.1f}", "90, 3 or less")
    print_row("", "limb_mm", score("joints", trial, work / "kick-out/joints.csv", shared)["limb_mm"], "13 or less")
    seconds = timed("-m", "recon", "detect", copy, "-o", work / "kick-found")[0]
    for label, found in (("each view alone", "kick-out/detections"), (f"recon detect, {seconds:.0f} s", "kick-found")):
        print_row(
            f"kick-8cam, {label}", "dice", score("masks", trial, work / found / "masks", shared)["dice"], "0.96 or more"
        )
        print_row("", "pck_0.05", score("pose2d", trial, work / found / "keypoints", shared)["pck_0.05"], "85 or more")


def lab(shared: Path, work: Path) -> None:
    trial = shared / "trials/lab-real"
    seconds = timed("-m", "recon", "run", videos_only(trial, work / "lab"), "-o", work / "lab-out")[0]
    timed("-m", "recon", "export", work / "lab-out", "--format", "ply", "-o", work / "lab-meshes")
    print_row(
        f"lab-real, {seconds:.0f} s",
        "outline dice",
        score("outline", trial, work / "lab-meshes", shared)["dice"],
        "0.92 or more",
    )


def pool(shared: Path, work: Path) -> None:
    source, sides = shared / "data/pool-frames", ["x0", "y0", "x1", "y1"]
    for name, table in (("stills", "boxes.csv"), ("clip", "clip_boxes.csv")):
        truth, videos = pd.read_csv(source / table), work / name / "videos"
        videos.mkdir(parents=True)
        (work / name / "trial.toml").touch()
        if name == "clip":
            shutil.copyfile(source / "clip.mp4", videos / "pool.mp4")
        else:
            (videos / "pool").mkdir()
            truth["frame"] = truth.index
            for frame, image in enumerate(truth.image):
                shutil.copyfile(source / "images" / image, videos / f"pool/{frame:06d}.jpg")
        seconds = timed("-m", "recon", "detect", work / name, "-o", work / f"{name}-found")[0]
        found = (
            pd.read_csv(work / f"{name}-found/boxes/pool.csv", index_col="frame").reindex(truth.frame)[sides].to_numpy()
        )
        there = truth.x0.notna().to_numpy()
        share = 100 * np.mean(overlap(found[there], truth[sides].to_numpy()[there]) >= 0.5)
        print_row(
            f"pool-frames, {name}, {seconds:.0f} s",
            f"% of {there.sum()} boxes with IoU 0.5",
            float(share),
            "92 or more",
        )
        if not there.all():
            print_row("", f"boxes in the {(~there).sum()} empty frames", int(np.isfinite(found[~there, 0]).sum()), "0")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (kick, lab, pool)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="*", choices=parts, default=list(parts))
    options, work = arguments.parse_args(), Path(mkdtemp())
    print_header("on", "figure", "measured", "target")
    for name in options.only:
        parts[name](options.shared, work)
    print(f"The contact sheets are in {work}.", file=sys.stderr)
