"""The result of a trial with several people: a whole result for each, and their tables together."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from recon.formats.atomic import finish_update
from recon.formats.cameras import write_cameras
from recon.formats.settings import write_json
from recon.results.folder import FILES, FORMAT_VERSION, people_in, person_folder
from recon.results.result import Result
from recon.results.store import load_result, write_result


@dataclass(frozen=True)
class Group:
    people: dict[int, Result]  # by their number
    run: dict[str, Any]  # the content of run.json

    @classmethod
    def of(cls, people: dict[int, Result], notes: list[str]) -> "Group":
        first = next(iter(people.values())).run
        common = [note for note in first["notes"] if all(note in each.run["notes"] for each in people.values())]
        own = [
            f"Person {n}: {note}"
            for n, each in sorted(people.items())
            for note in each.run["notes"]
            if note not in common
        ]
        run = {key: first[key] for key in ("format_version", "swimrecon", "trial", "settings", "calibration")}
        return cls(dict(sorted(people.items())), run | {"people": sorted(people), "notes": common + own + notes})


def write_group(group: Group, folder: Path) -> None:
    for number, result in group.people.items():
        person_folder(folder, number).mkdir()
        write_result(result, person_folder(folder, number))
    for name in (name for name in FILES if name.endswith(".csv")):
        paths = {number: path for number in group.people if (path := person_folder(folder, number) / name).exists()}
        if tables := {number: pd.read_csv(path, dtype=str, na_filter=False) for number, path in paths.items()}:
            table = pd.concat(tables, names=["person"]).reset_index(0)
            leading = [column for column in ("frame", "time", "person") if column in table]
            table[leading + list(table.columns.drop(leading))].to_csv(folder / name, index=False, lineterminator="\n")
    write_cameras(folder / "cameras.toml", next(iter(group.people.values())).cameras)
    metrics = {str(number): result.metrics for number, result in group.people.items()}
    write_json(folder / "metrics.json", {"format_version": FORMAT_VERSION, "people": metrics})
    write_json(folder / "run.json", group.run)


def load_group(folder: str | Path) -> Group:
    """Read back what `recon run` wrote, for any number of people."""
    finish_update(folder := Path(folder))
    if not (numbers := people_in(folder)):
        return Group.of({1: load_result(folder)}, [])
    people = {number: load_result(person_folder(folder, number)) for number in numbers}
    return Group(people, json.loads((folder / "run.json").read_bytes()))
