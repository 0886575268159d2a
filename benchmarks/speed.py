"""Time every feature, through the command line and the API, on a small and a large simulated input, beside its peers.

python -m venv peers && peers/bin/pip install aniposelib Pose2Sim open3d
python benchmarks/speed.py --peers peers/bin/python --pytorch3d p3d/bin/python   (see renderer.py)
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from reference import print_header, print_row, timed

import recon
from calibration import decompose
from recon.process import tune_process

HERE = Path(__file__).parent
SIZES = {"small": (3, 0.8), "large": (8, 4.0)}  # cameras, and seconds at 50 fps
FILMED_S = {"small": 0.1, "large": 0.4}


@dataclass(frozen=True)
class Feature:
    name: str
    command: list[object]  # to which -o and a new path are added
    call: Callable[[Path], object]
    suffix: str = ""
    peer: tuple[object, ...] = ()  # a job of peers.py, and its files


def features(work: Path, size: str, result: Path) -> Iterator[Feature]:
    (cameras, seconds), trial = SIZES[size], work / "season/session/trial"
    scenario = recon.Scenario(seed=41, cameras=cameras, seconds=seconds)
    recon.write_simulation(truth := recon.simulate(scenario), trial)
    recon.calibrate_trial(trial, rig := work / "cameras.toml")
    np.save(pixels := work / "pixels.npy", truth.keypoints.swapaxes(0, 1))
    points, options = trial / "keypoints", ["--seed", 41, "--cameras", cameras, "--seconds", seconds]

    yield Feature("simulate", ["simulate", *options], lambda out: recon.write_simulation(recon.simulate(scenario), out))
    yield Feature("calibrate", ["calibrate", trial], partial(recon.calibrate_trial, trial), ".toml")
    yield Feature("convert", ["convert", points, "--to", "deeplabcut"], partial(recon.convert, points, to="deeplabcut"))
    peers = {"dlt": "aniposelib_triangulation", "robust": "pose2sim_triangulation"}
    for method in ("dlt", "robust", "rpsm", "volumetric"):
        call = partial(recon.triangulate_points, rig, points, method=method)
        peer = (peers[method], rig, pixels) if method in peers else ()
        yield Feature(f"triangulate, {method}", ["triangulate", rig, points, "--method", method], call, ".csv", peer)
    call, peer = partial(recon.run, trial, masks=False, report=False), ("aniposelib_optimisation", rig, pixels)
    yield Feature("run, keypoints alone", ["run", trial, "--no-masks", "--no-report"], call, peer=peer)
    yield Feature("run, with the report", ["run", trial], lambda _: recon.run(trial, result))
    yield Feature("sync", ["sync", trial], partial(recon.synchronise, trial), ".toml")
    yield Feature("batch of one", ["batch", work / "season"], partial(recon.batch, work / "season"))
    for kind, suffix in (("ply", ""), ("glb", ".glb"), ("c3d", ".c3d")):
        yield Feature(
            f"export, {kind}", ["export", result, "--format", kind], partial(recon.export_result, result, kind), suffix
        )
    yield Feature("validate", ["validate", result, "--manual", points], partial(recon.validate, result, manual=points))
    yield Feature("shape", ["shape", result], partial(recon.pool_shapes, [result]), ".npz")
    yield Feature("actions", ["actions", result], partial(recon.find_actions, result))
    yield Feature(
        "lift",
        ["lift", points / "cam2.csv", "--fps", 50],
        partial(recon.lift_keypoints, points / "cam2.csv", fps=50),
        ".csv",
    )

    views, voxel = (
        list(map(recon.Silhouette.seen_by, truth.cameras, truth.masks(5))),
        {"small": 0.01, "large": 0.004}[size],
    )
    body = truth.motion.vertices([5])[0]
    write_scene(scene := work / "views.npz", views, np.stack([body.min(axis=0) - 0.05, body.max(axis=0) + 0.05]), voxel)
    call = partial(recon.carve_hulls, trial, frame=5, voxel_mm=1000 * voxel)
    yield Feature(
        "hull", ["hull", trial, "--frame", 5, "--voxel-mm", 1000 * voxel], call, ".ply", ("open3d_carving", scene)
    )

    filmed = recon.simulate(recon.Scenario(seed=41, cameras=3, seconds=FILMED_S[size]))
    recon.write_simulation(filmed, videos := work / "filmed", look=2)
    call = partial(recon.detect, videos, route="shipped", across_views=False)
    yield Feature("detect", ["detect", videos, "--route", "shipped", "--each-view"], call)
    recon.write_stills(stills := work / "stills", {"small": 40, "large": 200}[size], seed=41)
    yield Feature("evaluate", ["evaluate", "fishnet", stills], partial(recon.evaluate, "fishnet", stills), ".json")
    call = partial(recon.train, "poseidon", stills, start="shipped", epochs=1)
    yield Feature("train, one epoch", ["train", "poseidon", stills, "--start", "shipped", "--epochs", 1], call)


def write_scene(path: Path, views: list[recon.Silhouette], bounds: np.ndarray, voxel: float) -> None:
    """For `peers.open3d_carving`."""
    cameras = [decompose(view.projection, name="", size=view.mask.shape[::-1]) for view in views]
    poses = [np.vstack([np.column_stack([each.rotation, each.translation]), [0, 0, 0, 1]]) for each in cameras]
    (height, width), matrices = np.max([view.mask.shape for view in views], axis=0), [each.matrix for each in cameras]
    masks = [np.pad(v.mask > 0, ((0, height - v.mask.shape[0]), (0, width - v.mask.shape[1]))) for v in views]
    np.savez(path, masks=masks, matrices=matrices, poses=poses, bounds=bounds, voxel=voxel)


def peer_seconds(python: object, *job: object) -> float:
    return float(
        subprocess.check_output(list(map(str, [python, HERE / "peers.py", *job])), stderr=subprocess.DEVNULL).split()[
            -1
        ]
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("--peers", help="an interpreter that has aniposelib, Pose2Sim and Open3D")
    arguments.add_argument("--pytorch3d", help="an interpreter that has PyTorch3D")
    arguments.add_argument("--only", default="", help="time only the features whose names begin so")
    options, rows = arguments.parse_args(), dict[str, list[str]]()
    tune_process()
    for size in SIZES:
        with TemporaryDirectory() as scratch:
            for number, feature in enumerate(features(Path(scratch), size, Path(scratch, "result"))):
                if not feature.name.startswith(options.only):
                    continue
                command = timed("-m", "recon", *feature.command, "-o", Path(scratch, f"{number}{feature.suffix}"))[0]
                start = time.perf_counter()
                feature.call(Path(scratch, f"{number}-api{feature.suffix}"))
                api, peer = time.perf_counter() - start, ""
                if feature.peer and options.peers:
                    peer = f"{str(feature.peer[0]).partition('_')[0]} {peer_seconds(options.peers, *feature.peer):.2f}"
                rows.setdefault(feature.name, []).extend([f"{command:.1f}", f"{api:.2f}", peer])
                print(size, feature.name, *rows[feature.name][-3:], file=sys.stderr)
    print_header("seconds", *(f"{size}: {way}" for size in SIZES for way in ("command", "API", "peer")))
    for name, cells in rows.items():
        print_row(name, *cells)
    if options.pytorch3d:
        subprocess.run([sys.executable, HERE / "renderer.py", options.pytorch3d], check=True)


if __name__ == "__main__":
    main()
