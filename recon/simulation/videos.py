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


def write_videos(simulation: Simulation, folder: Path, look: int, progress: Progress) -> None:
    """Into `folder`/videos, with every tenth exact mask in `folder`/truth/masks. `look` seeds the place and clothes."""
    scenario, motion, frames = simulation.scenario, simulation.motion, len(simulation.joints)
    places = np.array([camera.centre for camera in simulation.cameras])
    floor = motion.vertices([0])[..., 2].min()
    scene = Look.random(motion.body, scenario.in_water, floor, places, np.random.default_rng([look, 3]))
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
