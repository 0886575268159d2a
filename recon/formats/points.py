"""Tables of named points through time: 2D keypoints per camera, and 3D points."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from calibration.camera import Array
from recon.errors import InputError
from recon.formats.tables import Table, read_table, write_table

MAX_CELLS = 50_000_000
"""Frames times points times cameras."""

OCCLUDED_CONFIDENCE = 0.5
ALIASES = {
    "point": "joint", "name": "joint", "marker": "joint", "keypoint": "joint", "bodypart": "joint",
    "likelihood": "confidence", "score": "confidence", "conf": "confidence",
}  # fmt: skip


@dataclass(frozen=True)
class Keypoints:
    frames: Array  # (frame,), ascending
    names: tuple[str, ...]
    pixels: Array  # (frame, camera, point, 2); NaN is missing
    confidence: Array  # (frame, camera, point)


def joint_name(text: str) -> str:
    """`Left Knee` and `left-knee` are `left_knee`."""
    return re.sub(r"[\s_-]+", "_", text.strip().lower())


def pixel_columns(table: Table) -> Array:
    """Columns x and y, with NaN for the ways in which a missing point is written: empty, (0, 0) and (-1, -1)."""
    if units := {table.units[axis] for axis in "xy" if axis in table.units} - {"px", "pixel", "pixels"}:
        raise InputError(f"{table.path} gives image points in {units.pop()}. Export them in pixels.")
    pixels = np.column_stack([table.numbers("x"), table.numbers("y")])
    pixels[np.isnan(pixels).any(axis=1) | (pixels == 0).all(axis=1) | (pixels == -1).all(axis=1)] = np.nan
    return pixels


def index_rows(
    tables: Sequence[Table], rename: Callable[[str], str] = str
) -> tuple[Array, tuple[str, ...], list[tuple[Array, Array]]]:
    """The frames and names in long tables, and each table's rows as indices into them. Letter case is ignored."""
    spellings: dict[str, str] = {}
    labelled = []
    for table in tables:
        codes, names = table.names("joint")
        labelled.append((codes, [spellings.setdefault(rename(name).casefold(), rename(name)) for name in names]))
    numbers = [table.integers("frame") for table in tables]
    frames, place = np.unique(np.concatenate(numbers)), {name: i for i, name in enumerate(spellings.values())}
    if len(frames) * len(place) * len(tables) > MAX_CELLS:
        raise InputError(
            f"{tables[0].path.parent} has {len(frames)} frames of {len(place)} points in {len(tables)} files, "
            f"and the limit of their product is {MAX_CELLS}. Split the trial."
        )
    rows = []
    for table, number, (codes, names) in zip(tables, numbers, labelled, strict=True):
        frame, point = np.searchsorted(frames, number), np.array([place[name] for name in names], int)[codes]
        if (repeated := pd.Series(frame * len(place) + point).duplicated().to_numpy()).any():
            row = int(repeated.argmax())
            remedy = "Keep one person's rows." if "person" in table else "Remove one of the rows."
            raise table.error(row, f"{names[codes[row]]} appears twice in frame {number[row]}. {remedy}")
        rows.append((frame, point))
    return frames, tuple(place), rows


def read_keypoints(paths: Sequence[Path], rename: Callable[[str], str] = str) -> Keypoints:
    """One file per camera, with the columns frame, joint, x, y, and optionally confidence and visible."""
    tables = [read_table(path, ("frame", "joint", "x", "y"), ALIASES) for path in paths]
    frames, names, rows = index_rows(tables, rename)
    pixels = np.full((len(frames), len(paths), len(names), 2), np.nan)
    confidence = np.zeros(pixels.shape[:-1])
    for camera, (table, (frame, point)) in enumerate(zip(tables, rows, strict=True)):
        pixels[frame, camera, point], confidence[frame, camera, point] = pixel_columns(table), _confidence(table)
    pixels[confidence == 0] = np.nan
    return Keypoints(frames, names, pixels, confidence)


def _confidence(table: Table) -> Array:
    confidence = np.ones(len(table.cells))
    if "confidence" in table:
        confidence = np.nan_to_num(table.numbers("confidence"), nan=1.0)
        if (confidence > 2).any():  # Heat-map peaks pass 1 a little; percentages pass it by far.
            raise table.error(int(confidence.argmax()), f"confidence is {confidence.max():g}. Scale it to 0 to 1.")
    if "visible" in table:
        confidence = np.where(table.numbers("visible") == 0, OCCLUDED_CONFIDENCE * confidence, confidence)
    return confidence.clip(0, 1)


def write_points(
    path: Path, frames: Array, names: Sequence[str], values: Mapping[str, Array], *, fps: float | None = None
) -> None:
    """A row per frame and point, with a column for each array (frame, point) of `values`."""
    frame = np.repeat(frames, len(names))
    leading = {"frame": frame, **({} if fps is None else {"time": frame / fps}), "joint": np.tile(names, len(frames))}
    write_table(path, leading | {name: column.ravel() for name, column in values.items()})


def axes(points: Array) -> dict[str, Array]:
    return dict(zip("xyz", np.moveaxis(points, -1, 0), strict=False))
