"""Random simulated trials with lasting failures: is each result right, or does it say that it does not know?"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from typing import get_args

import numpy as np
from reference import print_header, print_row, single_threaded_workers

import recon
from fitting import FitError, fit_body
from fitting.body.names import LIMB_JOINTS, REPORTED, SPINAL_JOINTS
from fitting.initialise.swaps import partners
from recon.simulation import FailureName, Skill

FRAMES = (40, 60)
JUDGED = ~np.isin(REPORTED, SPINAL_JOINTS)  # the limb joints and the tips
MIN_ERROR_M = 0.025  # A point is overconfident if it is off by more than this,
MIN_SIGMAS = 3  # and by more than so many of its own sigma.
MAX_OVERCONFIDENT_PERCENT = 2


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What became of one trial. The figures are NaN if it was refused."""

    scenario: recon.Scenario
    refusal: str = ""
    overconfident_percent: float = np.nan  # of the points that are given
    empty_percent: float = np.nan
    limb_mm: float = np.nan
    is_crossed: bool = False  # whether the hips or the shoulders are mostly nearer to the other side's true place


def random_scenario(seed: int) -> recon.Scenario:
    """Draw a motion, a rig, a rate, the detectors' errors, and up to two failures."""
    rng = np.random.default_rng(seed)
    fps = float(rng.choice([25, 30, 50, 60]))
    failures = rng.choice(get_args(FailureName), rng.choice([0, 1, 1, 1, 2]), replace=False)
    is_biased = rng.random() < 0.5
    return recon.Scenario(
        motion=str(rng.choice(get_args(Skill))),
        seed=seed,
        cameras=int(rng.integers(3, 7)),
        fps=fps,
        seconds=int(rng.integers(*FRAMES)) / fps,
        roll_deg=float(rng.choice([0, 0, 90, 180])),
        reverse=bool(rng.integers(2)),
        keypoint_noise=rng.uniform(0.5, 1.2),
        mask_noise=rng.uniform(0.5, 1.5),
        joint_bias_mm=14 * is_biased,
        camera_bias_px=5 * is_biased,
        failures=tuple(failures.tolist()),
    )


def run_trial(seed: int) -> Outcome:
    """Simulate and fit one random trial, with its true cameras."""
    scenario = random_scenario(seed)
    truth = recon.simulate(scenario)
    try:
        fit = fit_body(truth.observations())
    except FitError as error:
        return Outcome(scenario=scenario, refusal=str(error))
    errors = np.linalg.norm(fit.joints - truth.joints, axis=-1)
    is_given = np.isfinite(errors[:, JUDGED])
    is_overconfident = (errors > np.maximum(MIN_ERROR_M, MIN_SIGMAS * fit.sigma))[:, JUDGED]
    nearer_to_other_side = np.linalg.norm(fit.joints - truth.joints[:, partners(REPORTED)], axis=-1) < errors
    girdles = [index for index, name in enumerate(REPORTED) if name.endswith(("hip", "shoulder"))]
    return Outcome(
        scenario=scenario,
        overconfident_percent=100 * is_overconfident.sum() / is_given.sum(),
        empty_percent=100 * (1 - is_given.mean()),
        limb_mm=1000 * np.nanmean(errors[:, : len(LIMB_JOINTS)]),
        is_crossed=bool((nearer_to_other_side[:, girdles].mean(axis=0) > 0.5).any()),
    )


def print_summary(label: str, outcomes: list[Outcome]) -> None:
    """Print the row of some trials."""
    fitted = [outcome for outcome in outcomes if not outcome.refusal]
    print_row(
        label,
        len(outcomes),
        len(outcomes) - len(fitted),
        sum(outcome.overconfident_percent > MAX_OVERCONFIDENT_PERCENT for outcome in fitted),
        sum(outcome.is_crossed for outcome in fitted),
        f"{np.median([outcome.limb_mm for outcome in fitted]):.1f}",
        f"{np.mean([outcome.empty_percent for outcome in fitted]):.1f}",
    )


def main() -> None:
    """Print each trial that misses, and then a table by the kind of failure."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--trials", type=int, default=100)
    arguments.add_argument("--first-seed", type=int, default=1000, help="the defaults were tuned on seeds under 1000")
    arguments.add_argument("--workers", type=int, default=2)
    options = arguments.parse_args()

    by_failure = defaultdict(list)
    with single_threaded_workers(options.workers) as workers:
        for outcome in workers.map(run_trial, range(options.first_seed, options.first_seed + options.trials)):
            if not outcome.overconfident_percent <= MAX_OVERCONFIDENT_PERCENT:
                print(outcome, flush=True)
            for label in (*(outcome.scenario.failures or ["none"]), "all"):
                by_failure[label].append(outcome)

    print_header("failure", "trials", "refused", "overconfident", "crossed", "median limb_mm", "points left empty, %")
    for label in ("none", *get_args(FailureName), "all"):
        if by_failure[label]:
            print_summary(label, by_failure[label])


if __name__ == "__main__":
    main()
