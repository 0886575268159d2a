"""A simulated trial's videos."""

from pathlib import Path

import numpy as np

from fitting.progress import Progress
from recon.formats.footage import video_writer
from recon.formats.images import write_mask
from recon.simulation.footage.look import Look
from recon.simulation.footage.picture import Lens
from recon.simulation.trial import Simulation

_TRUTH_EVERY = 10


def seeded_look(simulation: Simulation, seed: int) -> Look:
    """The same seed gives the same pool and clothes, whatever the trial."""
    motion, places = simulation.motion, np.array([camera.centre for camera in simulation.cameras])
    floor = motion.vertices([0])[..., 2].min()
    return Look.random(motion.body, simulation.scenario.in_water, floor, places, np.random.default_rng([seed, 3]))


def write_videos(simulation: Simulation, folder: Path, look: int | Look, progress: Progress) -> None:
    """Into `folder`/videos, with every tenth exact mask in `folder`/truth/masks."""
    scenario, motion, frames = simulation.scenario, simulation.motion, len(simulation.joints)
    scene = look if isinstance(look, Look) else seeded_look(simulation, look)
    (folder / "videos").mkdir()
    for number, camera in enumerate(simulation.cameras):
        lens, rng = Lens(camera, scene), np.random.default_rng([scenario.seed, 4, number])
        with video_writer(folder / "videos" / f"{camera.name}.mp4", scenario.fps, camera.size) as write:
            for frame in range(frames):
                picture = lens.shoot(motion.vertices([frame])[0], motion.body.faces, frame / scenario.fps, rng)
                write(picture.image)
                if frame % _TRUTH_EVERY == 0:
                    write_mask(folder / "truth/masks" / camera.name / f"{frame:06d}.png", picture.mask)
                progress("Simulating the videos", number * frames + frame + 1, len(simulation.cameras) * frames)
