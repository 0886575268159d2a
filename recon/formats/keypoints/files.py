"""Find and read the 2D points of several cameras."""

from dataclasses import replace
from pathlib import Path

from recon.errors import InputError
from recon.formats.declared import Declared, transformed, undeclared_origin
from recon.formats.keypoints.detections import Detections
from recon.formats.keypoints.detectors import read_coco, read_openpose, read_sleap
from recon.formats.keypoints.tables import read_labelled_images, read_point_table
from recon.formats.names import by_label, label, listing, numbered
from recon.formats.tables import TABLE_SUFFIXES

_SUFFIXES = (*TABLE_SUFFIXES, ".json", ".h5")
_NOT_2D = ("xyzpts", "xyzres", "offsets", "coefs", "points3d")


def point_files(folder: Path) -> list[Path]:
    def wanted(path: Path) -> bool:
        return path.is_file() and path.suffix.lower() in _SUFFIXES and not path.stem.lower().endswith(_NOT_2D)

    return listing(folder, wanted)


def point_sources(path: Path) -> dict[str, Path]:
    """By name, the files, and the folders with a file per frame, that `path` is or holds."""
    if not path.is_dir():
        return {path.stem: path} if path.exists() else {}
    files = point_files(path)
    if files and _is_one_frame(files[0]):
        return {path.name: path}
    folders = listing(path, lambda entry: bool(point_files(entry)))
    return by_label(files if len(files) > max(len(folders), 1) else files + folders)


def _is_one_frame(path: Path) -> bool:
    """OpenPose's file, or a short table of named points that has no frames."""
    if path.stat().st_size > 200_000 or path.suffix.lower() not in (".json", ".csv"):
        return False
    text = path.read_bytes().lower()
    if path.suffix.lower() == ".json":
        return b'"people"' in text
    return (
        b"frame" not in text
        and sum(line.lstrip(b'\xef\xbb\xbf"')[:1].isalpha() for line in text.splitlines()) > 5
        and b"#" not in text
    )


def read_source(path: Path, declared: Declared) -> dict[str, Detections]:
    """By camera, in the file's own pixels. A source of one camera has the source's name."""
    if path.is_dir():
        files = numbered(point_files(path))
        if all(file.suffix.lower() == ".json" for file in files.values()):
            return {label(path): read_openpose(path, files, declared)}
        return {label(path): read_labelled_images(path, files)}
    if path.suffix.lower() in (".json", ".h5"):
        return {path.stem: read_coco(path, declared) if path.suffix.lower() == ".json" else read_sleap(path)}
    return read_point_table(path, declared)


def in_our_pixels(view: Detections, camera: str, declared: Declared) -> Detections:
    if view.origin is None and declared.origin is None:
        raise undeclared_origin(view.path, "keypoint_origin")
    if view.origin == "fixed" and declared.origin not in (None, "top-left"):
        raise InputError(f"{view.path} counts its pixels from the top left. Remove the declared keypoint origin.")
    return replace(view, pixels=transformed(view.pixels, declared.ours_from_theirs(view.path, camera)), origin="fixed")
