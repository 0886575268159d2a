"""Write a simulated trial as a trial folder, with its truth beside it."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

from fitting.body.names import DETECTED, TIPS
from fitting.progress import Progress, silent
from recon.formats.atomic import atomic_folder, require_empty, require_file_names
from recon.formats.cameras import write_cameras
from recon.formats.images import write_mask
from recon.formats.points import axes, write_points
from recon.formats.tables import write_table
from recon.simulation.footage.look import Look
from recon.simulation.trial import Simulation
from recon.simulation.videos import write_videos

_MESH_EVERY = 20


def write_simulation(
    simulation: Simulation, folder: str | Path, *, look: int | Look | None = None, progress: Progress = silent
) -> None:
    """`folder` must be new or empty, so that no real trial is ever overwritten.

    With a `look`, or the seed of one, it gets videos too.
    """
    folder = Path(folder)
    require_empty(folder, "the simulated trial")
    require_file_names(camera.name for camera in simulation.cameras)
    with atomic_folder(folder) as staging:
        _write_observations(simulation, staging)
        _write_truth(simulation, staging / "truth")
        if look is not None:
            write_videos(simulation, staging, look, progress)
        for frame in range(len(simulation.joints)):
            for camera, mask in zip(simulation.cameras, simulation.masks(frame), strict=True):
                write_mask(staging / "masks" / camera.name / f"{frame:06d}.png", mask)
            progress("Simulating the masks", frame + 1, len(simulation.joints))


def _write_observations(simulation: Simulation, folder: Path) -> None:
    scenario, sizes = simulation.scenario, {camera.size for camera in simulation.cameras}
    settings: dict[str, Any] = {"fps": scenario.fps, "medium": "water" if scenario.in_water else "air"}
    if len(sizes) == 1:
        settings["image_size"] = list(sizes.pop())
    if scenario.in_water and isinstance(scenario.cameras, int):
        settings["water_level"] = 0.0
    (folder / "trial.toml").write_text(tomli_w.dumps(settings), encoding="utf-8")
    (folder / "calibration").mkdir()
    (folder / "keypoints").mkdir()
    names = np.array([f"P{number + 1}" for number in range(len(simulation.control_points))])
    write_table(folder / "calibration/frame.csv", {"point": names, **axes(simulation.control_points)})
    for index, (camera, clicks) in enumerate(zip(simulation.cameras, simulation.clicks, strict=True)):
        seen = np.isfinite(clicks[:, 0])
        write_table(folder / f"calibration/{camera.name}.csv", {"point": names[seen], **axes(clicks[seen])}, decimals=2)
        keypoints = axes(simulation.keypoints[:, index].round(2))
        write_points(folder / f"keypoints/{camera.name}.csv", np.arange(len(simulation.joints)), DETECTED, keypoints)


def _write_truth(simulation: Simulation, folder: Path) -> None:
    frames, motion = np.arange(len(simulation.joints)), simulation.motion
    folder.mkdir()
    write_points(folder / "joints.csv", frames, DETECTED, axes(simulation.joints[:, : len(DETECTED)]))
    write_points(folder / "tips.csv", frames, TIPS, axes(simulation.joints[:, len(DETECTED) :]))
    write_table(folder / "centre_of_volume.csv", {"frame": frames, **axes(simulation.centre_of_volume)})
    write_cameras(folder / "cameras.toml", simulation.cameras)
    (folder / "facts.json").write_text(json.dumps(simulation.facts, indent=1), encoding="utf-8")
    kept = frames[min(_MESH_EVERY // 2, len(frames) - 1) :: _MESH_EVERY]
    vertices_mm = (1000 * motion.vertices(kept)).astype(np.float32)
    np.savez_compressed(folder / "meshes.npz", frames=kept, faces=motion.body.faces, vertices_mm=vertices_mm)
