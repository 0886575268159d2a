"""How far a hull of perfect silhouettes exceeds a swimmer's volume, by the number and the distance of the cameras."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from recon.experiments.outcome import Outcome
from recon.experiments.scenes import ARRANGEMENTS, arrange, exact_silhouettes
from recon.hull.visual_hull import visual_hull
from recon.simulation.scenario import Scenario
from recon.simulation.trial import simulate

COUNTS, USUAL_COUNT = (2, 3, 4, 6, 8, 12, 16, 24, 32), 8
DISTANCES_M, USUAL_DISTANCE_M = (2.5, 3.5, 5, 7, 10, 15), 5.0
_VOXEL_M = 0.006


def camera_count(seed: int, counts: Sequence[int] = COUNTS) -> Iterator[Outcome]:
    return _volumes(seed, "cameras", [(count, count, USUAL_DISTANCE_M) for count in counts])


def camera_distance(seed: int, distances: Sequence[float] = DISTANCES_M) -> Iterator[Outcome]:
    return _volumes(seed, "distance_m", [(distance, USUAL_COUNT, distance) for distance in distances])


def _volumes(seed: int, varied: str, settings: list[tuple[float, int, float]]) -> Iterator[Outcome]:
    """Each seed is another swimmer, at another moment of a prone kick."""
    swimmer = simulate(Scenario(seed=seed, seconds=0.02))
    mesh = swimmer.motion.vertices()[0], swimmer.motion.body.faces
    centre = (mesh[0].min(axis=0) + mesh[0].max(axis=0)) / 2
    for (value, count, distance), kind in product(settings, ARRANGEMENTS):
        cameras = arrange(kind, count, distance, centre, np.random.default_rng([seed, count]))
        hull = visual_hull(exact_silhouettes(mesh, cameras), voxel=_VOXEL_M)
        ratio = 1000 * hull.volume / float(np.asarray(swimmer.facts["volume_l"]))
        steps = len(settings) * len(ARRANGEMENTS)
        yield Outcome({varied: value, "arrangement": kind}, {"volume_ratio": ratio}, (hull.vertices, hull.faces), steps)
