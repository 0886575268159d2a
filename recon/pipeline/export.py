"""`recon export`."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fitting.progress import Progress, silent
from recon.errors import InputError
from recon.export.meshes import write_meshes, write_smpl
from recon.formats.atomic import atomic_folder
from recon.results.store import Result, load_result

_FOLDERS: dict[str, Callable[[Result, Path, Progress], None]] = {
    "ply": partial(write_meshes, suffix="ply"),
    "obj": partial(write_meshes, suffix="obj"),
    "smpl": write_smpl,
}
_MARK = ".recon-export"


def export_result(result: str | Path, format: str, path: str | Path, *, progress: Progress = silent) -> None:
    """Write the result in the folder `result` to `path`, in another format."""
    if format not in _FOLDERS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(_FOLDERS)}.")
    loaded, path = load_result(result), Path(path)
    pattern = r"SMPL_NEUTRAL\.pkl|parameters\.npz" if format == "smpl" else rf"\d{{6,}}\.{format}"
    earlier = [entry.name for entry in path.iterdir() if re.fullmatch(pattern, entry.name)] if path.is_dir() else []
    if earlier and not (path / _MARK).exists():
        raise InputError(f"{path} holds {earlier[0]}, which is not from an earlier export. Choose another folder.")
    with atomic_folder(path, replacing=earlier) as staging:
        _FOLDERS[format](loaded, staging, progress)
        (staging / _MARK).touch()
