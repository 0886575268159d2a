"""Find a trial's files. Cameras are matched by name, whatever the letter case."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from recon.errors import InputError

MAX_CAMERAS = 32
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key that puts cam2 before cam10."""
    return [(int(digits or -1), text) for digits, text in re.findall(r"(\d+)|(\D+)", name.casefold())]


def entry(folder: Path, name: str) -> Path:
    """The file or folder of this name in any letter case, or the path that it would have."""
    matches = (path for path in sorted(folder.iterdir()) if path.name.casefold() == name)
    return folder / name if (folder / name).exists() else next(matches, folder / name)


def per_camera(folder: Path, suffixes: Sequence[str] | None) -> dict[str, Path]:
    """The files with these suffixes, or with None the subfolders, by lower-case name and in natural order."""
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir(), key=lambda path: natural_order(path.name)) if folder.is_dir() else []:
        wanted = path.is_dir() if suffixes is None else path.suffix.lower() in suffixes
        if wanted and not path.name.startswith((".", "~")) and path.stem.casefold() not in ("readme", "notes"):
            name = (path.name if suffixes is None else path.stem).casefold()
            if found.setdefault(name, path) != path:
                raise InputError(f"{found[name]} and {path.name} are for the same camera. Remove one.")
    return found


def choose(available: Iterable[str], wanted: Sequence[str] | None, where: Path) -> list[str]:
    """The `wanted` ones of the `available` camera names, or all."""
    names = list(available)
    if wanted is not None:
        if unknown := [name for name in wanted if name.casefold() not in {each.casefold() for each in names}]:
            raise InputError(f"{where} has no camera {', '.join(unknown)}. Choose from {', '.join(names)}.")
        names = [name for name in names if name.casefold() in {each.casefold() for each in wanted}]
    if not 2 <= len(names) <= MAX_CAMERAS:
        raise InputError(f"{where}: {len(names)} camera(s) to work with. Give at least two, and at most {MAX_CAMERAS}.")
    return names
