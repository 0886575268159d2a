"""Several people, the lifter, and actions, against the targets."""

from collections.abc import Iterator

import pandas as pd
from accuracy import Bench, Row, report
from reference import score, timed

import recon

LEFT_OUT = ("05_20", "09_01", "19_01", "35_01")
SEEDS = (11, 12)


class PeopleBench(Bench):
    def shelf(self) -> Iterator[Row]:
        trial = self.trial("shelf-real")
        seconds = timed("-m", "recon", "run", trial, "-o", self.out, "--people", "all")[0]
        figures = score("people", trial, self.out / "joints.csv", self.shared) | {"seconds": seconds}
        ranges = {
            "limb_pcp": (97.5, 100),
            "limb_mm": (0, 50),
            "switches": (0, 2),
            "identities": (0, 6),
            "seconds": (0, 60),
        }
        for index, (name, (low, high)) in enumerate(ranges.items()):
            yield "" if index else "shelf-real", name, [figures[name]], low, high

    def lifter(self) -> Iterator[Row]:
        figures = recon.evaluate("lifter", [self.shared / f"data/cmu-mocap/{name}.bvh" for name in LEFT_OUT])
        each = ", ".join(f"{name} {error:.1f}" for name, error in figures["p_mpjpe_by_clip"].items())
        yield "CMU subjects left out", f"lifter's P-MPJPE, mm, from exact 2D ({each})", [figures["p_mpjpe_mm"]], 0, 60
        yield "", "the same, with 15 mm of noise", [figures["p_mpjpe_noisy_mm"]], 0, 60

    def actions(self) -> Iterator[Row]:
        tables = []
        for seed in SEEDS:
            trial = self.scratch / f"pair{seed}"
            recon.write_simulation(
                recon.simulate_pair(recon.Scenario(motion="pair", seed=seed, cameras=4, fps=25)), trial
            )
            people = recon.run(trial, self.out, report=False).people
            child, adult = sorted(people, key=lambda number: people[number].metrics["height_m"])
            names = {"adult": f"person {adult}", "child": f"person {child}"}
            tables.append(recon.find_actions(self.out, boris=trial / "truth/events.csv", rename=names).scores)
        for index, (action, scores) in enumerate(pd.concat(tables).groupby("action", sort=False)):
            ours, theirs = (scores.f1[scores.rules == rules].tolist() for rules in ("default", "published"))
            label = f"F1 of {action} (published rule: {', '.join(f'{each:.2f}' for each in theirs)})"
            yield "" if index else "two simulated pairs", label, ours, 0.85, 1


if __name__ == "__main__":
    report(PeopleBench, __doc__, ["shelf", "lifter", "actions"])
