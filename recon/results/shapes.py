"""One person's shape on disk: in a result, or pooled from several into a file of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from calibration.common import Array
from fitting.body.shape import Shape, template_height
from recon.errors import InputError
from recon.formats.outputs import claim_file, finish_update
from recon.results.folder import FORMAT_VERSION, require_one_person
from recon.results.reading import UNREADABLE, require_known_version

_HEIGHT_TOLERANCE = 0.06  # as a share: results that differ by more are not of one person


@dataclass(frozen=True, kw_only=True)
class _StoredShape:
    source: Path
    shape: Shape
    height_m: float


def shape_arrays(shape: Shape) -> dict[str, Any]:
    """The entries that store `shape` in an npz file."""
    return {"shape": shape.mean, "shape_precision": shape.precision, "shape_space": shape.space}


def shape_from(saved: Mapping[str, Array]) -> Shape:
    """The inverse of `shape_arrays`. Raises `KeyError` or `ValueError` if the entries are missing or unsound."""
    mean = saved["shape"].astype(float)
    precision = saved["shape_precision"].astype(float)
    # This also fails unless the precision is positive definite, and has the mean's size.
    if not np.isfinite(np.linalg.cholesky(precision) @ mean).all():
        raise ValueError("it has numbers that are not finite")
    return Shape(mean=mean, precision=precision, space=str(saved["shape_space"]))


def read_shape(source: Path) -> Shape:
    """The shape in one person's result folder, or in a file from `pool_shapes`. Raises `InputError` if it has none."""
    return _read_stored_shape(source).shape


def pool_shapes(results: Sequence[str | Path], out: str | Path, *, force: bool = False) -> Shape:
    """Pool one person's shape from several trials, and write it for the `shape` of `run`.

    Args:
        results: That person's result folders, or files that this function wrote.
        out: The file to write, in NumPy's npz format.
        force: Whether to replace files in the way that this command did not write, or that were changed since.

    Returns:
        The pooled shape. Each result counts where it is sure.

    Raises:
        InputError: If a result holds no shape, the heights differ by over 6%, or `out` is some other file.
        FitError: If the results were fitted with different body models.
    """
    sources = list(dict.fromkeys(map(Path, results)))  # One that is named twice counts once.
    output = claim_file(Path(out), command="shape", inputs=map(_shape_file, sources), force=force)
    stored = [_read_stored_shape(source) for source in sources]
    for first, second in combinations(stored, 2):
        if abs(first.height_m / second.height_m - 1) > _HEIGHT_TOLERANCE:
            raise InputError(
                f"{first.source} is {first.height_m:.2f} m tall, and {second.source} {second.height_m:.2f} m. "
                "Give the results of one person."
            )
    shape = Shape.pooled([entry.shape for entry in stored])
    height_m = np.mean([entry.height_m for entry in stored])
    with output.writing() as path, path.open("wb") as file:
        np.savez_compressed(file, format_version=FORMAT_VERSION, height_m=height_m, **shape_arrays(shape))
    return shape


def _shape_file(source: Path) -> Path:
    return source / "body.npz" if source.is_dir() else source


def _read_stored_shape(source: Path) -> _StoredShape:
    finish_update(source)
    require_one_person(source)
    path = _shape_file(source)
    try:
        with path.open("rb") as file:
            saved = np.lib.npyio.NpzFile(file, allow_pickle=False)
            require_known_version(int(saved["format_version"]), FORMAT_VERSION, path)
            height_m = float(saved["height_m"]) if "height_m" in saved else template_height(saved["v_template"])
            return _StoredShape(source=source, shape=shape_from(saved), height_m=height_m)
    except InputError:
        raise
    except UNREADABLE as error:
        raise InputError(f"{path} holds no shape. Give a file from `recon shape`, or repeat `recon run`.") from error
