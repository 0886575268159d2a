"""3D points through time, from CSV, TRC or C3D."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from calibration.camera import Array
from recon.errors import InputError
from recon.formats.control_frame import METRES, length_unit
from recon.formats.points import ALIASES, MAX_CELLS
from recon.formats.tables import MAX_BYTES, Table, read_table, read_text


@dataclass(frozen=True)
class Trajectories:
    time: Array  # ascending, in seconds
    names: tuple[str, ...]
    points: Array  # (time, name, 3) in metres; NaN is missing


def read_trajectories(path: Path, *, fps: float, units: str | None = None) -> Trajectories:
    """`fps` and `units` apply only to a CSV that has no time column and names no unit."""
    if path.suffix.lower() == ".c3d":
        time, names, points, unit = _read_c3d(path)
    elif path.suffix.lower() == ".trc":
        time, names, points, unit = _read_trc(path)
    else:
        time, names, points, unit = _read_csv(path, fps, units)
    if unit not in METRES:
        raise InputError(f"{path} gives its lengths in {unit!r}. Export them in {', '.join(METRES)}.")
    if not len(time) or not np.isfinite(time).all() or (np.diff(time) <= 0).any():
        raise InputError(f"{path} has no rows, or its times do not rise from each row to the next. Export it again.")
    missing = (points == 0).all(axis=-1) | (points == -1).all(axis=-1) | np.isnan(points).any(axis=-1)
    return Trajectories(time, tuple(names), np.where(missing[..., None], np.nan, METRES[unit] * points))


def _read_csv(path: Path, fps: float, units: str | None) -> tuple[Array, list[str], Array, str]:
    table = read_table(path, ("joint", "x", "y", "z"), ALIASES)
    if "time" not in table and "frame" not in table:
        raise InputError(f"{path} has neither a time nor a frame column. Add one.")
    seconds = {"s": 1, "sec": 1, "seconds": 1, "ms": 0.001}.get(table.units.get("time", "s"))
    if seconds is None:
        raise InputError(f"{path} gives its time in {table.units['time']!r}. Give it in s or ms.")
    time, row = np.unique(
        seconds * table.numbers("time") if "time" in table else table.integers("frame") / fps, return_inverse=True
    )
    column, names = table.names("joint")
    if len(time) * len(names) > MAX_CELLS:
        raise InputError(
            f"{path} has {len(time)} times of {len(names)} points; the limit of their product is {MAX_CELLS}."
        )
    if (repeated := pd.Series(row * len(names) + column).duplicated().to_numpy()).any():
        raise table.error(
            int(repeated.argmax()), f"{names[column[repeated.argmax()]]} appears twice at one time. Remove one."
        )
    points = np.full((len(time), len(names), 3), np.nan)
    points[row, column] = np.column_stack([table.numbers(axis) for axis in "xyz"])
    return time, names, points, length_unit(table, units) or "m"


def _read_trc(path: Path) -> tuple[Array, list[str], Array, str]:
    lines = read_text(path).split("\n")
    try:
        start = next(number for number, line in enumerate(lines) if line.strip().lower().startswith("datarate"))
        header = dict(zip(lines[start].lower().split(), lines[start + 1].lower().split(), strict=False))
        names = [name.strip() for name in lines[start + 2].split("\t")[2:] if name.strip()]
        rate, width, unit = float(header["datarate"].replace(",", ".")), 2 + 3 * len(names), header["units"]
        rows = {
            n + 1: (line.split("\t") + [""] * width)[:width]
            for n, line in enumerate(lines)
            if n > start + 3 and line.strip()
        }
        if not (names and rows and rate > 0):
            raise ValueError
    except (StopIteration, LookupError, ValueError) as error:
        raise InputError(f"{path} is not a tab-separated TRC file with a header and rows. Export it again.") from error
    headings = ["frame", "time", *(f"column {number + 3}" for number in range(width - 2))]
    table = Table(path, pd.DataFrame(list(rows.values()), list(rows), headings, dtype=object), {})
    frame, time, *coordinates = (table.numbers(heading) for heading in headings)
    # Times are often rounded to the millisecond, and the frame numbers are exact.
    even = time[0] + (frame - frame[0]) / rate
    time = even if np.abs(even - time).max() < 0.5 / rate else time
    return time, names, np.column_stack(coordinates).reshape(len(time), -1, 3), unit


def _read_c3d(path: Path) -> tuple[Array, list[str], Array, str]:
    import ezc3d

    with path.open("rb") as file:
        is_c3d = file.read(2)[1:] == b"P" and 1024 <= file.seek(0, io.SEEK_END) <= MAX_BYTES
    try:
        if not is_c3d:
            raise ValueError(f"it lacks C3D's signature, or is over {MAX_BYTES // 10**6} MB")
        content = ezc3d.c3d(str(path))
        point, points = content["parameters"]["POINT"], content["data"]["points"][:3].T
        time = (content["header"]["points"]["first_frame"] + np.arange(len(points))) / point["RATE"]["value"][0]
        names = [label.rpartition(":")[2].strip() for label in point["LABELS"]["value"][: points.shape[1]]]
        return time, names, points[:, : len(names)], (point["UNITS"]["value"] or ["mm"])[0].strip().lower()
    except (OSError, ValueError, LookupError, RuntimeError) as error:
        raise InputError(f"{path} is not a readable C3D file ({error}). Export it again.") from error
