"""The control frame's coordinates, and each camera's clicks of it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from calibration.camera import Array
from recon.errors import InputError
from recon.formats.points import pixel_columns
from recon.formats.tables import Table, read_table

METRES = {"m": 1.0, "cm": 0.01, "mm": 0.001}
MAX_POINTS = 2000
_ALIASES = dict.fromkeys(("name", "marker", "id", "label"), "point")


def length_unit(table: Table, declared: str | None) -> str | None:
    """The one unit of a table's x, y and z, from its headings or as `declared`."""
    units = {table.units[axis] for axis in "xyz" if axis in table.units} | ({declared} if declared else set())
    if len(units) > 1:
        raise InputError(f"{table.path}: lengths are declared in {' and in '.join(sorted(units))}. Declare one unit.")
    if units - set(METRES):
        raise InputError(f"{table.path}: the unit {units.pop()!r} is not known. Use {', '.join(METRES)}.")
    return next(iter(units), None)


def read_control_frame(path: Path, units: str | None = None) -> tuple[list[str], Array]:
    """The points' names, and their coordinates in metres."""
    table = read_table(path, ("point", "x", "y", "z"), _ALIASES)
    names = _unique_names(table)
    points = np.column_stack([table.numbers(axis) for axis in "xyz"])
    if (incomplete := np.isnan(points).any(axis=1)).any():
        raise table.error(int(incomplete.argmax()), "a coordinate is missing. Fill it in, or remove the point.")
    return names, points * METRES[length_unit(table, units) or "m"]


def read_clicks(path: Path, names: Sequence[str]) -> Array:
    """Pixels in the order of the control points' `names`, NaN for those that were not clicked."""
    table = read_table(path, ("point", "x", "y"), _ALIASES)
    place, clicks = {name.casefold(): index for index, name in enumerate(names)}, np.full((len(names), 2), np.nan)
    for row, (name, pixel) in enumerate(zip(_unique_names(table), pixel_columns(table), strict=True)):
        if name.casefold() not in place:
            raise table.error(row, f"the control frame has no point {name!r}. Use its names, such as {names[0]!r}.")
        clicks[place[name.casefold()]] = pixel
    return clicks


def _unique_names(table: Table) -> list[str]:
    if not 0 < len(table.cells) <= MAX_POINTS:
        raise InputError(f"{table.path} lists {len(table.cells)} points. It must list from 6 to {MAX_POINTS}.")
    codes, distinct = table.names("point")
    names = [distinct[code] for code in codes]
    if (repeated := pd.Series(names).str.casefold().duplicated().to_numpy()).any():
        raise table.error(int(repeated.argmax()), f"{names[repeated.argmax()]} appears twice. Remove or rename one.")
    return names
