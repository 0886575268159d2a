"""Cameras out of step, and the reading of large files."""

import json
import shutil
import time
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from reference import parser, print_header, print_row, score, timed

from recon.formats.declared import Declared
from recon.formats.keypoints.files import read_source


def shifted_copy(trial: Path, copy: Path, shifts: dict[str, int]) -> None:
    """Each camera's frames are renumbered, and those that fall before 0 are lost."""
    shutil.copytree(trial / "calibration", copy / "calibration", copy_function=shutil.copyfile)
    shutil.copyfile(trial / "trial.toml", copy / "trial.toml")
    (copy / "keypoints").mkdir()
    for name, shift in shifts.items():
        table = pd.read_csv(trial / f"keypoints/{name}.csv")
        table.assign(frame=table.frame + shift).query("frame >= 0").to_csv(copy / f"keypoints/{name}.csv", index=False)
        (copy / "masks" / name).mkdir(parents=True)
        for mask in (trial / "masks" / name).iterdir():
            if int(mask.stem) + shift >= 0:
                shutil.copyfile(mask, copy / "masks" / name / f"{int(mask.stem) + shift:06d}.png")


def offsets(shared: Path, names: list[str], seeds: int) -> None:
    print_header("trial", "shifts", "worst offset: sync", "by run alone", "limb_mm", "unshifted", "sync, s")
    for name in names:
        trial = shared / "trials" / name
        cameras = sorted(path.stem for path in (trial / "keypoints").iterdir())
        with TemporaryDirectory() as scratch:
            out = Path(scratch) / "out"
            timed("-m", "recon", "run", trial, "-o", out, "--no-report")
            plain = score("joints", trial, out / "joints.csv", shared)["limb_mm"]
            for seed in range(seeds):
                shifts = np.append(0, np.random.default_rng(seed).integers(-10, 11, len(cameras) - 1))
                shifted_copy(trial, copy := Path(scratch) / str(seed), dict(zip(cameras, shifts, strict=True)))
                seconds = timed("-m", "recon", "sync", copy, "-o", out / "sync.toml")[0]
                found = list(tomllib.loads((out / "sync.toml").read_text())["offsets"].values())
                timed("-m", "recon", "run", copy, "-o", out, "--no-report")
                used = [each["offset_frames"] for each in json.loads((out / "run.json").read_text())["clocks"].values()]
                worst = (float(np.abs(each - shifts).max()) for each in (found, used))
                limb_mm = score("joints", trial, out / "joints.csv", shared)["limb_mm"]
                print_row(name, " ".join(map(str, shifts)), *worst, limb_mm, plain, seconds)


def reading() -> None:
    print_header("a million rows of keypoints, with", "seconds")
    rng, rows = np.random.default_rng(0), np.arange(1_000_000)
    table = pd.DataFrame({"frame": rows // 20, "joint": np.char.add("joint_", (rows % 20).astype(str))})
    table[["x", "y", "confidence"]] = (rng.random((len(rows), 3)) * [2000, 900, 1]).round(3)
    with TemporaryDirectory() as scratch:
        for label, separator, decimal in (("commas", ",", "."), ("semicolons and decimal commas", ";", ",")):
            table.to_csv(path := Path(scratch) / "cam.csv", sep=separator, decimal=decimal, index=False)
            start = time.perf_counter()
            read_source(path, Declared())
            print_row(label, time.perf_counter() - start)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--trials", nargs="*", default=["kick-8cam", "dance-4cam"])
    arguments.add_argument("--seeds", type=int, default=3)
    options = arguments.parse_args()
    reading()
    offsets(options.shared, options.trials, options.seeds)
