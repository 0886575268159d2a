"""The people whose actions are sought: from a result, or from a table of 3D joints."""

from pathlib import Path

import numpy as np

from recon.actions.measures import Person
from recon.errors import InputError
from recon.formats.joint_names import joint_name
from recon.formats.points import ALIASES, RELATIVE, coordinates, require_size, spread
from recon.formats.tables import Table, read_table


def read_people(source: Path, fps: float | None) -> dict[str, Person]:
    """By their name in the events, such as "person 1"."""
    if source.is_dir():
        from recon.results.group import load_group

        return {f"person {number}": Person.of(result) for number, result in load_group(source).people.items()}
    table = read_table(source, ("frame", "joint", *"xyz"), ALIASES | dict(zip(RELATIVE, "xyz", strict=True)))
    if not len(table.cells):
        raise InputError(f"{source} has no rows. Give a table of 3D joints.")
    codes, labels = table.names("person") if "person" in table else (np.zeros(len(table.cells)), ["1"])
    fps = fps or _rate(table)
    parts = {label: Table(source, table.cells[codes == code], table.units) for code, label in enumerate(labels)}
    return {f"person {label}": _person(part, fps) for label, part in parts.items()}


def _rate(table: Table) -> float:
    frames = table.integers("frame", signed=True)
    span = np.ptp(table.numbers("time")) / (1000 if table.units.get("time") == "ms" else 1) if "time" in table else 0
    if not (span > 0 and 1 <= np.ptp(frames) / span <= 2000):
        raise InputError(f"{table.path} has no column of times in seconds that gives its frame rate. Give --fps.")
    return round(float(np.ptp(frames) / span), 3)


def _person(table: Table, fps: float) -> Person:
    numbers = table.integers("frame", signed=True)
    require_size(table.path, int(np.ptp(numbers)) + 1, 15)
    frames = np.arange(numbers.min(), numbers.max() + 1)
    names, grid = spread(table, numbers - frames[0], len(frames), coordinates(table, "xyz")[0])
    tracks = zip(names, grid.swapaxes(0, 1), strict=True)
    return Person(frames, fps, {joint_name(name): track for name, track in tracks if np.isfinite(track).any()})
