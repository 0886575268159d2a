"""Find a trial's files, and match them with its cameras by name."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from recon.errors import InputError
from recon.formats.names import match_names

MAX_CAMERAS, MAX_FRAMES = 32, 20_000


def entry(folder: Path, name: str) -> Path:
    """The file or folder of this name in any letter case, or the path that it would have."""
    if (folder / name).exists() or not folder.is_dir():
        return folder / name
    return next((path for path in sorted(folder.iterdir()) if path.name.casefold() == name), folder / name)


def settings_files(folder: Path) -> list[Path]:
    """Those that there are of the session's and the trial's own."""
    return [path for path in (_session(folder) / "session.toml", folder / "trial.toml") if path.exists()]


def is_trial(folder: Path) -> bool:
    has_data = any(entry(folder, name).exists() for name in ("keypoints", "masks", "videos"))
    return (folder / "trial.toml").exists() or (has_data and bool(settings_files(folder)))


def calibration_home(folder: Path) -> Path:
    """A trial with no calibration of its own has its session's, in the folder above."""
    own, shared = (
        any(entry(each, name).exists() for name in ("calibration", "cameras.toml"))
        for each in (folder, _session(folder))
    )
    return _session(folder) if shared and not own and not (_session(folder) / "run.json").exists() else folder


def _session(folder: Path) -> Path:
    return folder / ".." if folder.name in ("", "..") else folder.parent


def by_camera(paths: Mapping[str, Path], cameras: Collection[str], *, complete: bool = False) -> dict[str, Path]:
    """If `complete`, every path must have its camera."""
    if not paths:
        return {}
    labels = match_names(cameras, paths, next(iter(paths.values())).parent)
    for label in (label for label in paths if complete and label not in labels.values()):
        what = paths[label] if label in (paths[label].name, paths[label].stem) else f"{label} in {paths[label]}"
        raise InputError(
            f"{what} belongs to no calibrated camera ({', '.join(cameras)}). Rename it, pair the names under "
            "[camera_names] in trial.toml, or name the cameras to use with --cameras."
        )
    return {camera: paths[label] for camera, label in labels.items()}


def choose(available: Collection[str], wanted: Sequence[str] | None, where: Path) -> list[str]:
    """The `wanted` ones of the `available` camera names, or all."""
    names = list(available)
    if wanted is not None:
        labels = match_names(names, list({name.casefold(): name for name in wanted}.values()), where)
        if unknown := [name for name in wanted if name.casefold() not in map(str.casefold, labels.values())]:
            raise InputError(f"{where} has no camera {', '.join(unknown)}. Choose from {', '.join(names)}.")
        names = list(labels)
    return names


def require_count(cameras: int, where: Path) -> None:
    if not 2 <= cameras <= MAX_CAMERAS:
        raise InputError(f"{where}: {cameras} camera(s) to work with. Give at least two, and at most {MAX_CAMERAS}.")
