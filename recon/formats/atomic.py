"""Outputs appear whole or not at all, and never in the place of an input."""

import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from recon.errors import InputError

_READY = ".recon-ready"
_STALE = ".stale"


def refuse_to_overwrite(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """`inputs` may be folders, all of whose content is protected."""
    protected = {path.resolve() for path in inputs}
    for output in outputs:
        if protected & {output.resolve(), *output.resolve().parents}:
            raise InputError(f"{output} would overwrite or mix with an input. Choose another output path.")


def require_file_names(cameras: Iterable[str]) -> None:
    for name in cameras:
        if Path(name).name != name or name in ("", "..", "frame"):
            raise InputError(f"A camera is called {name!r}, which cannot name its files. Rename it.")


def require_empty(folder: Path, what: str) -> None:
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder} is not empty. Give a new folder for {what}.")


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """A temporary path, which takes the place of `path` if the block succeeds."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def atomic_folder(folder: Path, *, replacing: Iterable[str] = ()) -> Iterator[Path]:
    """A staging folder, whose entries move into `folder` together if the block succeeds.

    Files named in `replacing` are removed if they were not written again. All else in `folder` is left alone.
    One rename makes the new set final; if the process dies after it, `finish_update` completes the move.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder to write into.")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    staging = folder / f".recon-{uuid.uuid4().hex[:8]}"
    staging.mkdir()
    try:
        yield staging
        for name in replacing:
            if (folder / name).exists() and not (staging / name).exists():
                (staging / name).parent.mkdir(exist_ok=True)
                (staging / f"{name}{_STALE}").touch()
        finish_update(folder)
        staging.rename(folder / _READY)
        finish_update(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


@contextmanager
def series_folder(folder: Path, pattern: str, maker: str) -> Iterator[Path]:
    """`atomic_folder` for files whose names match `pattern`. Only those that the same `maker` wrote are replaced."""
    earlier = [entry.name for entry in folder.iterdir() if re.fullmatch(pattern, entry.name)] if folder.is_dir() else []
    if earlier and not (folder / f".recon-{maker}").exists():
        raise InputError(f"{folder} holds {earlier[0]}, which `recon {maker}` did not write. Choose another folder.")
    with atomic_folder(folder, replacing=earlier) as staging:
        yield staging
        (staging / f".recon-{maker}").touch()


def finish_update(folder: Path) -> None:
    if (folder / _READY).is_dir():
        _move_into(folder / _READY, folder)


def _move_into(source: Path, folder: Path) -> None:
    for entry in list(source.iterdir()):
        if entry.suffix == _STALE:
            (folder / entry.stem).unlink(missing_ok=True)
            entry.unlink()
        elif entry.is_dir() and ((folder / entry.name).is_dir() or any(entry.glob(f"*{_STALE}"))):
            (folder / entry.name).mkdir(exist_ok=True)
            _move_into(entry, folder / entry.name)
            with suppress(OSError):  # It goes only if nothing is left in it.
                (folder / entry.name).rmdir()
        else:
            entry.replace(folder / entry.name)
    source.rmdir()
