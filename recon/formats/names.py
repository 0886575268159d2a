"""Cameras' names and frames' numbers, and the files that bear them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import product
from pathlib import Path, PureWindowsPath

from recon.errors import InputError

_MAX_FRAME_DIGITS = 9
_MAX_CAMERA_NUMBER = 32  # A higher one is a serial number.
_CAMERA_NUMBER = re.compile(r" cam(?:era)? (\d{1,9}) ")
_EXPORT_ENDING = re.compile(r"(?<=.)[_-]?xypts$", re.IGNORECASE)
_ROBOFLOW_ENDING = re.compile(r"\.rf\.[0-9a-f]+$")  # A hash, whose digits are no frame's.


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key that puts cam2 before cam10."""
    return [(int(digits or -1), text) for digits, text in re.findall(r"(\d{1,30})|(\D+)", name.casefold())]


def names_text(names: Sequence[str]) -> str:
    """Return names as a message lists them, such as "cam1, cam2 and cam4"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def listing(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """Return the entries that are `wanted`, in natural order, without hidden files and notes. No folder has none."""
    if not folder.is_dir():
        return []
    entries = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
    return [path for path in entries if not _is_hidden_or_note(path) and wanted(path)]


def _is_hidden_or_note(path: Path) -> bool:
    return path.name.startswith((".", "~")) or path.stem.casefold() in ("readme", "notes")


def label(path: Path) -> str:
    """Return a folder's name, or a file's without its suffix."""
    return path.name if path.is_dir() else path.stem


def by_label(paths: Iterable[Path]) -> dict[str, Path]:
    """Return `paths` by their `label`. Two with the same one, in any letter case, are an `InputError`."""
    by_folded_label: dict[str, Path] = {}
    for path in paths:
        first = by_folded_label.setdefault(label(path).casefold(), path)
        if first != path:
            raise InputError(f"{first} and {path.name} are for the same camera. Remove one.")
    return {label(path): path for path in by_folded_label.values()}


def numbered(paths: Iterable[Path]) -> dict[int, Path]:
    """Return files by their `frame_number`, ascending. Two with the same one are an `InputError`."""
    by_frame: dict[int, Path] = {}
    for path in paths:
        frame = frame_number(path.stem, path)
        first = by_frame.setdefault(frame, path)
        if first != path:
            raise InputError(f"{first} and {path.name} are both frame {frame}. Remove one.")
    return dict(sorted(by_frame.items()))


def frame_number(name: str, path: Path) -> int:
    """Return the last number in `name`. If there is none, raise an `InputError` that names `path`."""
    numbers = re.findall(r"\d+", name)
    if not numbers or len(numbers[-1].lstrip("0")) > _MAX_FRAME_DIGITS:
        raise InputError(f"{path}: {name!r} has no frame number. Number the frames as in 000000, or remove it.")
    return int(numbers[-1])


def image_numbers(images: Sequence[str], path: Path) -> list[int]:
    """Return the `frame_number` of each of the `images`, which the file `path` names, perhaps with their folders.

    Raises:
        InputError: Two images have the same number, as those of two videos do.
    """
    image_of_frame: dict[int, str] = {}
    frames = []
    for image in images:
        frame = frame_number(_ROBOFLOW_ENDING.sub("", PureWindowsPath(image).stem), path)
        first = image_of_frame.setdefault(frame, image)
        if first != image:
            raise InputError(f"{path}: {first} and {image} are both frame {frame}. Give a file for each video.")
        frames.append(frame)
    return frames


def by_camera_name[Content](by_file: Mapping[Path, Mapping[str, Content]]) -> dict[str, Content]:
    """Join what several files hold for each camera.

    DLTdv and DLTcal head every file of one camera with cam1. If such files clash, they name the cameras themselves.

    Raises:
        InputError: Two files hold the same camera, and one of them holds others too.
    """
    names = [name.casefold() for cameras in by_file.values() for name in cameras]
    if len(set(names)) < len(names) and all(len(cameras) == 1 for cameras in by_file.values()):
        by_file = {
            path: {_EXPORT_ENDING.sub("", label(path)): content for content in cameras.values()}
            for path, cameras in by_file.items()
        }
    joined: dict[str, Content] = {}
    file_of_name: dict[str, Path] = {}
    for path, cameras in by_file.items():
        for name, content in cameras.items():
            first = file_of_name.setdefault(name.casefold(), path)
            if name in joined or first != path:
                raise InputError(f"{first} and {path.name} both hold {name}. Remove one, or give it alone.")
            joined[name] = content
    return joined


def camera_numbers(names: Collection[str]) -> dict[str, int]:
    """Number cameras from 1, ascending, for a format that has no names, so that files written apart agree.

    Names such as cam3 keep their numbers. Any others are numbered in natural order.
    """
    numbers = {name: int(match[1]) for name in names if (match := _CAMERA_NUMBER.search(_words(name)))}
    if len(set(numbers.values())) < len(names):
        numbers = {name: number for number, name in enumerate(sorted(names, key=natural_order), 1)}
    in_order = sorted(names, key=numbers.__getitem__)
    if not all(1 <= number <= max(len(names), _MAX_CAMERA_NUMBER) for number in numbers.values()):
        return {name: number for number, name in enumerate(in_order, 1)}
    return {name: numbers[name] for name in in_order}


def match_names(cameras: Collection[str], labels: Collection[str], where: Path) -> dict[str, str]:
    """Return the label of each camera that has one among `labels`, which come from the file or folder `where`.

    It is the same name, or else the same words (cam_01 and Cam1), or else one whose words lie within the other's.

    Raises:
        InputError: A camera fits two labels equally well, or a label two cameras.
    """
    matches: dict[str, str] = {}
    for fits in (_same_name, _same_words, _words_within):
        free_cameras = [camera for camera in cameras if camera not in matches]
        free_labels = [text for text in labels if text not in matches.values()]
        pairs = [(camera, text) for camera, text in product(free_cameras, free_labels) if fits(camera, text)]
        _require_one_to_one(pairs, where)
        matches |= dict(pairs)
    return {camera: matches[camera] for camera in cameras if camera in matches}


def _require_one_to_one(pairs: list[tuple[str, str]], where: Path) -> None:
    for (camera, text), (other_camera, other_text) in product(pairs, pairs):
        if (camera == other_camera) != (text == other_text):
            raise InputError(
                f"{where}: it is unclear whether {text} is {camera}'s, or {other_text} is {other_camera}'s. "
                "Name each after its camera alone."
            )


def _same_name(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


def _same_words(first: str, second: str) -> bool:
    return _words(first) == _words(second)


def _words_within(first: str, second: str) -> bool:
    return _words(first) in _words(second) or _words(second) in _words(first)


def _words(name: str) -> str:
    """Return the words and numbers of a name, with spaces around each: Cam01 gives " cam 1 "."""
    name = unicodedata.normalize("NFKC", name)  # macOS stores accents apart from their letters.
    name = re.sub(r"(?<=[a-z])(?=DLC)", " ", name)  # DeepLabCut appends its own name with no separator.
    words = re.findall(r"\d+|[^\W\d_]+", name.casefold())
    return f" {' '.join(word.lstrip('0') or '0' for word in words)} "
