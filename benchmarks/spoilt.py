"""Spoil the reference trials' files as detectors and cameras do: is each result right, or does it say so?"""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np
import pandas as pd
from reference import parser, print_header, print_row, score, single_threaded_workers

import recon
from fitting.body.names import LIMB_JOINTS, REPORTED
from recon.simulation import FailureName
from recon.simulation.failures import Failure

RIGHT_LEG = ("right_knee", "right_ankle")
LEFT_ARM = ("left_elbow", "left_wrist")
SHORT_KICK = {"cameras": ["cam1", "cam2", "cam3", "cam4"], "frames": slice(50)}
EVERY_FRAME = range(10_000)


@dataclass(frozen=True, kw_only=True)
class Case:
    """A reference trial, what is done to a copy of it, and the options of its run."""

    trial: str
    label: str = "as it is"
    spoil: Callable[[Path], None] | None = None
    options: dict[str, Any] = field(default_factory=dict)


def true_points(trial: Path) -> pd.DataFrame:
    """Return the true x, y and z of the joints and the tips, by frame and joint."""
    return pd.concat([pd.read_csv(trial / f"truth/{name}.csv", index_col=[0, 1]) for name in ("joints", "tips")])


def spoil_files(failure: Failure, trial: Path) -> None:
    """Apply a simulator's `failure` to the keypoints and the masks of `trial`."""
    cameras = recon.load_trial(trial, masks=False).observations.cameras
    truth = true_points(trial)
    rng = np.random.default_rng(0)
    for index in failure.cameras:
        camera = cameras[index]
        spoil_keypoints(failure, trial / f"keypoints/{camera.name}.csv")
        for path in sorted((trial / "masks" / camera.name).iterdir()):
            if not failure.limb and int(path.stem) in failure.frames:
                mask = cv2.imread(path, cv2.IMREAD_GRAYSCALE)
                failure.spoil_mask(mask, camera, truth.loc[int(path.stem)].loc[list(REPORTED)].to_numpy(), rng)
                cv2.imwrite(path, mask)


def spoil_keypoints(failure: Failure, path: Path) -> None:
    """Apply `failure` to one camera's table of keypoints."""
    table = pd.read_csv(path, index_col=[0, 1])
    names = tuple(table.index.unique("joint"))
    table = table.reindex(pd.MultiIndex.from_product([range(table.index[-1][0] + 1), names], names=table.index.names))
    pixels = table[["x", "y"]].to_numpy().reshape(-1, 1, len(names), 2).repeat(max(failure.cameras) + 1, axis=1)
    failure.spoil_keypoints(pixels, names)
    table[["x", "y"]] = pixels[:, -1].reshape(-1, 2)
    table.dropna().to_csv(path)


def failing(
    name: FailureName, cameras: Sequence[int], limb: tuple[str, ...] = (), frames: range = EVERY_FRAME
) -> Callable[[Path], None]:
    """Return what spoils a trial with one of the simulator's failures, in the `cameras` with these indices."""
    failure = Failure(name=name, frames=frames, cameras=tuple(cameras), limb=limb, shift_px=np.array([25.0, 0]))
    return partial(spoil_files, failure)


ALL_FOUR = range(4)
CASES = (
    Case(trial="dance-4cam", label="no right knee or ankle", spoil=failing("missing-limb", ALL_FOUR, RIGHT_LEG)),
    Case(
        trial="dance-4cam", label="right leg on the left in two views", spoil=failing("merged-limbs", [0, 2], RIGHT_LEG)
    ),
    Case(trial="pullout-4cam", label="no left elbow or wrist", spoil=failing("missing-limb", ALL_FOUR, LEFT_ARM)),
    Case(
        trial="kick-8cam",
        label="four views, right leg on the left",
        spoil=failing("merged-limbs", ALL_FOUR, RIGHT_LEG),
        options=SHORT_KICK,
    ),
    Case(
        trial="kick-8cam",
        label="the same, without masks",
        spoil=failing("merged-limbs", ALL_FOUR, RIGHT_LEG),
        options=SHORT_KICK | {"masks": False},
    ),
    Case(trial="kick-8cam", label="four views, feet cut off", spoil=failing("cut-feet", ALL_FOUR), options=SHORT_KICK),
    Case(trial="kick-8cam", label="four views, bubbles", spoil=failing("bubbles", ALL_FOUR), options=SHORT_KICK),
    Case(trial="kick-8cam", label="cam3 knocked by 25 px", spoil=failing("knock", [2], frames=range(62, 100))),
    *(
        Case(trial=name)
        for name in ("biased-5cam", "window-4cam", "turn-4cam", "lane-3cam", "crawl-6cam", "breast-6cam")
    ),
)


def run_case(case: Case, shared: Path) -> list[object]:
    """Run one case, and return the cells of its row."""
    with TemporaryDirectory() as scratch:
        trial = Path(scratch, case.trial)
        out = Path(scratch, "out")
        shutil.copytree(shared / "trials" / case.trial, trial, copy_function=shutil.copyfile)
        if case.spoil:
            case.spoil(trial)
        try:
            recon.run(trial, out, report=False, **case.options)
        except recon.ReconError as error:
            return [case.trial, case.label, f"refused: {str(error).replace(scratch, '')}"]
        found = pd.read_csv(out / "joints.csv", index_col=["frame", "joint"]).loc[:, list(LIMB_JOINTS), :]
        errors_mm = 1000 * np.linalg.norm(found[["x", "y", "z"]] - true_points(trial).reindex(found.index), axis=1)
        overconfident = score("joints", trial, out / "joints.csv", shared)["overconfident_percent"]
    empty_percent = 100 * np.isnan(errors_mm).mean()
    return [
        case.trial,
        case.label,
        *(f"{value:.1f}" for value in (overconfident, np.nanmean(errors_mm), empty_percent)),
    ]


def main() -> None:
    """Print a row for each case."""
    arguments = parser(__doc__)
    arguments.add_argument("--only", default="", help="run only the cases whose trial or label contains this")
    arguments.add_argument("--workers", type=int, default=2)
    options = arguments.parse_args()
    cases = [case for case in CASES if options.only in f"{case.trial} {case.label}"]
    print_header("trial", "input", "overconfident, %", "limb_mm of those given", "limb joints left empty, %")
    with single_threaded_workers(options.workers) as workers:
        for row in workers.map(partial(run_case, shared=options.shared), cases):
            print_row(*row)


if __name__ == "__main__":
    main()
