"""Print the accuracy of what is derived from a fit, and of its stated uncertainty, against the targets."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from accuracy import Bench, Row, report
from reference import SIMULATED

import recon
from fitting import fit_body
from fitting.body.names import LIMB_JOINTS
from recon.trial.outlines import with_outlines

TRIALS = (*SIMULATED, "biased-5cam")


class KinematicsBench(Bench):
    def sigma_ratio(self, trial: Path) -> float:
        found, truth = pd.read_csv(self.out / "joints.csv"), pd.read_csv(trial / "truth/joints.csv")
        both = found[found.joint.isin(LIMB_JOINTS)].merge(truth, on=["frame", "joint"]).dropna()
        squared = sum((both[f"{axis}_x"] - both[f"{axis}_y"]) ** 2 for axis in "xyz")
        return float(np.sqrt((both.sigma**2).mean() / squared.mean()))

    def derived(self, trial: Path) -> dict[str, float]:
        figures, result = self.joints(trial), recon.load_result(self.out)
        centre = pd.read_csv(trial / "truth/centre_of_volume.csv")[["x", "y", "z"]].to_numpy()
        facts, metrics = json.loads((trial / "truth/facts.json").read_text()), result.metrics
        figures["centre_mm"] = 1000 * np.linalg.norm(result.kinematics.centre_of_volume - centre, axis=1).mean()
        if "mean_speed_m_s" in metrics:
            true_speed = np.linalg.norm((centre[-1] - centre[0])[:2]) / np.ptp(result.time)
            figures["speed"] = metrics["mean_speed_m_s"] / true_speed
        if "nominal_kick_hz" in facts:
            figures["frequency"] = metrics["kick_frequency_hz"] / facts["nominal_kick_hz"]
        return figures | {"sigma": self.sigma_ratio(trial)}

    def measures(self) -> Iterator[Row]:
        figures = [self.derived(self.trial(name)) for name in TRIALS]
        rows = {
            "centre_mm": ("centre of mass at uniform density, mm", 0, 8),
            "frequency": ("kick frequency over nominal (the three kicks)", 0.96, 1.04),
            "speed": ("mean speed over true (the four swims)", 0.98, 1.02),
            "tip_mm": ("tip_mm", 0, 20),
            "peak_ankle_speed_ratio": ("peak_ankle_speed_ratio", 0.95, 1.05),
            "sigma": ("RMS sigma over RMS error", 0.7, 1.4),
        }
        for index, (key, (label, low, high)) in enumerate(rows.items()):
            yield "" if index else ", ".join(TRIALS), label, [each[key] for each in figures if key in each], low, high

    def uncertainty(self) -> Iterator[Row]:
        variants: dict[str, dict[str, Any]] = {
            "--no-masks": {"masks": False},
            "cam1 to cam3": {"cameras": ["cam1", "cam2", "cam3"]},
            "cam2 to cam4": {"cameras": ["cam2", "cam3", "cam4"]},
        }
        for label, options in variants.items():
            ratios = []
            for trial in map(self.trial, TRIALS):
                recon.run(trial, self.out, report=False, **options)
                ratios.append(self.sigma_ratio(trial))
            yield "", f"the same, {label}", ratios, 0.7, 1.4

    def paper(self) -> Iterator[Row]:
        trial, start = self.trial("kick-8cam"), time.perf_counter()
        fit_body(with_outlines(recon.load_trial(trial)))
        fitted = time.perf_counter()
        recon.run(trial, self.out)
        yield (
            "kick-8cam",
            "seconds that kinematics, files and report add",
            [time.perf_counter() - 2 * fitted + start],
            0,
            5,
        )
        yield "", "report.html, MB", [(self.out / "report.html").stat().st_size / 1e6], 0, 10
        yield (
            "",
            "mpjpe_mm against digitised/",
            [recon.validate(self.out, manual=trial / "digitised")["mpjpe_mm"]],
            0,
            13,
        )


if __name__ == "__main__":
    report(KinematicsBench, __doc__, ["measures", "uncertainty", "paper"])
