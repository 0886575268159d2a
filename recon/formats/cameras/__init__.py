"""Calibration files. Each reader gives cameras in metres, with our pixel origin."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from calibration.camera import Camera
from recon.errors import InputError
from recon.formats.cameras.anipose import read_anipose, write_cameras
from recon.formats.cameras.colmap import read_colmap
from recon.formats.cameras.dlt import read_dlt
from recon.formats.cameras.easymocap import read_easymocap
from recon.formats.cameras.middlebury import read_middlebury
from recon.formats.cameras.optical import read_qualisys, read_vicon
from recon.formats.declared import Declared, Size
from recon.formats.names import listing
from recon.formats.tables import TABLE_SUFFIXES, read_text

__all__ = ["camera_format", "load_cameras", "read_cameras", "write_cameras"]

_READERS: dict[str, Callable[[Path, Declared], list[Camera]]] = {
    "toml": read_anipose,
    "qualisys": read_qualisys,
    "vicon": read_vicon,
    "easymocap": read_easymocap,
    "colmap": read_colmap,
    "middlebury": read_middlebury,
    "dlt": read_dlt,
}
_BY_ENDING = {
    ".toml": "toml", ".qca.txt": "qualisys", ".qca": "qualisys", ".xcp": "vicon", "tri.yml": "easymocap",
    "cameras.txt": "colmap", "images.txt": "colmap", "par.txt": "middlebury", ".dlt3d": "dlt",
}  # fmt: skip


def _named_format(path: Path) -> str | None:
    return next((kind for ending, kind in _BY_ENDING.items() if path.name.lower().endswith(ending)), None)


def camera_format(path: Path) -> str | None:
    """By the name of the file or of those in the folder, or else by its start. Any other table is taken for DLT's."""
    if path.is_dir():
        found = set(map(_named_format, listing(path, Path.is_file))) - {None, "toml", "qualisys", "vicon"}
        return found.pop() if len(found) == 1 else None
    if kind := _named_format(path):
        return kind
    start = "" if path.suffix.lower() == ".xlsx" else read_text(path)[:5000]
    marks = {"matrix =": "toml", "matrix=": "toml", "<calibration": "qualisys", "<Cameras": "vicon"}
    return next(
        (kind for mark, kind in marks.items() if mark in start),
        "dlt" if path.suffix.lower() in TABLE_SUFFIXES else None,
    )


def load_cameras(
    path: Path, declared: Declared, *, toml_units: str | None = "m"
) -> tuple[str, tuple[Camera, ...], list[Path]]:
    """The format, the cameras, and the files that they came from. `toml_units` is a TOML file's default unit."""
    if (kind := camera_format(path)) is None:
        raise InputError(f"{path} is not a camera file that can be read. The manual's page on formats lists them.")
    cameras = _READERS[kind](
        path, replace(declared, units=declared.units or toml_units) if kind == "toml" else declared
    )
    if not cameras or len({camera.name.casefold() for camera in cameras}) < len(cameras):
        raise InputError(f"{path} must have an entry for each camera, each with its own name.")
    folder = path if path.is_dir() else path.parent if kind in ("easymocap", "colmap") else None
    files = listing(folder, lambda file: _named_format(file) == kind) if folder else [path]
    return kind, tuple(cameras), files


def read_cameras(
    path: str | Path, *, units: str | None = None, origin: str | None = None, image_size: Size | None = None
) -> tuple[Camera, ...]:
    """Cameras in metres. The options declare what the file does not; a TOML file is in metres by default."""
    return load_cameras(Path(path), Declared(units=units, origin=origin, image_size=image_size))[1]
