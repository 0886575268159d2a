"""Print accuracy, robustness and speed on the reference trials, with the defaults, against the targets."""

import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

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
        ranges = {
            "check_rms_mm": (0, 1.3), "limb_mm": (0, 8), "spine_mm": (0, 9), "angle_deg": (0, 1.5),
            "surface_mm": (0, 5.5), "volume_ratio": (0.94, 1.06),
        }  # fmt: skip
        for index, (name, (low, high)) in enumerate(ranges.items()):
            yield "" if index else on, name, [each[name] for each in figures], low, high
        yield (
            "",
            "limb_mm, from digitised/",
            [self.joints(t, keypoints=t / "digitised")["limb_mm"] for t in trials],
            0,
            5,
        )
        yield "biased-5cam", "limb_mm", [self.joints(self.trial("biased-5cam"))["limb_mm"]], 0, 18

    def robustness(self) -> Iterator[Row]:
        subsets = [
            (self.trial(name), [f"cam{number + 1}" for number in chosen])
            for name in SIMULATED[:3]
            for chosen in combinations(range(int(name[-4])), 3)
        ]
        picked = [subsets[index] for index in np.random.default_rng(0).choice(len(subsets), 20, replace=False)]
        errors = [self.joints(trial, cameras=cameras)["limb_mm"] for trial, cameras in picked]
        yield "20 three-camera subsets", "limb_mm: median, worst", [np.median(errors), max(errors)], 0, 30
        errors = []
        for seed in range(20):
            rng, trial = np.random.default_rng(seed), self.scratch / f"seed{seed}"
            scenario = recon.Scenario(
                motion=("kick", "pullout", "land")[seed % 3], seed=seed, cameras=int(rng.integers(3, 7)),
                fps=(50, 25, 60, 100)[seed % 4], roll_deg=rng.uniform(-180, 180), reverse=rng.random() < 0.5,
            )  # fmt: skip
            recon.write_simulation(recon.simulate(scenario), trial)
            errors.append(self.joints(trial)["limb_mm"])
        yield "20 seeds of our simulator", "limb_mm: median, worst", [np.median(errors), max(errors)], 0, 30

    def real(self) -> Iterator[Row]:
        trial = self.trial("lab-real")
        recon.run(trial, self.out, report=False)
        yield "lab-real", "outline dice", [self.meshes("outline", trial)["dice"]], 0.935, 1
        recon.run(trial, self.out, cameras=["cam01", "cam02", "cam03"], report=False)
        yield "", "dice in cam04, left out", [self.meshes("outline", trial)["cam04"]], 0.90, 1

    def speed(self) -> Iterator[Row]:
        command = ("-m", "recon", "run", self.trial("kick-8cam"), "-o", self.out, "--no-report", "--device", "cpu")
        seconds, gigabytes = [timed(*command) for _ in range(2)][1]
        yield "kick-8cam, second run, --no-report", "seconds", [seconds], 0, 15
        yield "", "peak GB", [gigabytes], 0, 2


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
    report(Bench, __doc__, ["speed", "simulated", "real", "robustness"])
