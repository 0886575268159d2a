"""An adult and a small child who face each other, each with scripted actions."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from fitting.body.names import DETECTED, both
from recon.formats.boris import Event
from recon.simulation.gestures import gestures
from recon.simulation.scenario import Scenario
from recon.simulation.trial import ADULT_M, Simulation, perform, random_shape, simulated_rig, stage_for

SUBJECTS = ("adult", "child")
_CHILD_M, _APART_M = (0.9, 1.1), 1.3
_NAMES = (*DETECTED, "nose", *both("eye", "ear"))


@dataclass(frozen=True)
class Pair:
    people: tuple[Simulation, ...]  # in the order of SUBJECTS
    events: list[Event]


def simulate_pair(scenario: Scenario) -> Pair:
    """A detector's errors go with the size of its crop, so the child's are smaller in proportion."""
    scenario = replace(scenario, motion="pair")
    rig, time = simulated_rig(), np.arange(scenario.frames) / scenario.fps
    scene_rng, *own = np.random.default_rng([scenario.seed, 7]).spawn(3)
    stage, bearing, people, events = stage_for(scenario, scene_rng), scene_rng.uniform(0, 2 * np.pi), [], []
    for index, (subject, statures, rng) in enumerate(zip(SUBJECTS, (ADULT_M, _CHILD_M), own, strict=True)):
        shape, turn = random_shape(rig, rng, statures), Rotation.from_euler("z", bearing + np.pi * index)
        (movement, script), stature = gestures(time, rig, shape, rng), np.ptp(rig.space.vertices.at(shape)[:, 1])
        place = stage.centre + turn.apply([-_APART_M / 2, 0, 0.56 * stature - 1])
        scaled = replace(
            scenario, seed=2 * scenario.seed + index, keypoint_noise=scenario.keypoint_noise * stature / 1.75,
            mask_noise=scenario.mask_noise * stature / 1.75,
        )  # fmt: skip
        there = replace(stage, centre=place)
        people.append(perform(scaled, there, rig, shape, movement, turn, _NAMES, rng, rng))
        events += [Event(subject, *each) for each in script]
    return Pair(tuple(people), sorted(events, key=lambda event: event.start_s))
