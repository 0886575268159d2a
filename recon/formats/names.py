"""Cameras' names, and the files that bear them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from recon.errors import InputError


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sort key that puts cam2 before cam10."""
    return [(int(digits or -1), text) for digits, text in re.findall(r"(\d{1,30})|(\D+)", name.casefold())]


def listing(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """The entries that are `wanted`, in natural order, without hidden files and notes."""
    entries = sorted(folder.iterdir(), key=lambda path: natural_order(path.name)) if folder.is_dir() else []
    plain = (path for path in entries if not path.name.startswith((".", "~")))
    return [path for path in plain if path.stem.casefold() not in ("readme", "notes") and wanted(path)]


def label(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def by_label(paths: Iterable[Path]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in paths:
        if (first := found.setdefault(label(path).casefold(), path)) != path:
            raise InputError(f"{first} and {path.name} are for the same camera. Remove one.")
    return {label(path): path for path in found.values()}


def numbered(paths: Iterable[Path]) -> dict[int, Path]:
    """Files by frame, which is the last number in each name."""
    found: dict[int, Path] = {}
    for path in paths:
        if (first := found.setdefault(frame_number(path.stem, path), path)) != path:
            raise InputError(f"{first} and {path.name} are both frame {frame_number(path.stem, path)}. Remove one.")
    return dict(sorted(found.items()))


def frame_number(name: str, path: Path) -> int:
    numbers = re.findall(r"\d+", name)
    if not numbers or len(numbers[-1].lstrip("0")) > 9:
        raise InputError(f"{path}: {name!r} has no frame number. Number the frames as in 000000, or remove it.")
    return int(numbers[-1])


def _words(name: str) -> str:
    name = unicodedata.normalize("NFKC", name)  # macOS stores accents apart from their letters.
    words = re.findall(r"\d+|[^\W\d_]+", re.sub(r"(?<=[a-z])(?=DLC)", " ", name).casefold())
    return f" {' '.join(word.lstrip('0') or '0' for word in words)} "


def match_names(cameras: Collection[str], labels: Collection[str], where: Path) -> dict[str, str]:
    """For each camera, its label: the same name, or else the same words (cam_01, Cam1), or one within the other."""
    tests: tuple[Callable[[str, str], bool], ...] = (
        lambda camera, text: camera.casefold() == text.casefold(),
        lambda camera, text: _words(camera) == _words(text),
        lambda camera, text: _words(camera) in _words(text) or _words(text) in _words(camera),
    )
    found: dict[str, str] = {}
    for test in tests:
        free = [text for text in labels if text not in found.values()]
        pairs = [(camera, text) for camera in cameras if camera not in found for text in free if test(camera, text)]
        for camera, text in pairs:
            for other in (pair for pair in pairs if (pair[0] == camera) != (pair[1] == text)):
                raise InputError(
                    f"{where}: it is unclear whether {text} is {camera}'s, or {other[1]} is {other[0]}'s. "
                    "Name each after its camera alone."
                )
        found |= dict(pairs)
    return {camera: found[camera] for camera in cameras if camera in found}
