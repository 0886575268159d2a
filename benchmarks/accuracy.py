"""Print accuracy, robustness and speed on the reference trials, with the defaults, against the targets."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any
from unittest.mock import patch

import numpy as np
from reference import SIMULATED, parser, print_header, print_row, score, timed

import recon

Row = tuple[str, str, list[float], float, float]  # on what, the figure, its values, and their allowed range


class Bench:
    def __init__(self, shared: Path, scratch: Path) -> None:
        self.shared, self.scratch, self.out = shared, scratch, scratch / "out"

    def trial(self, name: str) -> Path:
        return self.shared / "trials" / name

    def joints(self, trial: Path, **options: Any) -> dict[str, float]:
        recon.run(trial, self.out, report=False, **options)
        return score("joints", trial, self.out / "joints.csv", self.shared)

    def meshes(self, kind: str, trial: Path) -> dict[str, float]:
        recon.export_result(self.out, "ply", self.scratch / "ply")
        return score(kind, trial, self.scratch / "ply", self.shared)

    def check(self, trial: Path) -> dict[str, float]:
        recon.calibrate_trial(trial, self.scratch / "cameras.toml")
        recon.triangulate_points(self.scratch / "cameras.toml", trial / "truth/check", self.scratch / "check.csv")
        return score("check", trial, self.scratch / "check.csv", self.shared)

    def simulated(self) -> Iterator[Row]:
        trials, on = list(map(self.trial, SIMULATED)), ", ".join(SIMULATED)
        figures = [self.check(trial) | self.joints(trial) | self.meshes("surface", trial) for trial in trials]
        limbs = [each["limb_mm"] for each in figures]
        yield on, f"mean limb_mm (of {', '.join(f'{each:.2f}' for each in limbs)})", [np.mean(limbs)], 0, 5
        ranges = {
            "surface_mm": (0, 3.5), "volume_ratio": (0.98, 1.02), "spine_mm": (0, 9), "angle_deg": (0, 1.5),
            "check_rms_mm": (0, 1.3),
        }  # fmt: skip
        for name, (low, high) in ranges.items():
            yield "", name, [each[name] for each in figures], low, high
        digitised = [self.joints(trial, keypoints=trial / "digitised")["limb_mm"] for trial in trials]
        yield "", "limb_mm, from digitised/", digitised, 0, 5

    def own(self, **scenario: Any) -> float:
        recon.write_simulation(recon.simulate(recon.Scenario(**scenario)), trial := Path(mkdtemp(dir=self.scratch)))
        return self.joints(trial)["limb_mm"]

    def biased(self) -> Iterator[Row]:
        yield "biased-5cam", "limb_mm", [self.joints(self.trial("biased-5cam"))["limb_mm"]], 0, 10
        cases = zip(("kick", "pullout", "land", "kick"), (25, 50, 100, 200), (2, 3, 1.5, 1), strict=True)
        bias = {"cameras": 5, "joint_bias_mm": 14, "camera_bias_px": 5}
        errors = [
            self.own(motion=motion, seed=100 + fps, fps=fps, seconds=seconds, **bias) for motion, fps, seconds in cases
        ]
        yield "our simulator, biased alike, at 25, 50, 100 and 200 fps", "limb_mm", errors, 0, 10

    def subsets(self) -> Iterator[Row]:
        for count, target in ((3, 11), (2, 18)):
            subsets = [
                (self.trial(name), [f"cam{number + 1}" for number in chosen])
                for name in SIMULATED[:3]
                for chosen in combinations(range(int(name[-4])), count)
            ]
            errors = []
            for trial, cameras in (
                subsets[i] for i in np.random.default_rng(0).choice(len(subsets), 12, replace=False)
            ):
                with suppress(recon.ReconError):
                    errors.append(self.joints(trial, cameras=cameras)["limb_mm"])
            yield (
                f"12 subsets of {count} cameras",
                f"median limb_mm (worst {max(errors):.1f})",
                [np.median(errors)],
                0,
                target,
            )
            yield "", "refused, or over 50 mm", [12 - np.sum(np.less(errors, 50))], 0, 0

    def seeds(self) -> Iterator[Row]:
        errors = [
            self.own(
                motion=("kick", "pullout", "land")[seed % 3], seed=seed, cameras=int(rng.integers(3, 7)),
                fps=(50, 25, 60, 100)[seed % 4], roll_deg=rng.uniform(-180, 180), reverse=rng.random() < 0.5,
            )
            for seed, rng in enumerate(map(np.random.default_rng, range(8)))
        ]  # fmt: skip
        yield "8 seeds of our simulator", "limb_mm: median, worst", [np.median(errors), max(errors)], 0, 30

    def real(self) -> Iterator[Row]:
        trial = self.trial("lab-real")
        recon.run(trial, self.out, report=False)
        yield "lab-real", "outline dice", [self.meshes("outline", trial)["dice"]], 0.95, 1
        names, scores = {f"cam0{number}" for number in range(1, 5)}, []
        for name in sorted(names):
            recon.run(trial, self.out, cameras=sorted(names - {name}), report=False)
            scores.append(self.meshes("outline", trial)[name])
        yield "", "each camera's dice, when it is left out", scores, 0.92, 1

    def speed(self) -> Iterator[Row]:
        command = ("-m", "recon", "run", self.trial("kick-8cam"), "-o", self.out, "--no-report", "--device", "cpu")
        with patch.dict(os.environ, NUMBA_CACHE_DIR=str(self.scratch / "compiled")):
            (first, _), (second, gigabytes) = timed(*command), timed(*command)
        yield "kick-8cam, --no-report", "seconds, second run", [second], 0, 6
        yield "", "seconds, first run, compiling included", [first], 0, 45
        yield "", "peak GB", [gigabytes], 0, 2
        yield "recon --help", "seconds", [timed("-m", "recon", "--help")[0]], 0, 0.3


def report(kind: type[Bench], description: str | None, parts: list[str]) -> None:
    arguments = parser(description)
    arguments.add_argument("--only", nargs="+", choices=parts, default=parts)
    options, all_met = arguments.parse_args(), True
    print_header("on", "figure", "measured", "target", "met")
    with TemporaryDirectory() as scratch:
        bench = kind(options.shared, Path(scratch))
        for on, figure, values, low, high in (row for part in options.only for row in getattr(bench, part)()):
            met = all(low <= value <= high for value in values)
            target = f"{low} to {high}" if low else f"{high} or less"
            print_row(
                on, figure, ", ".join(f"{v:.{4 if high == 1 else 3}g}" for v in values), target, "yes" if met else "NO"
            )
            all_met &= met
    sys.exit(not all_met)


if __name__ == "__main__":
    report(Bench, __doc__, ["speed", "simulated", "biased", "real", "subsets", "seeds"])
