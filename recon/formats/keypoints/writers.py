"""2D points in other programs' layouts."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from recon.errors import InputError
from recon.formats.joint_names import LAYOUTS, joint_name
from recon.formats.keypoints.detections import Detections, all_names
from recon.formats.points import axes, require_size
from recon.formats.tables import protect_text, write_table


def write_keypoints(path: Path, view: Detections) -> None:
    count, columns = len(view.names), {"frame": np.repeat(view.frames, len(view.names))}
    if view.crowded:
        columns["person"] = np.repeat(np.arange(len(view.frames)) - np.searchsorted(view.frames, view.frames), count)
    columns["joint"] = np.tile(view.names, len(view.frames))
    write_table(path, columns | axes(view.pixels.reshape(-1, 2)) | {"confidence": view.confidence.ravel()})


def _one_person(view: Detections) -> Detections:
    if view.crowded:
        raise InputError(f"{view.path} has several people in a frame, which this format cannot hold. Convert to csv.")
    return view


def write_deeplabcut(path: Path, view: Detections) -> None:
    levels = [["swimrecon"], [protect_text(name) for name in view.names], ["x", "y", "likelihood"]]
    columns = pd.MultiIndex.from_product(levels, names=["scorer", "bodyparts", "coords"])
    values = np.dstack([_one_person(view).pixels, view.confidence]).reshape(len(view.frames), -1)
    pd.DataFrame(values, view.frames, columns).to_csv(path, lineterminator="\n")


def write_openpose(folder: Path, view: Detections) -> None:
    """In the BODY_25 layout."""
    view = view.renamed(joint_name).with_names(LAYOUTS["body_25"])
    if not view.confidence.any():
        raise InputError(f"{view.path} has none of OpenPose's points. Convert to csv.")
    values = np.nan_to_num(np.dstack([view.pixels, view.confidence])).reshape(len(view.frames), -1)
    folder.mkdir()
    for frame, rows in pd.DataFrame(values).groupby(view.frames):
        people = [{"person_id": [-1], "pose_keypoints_2d": row} for row in rows.to_numpy().tolist()]
        (folder / f"{frame:012d}_keypoints.json").write_text(json.dumps({"version": 1.3, "people": people}))


def write_xypts(path: Path, views: Mapping[str, Detections]) -> None:
    """DLTdv's table: a row for every frame from 0, and the cameras numbered in their order."""
    names, rows = all_names(list(views.values())), max(view.frames.max(initial=0) for view in views.values()) + 1
    require_size(path, rows, len(names) * len(views))
    grid = np.full((rows, len(names), len(views), 2), np.nan)
    for index, view in enumerate(views.values()):
        grid[view.frames, :, index] = _one_person(view).with_names(names).pixels
    columns = [f"{name}_cam{n + 1}_{axis}" for name in names for n in range(len(views)) for axis in "XY"]
    write_table(path, dict(zip(columns, grid.reshape(rows, -1).T, strict=True)), missing="NaN")
