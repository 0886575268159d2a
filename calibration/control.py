"""Calibration of a rig from a control frame, with the figures that a paper reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from calibration.camera import Array, Camera
from calibration.dlt import classic_dlt, decompose
from calibration.errors import CalibrationError, require_choice
from calibration.refinement import MIN_NOISE_PX, MIN_POINTS, consensus_camera, misses_px, refine, refine_robustly
from calibration.triangulation import Method, triangulate

Model = Literal["auto", "dlt11"]

_FOLDS = 6
_FLATNESS = 0.01  # thickness over width
_MAX_MISS, _BLUNDER = 0.015, 0.03  # of the image's longer side


@dataclass(frozen=True)
class CameraFit:
    camera: Camera
    clicks: int
    reprojection_rms_px: float  # over the clicks kept
    rejected_px: dict[str, float]  # each click left out, and how far it misses


@dataclass(frozen=True)
class HeldOutError:
    """3D error of control points reconstructed by cameras that were fitted without them."""

    points: int
    rms_mm: float
    max_mm: float
    axis_rms_mm: tuple[float, ...]


@dataclass(frozen=True)
class Calibration:
    model: Model
    fits: tuple[CameraFit, ...]
    held_out: HeldOutError | None  # None if no point can be spared

    @property
    def cameras(self) -> tuple[Camera, ...]:
        return tuple(fit.camera for fit in self.fits)


def calibrate(
    points: Array,
    clicks: Mapping[str, Array],
    sizes: Mapping[str, tuple[int, int]],
    *,
    names: Sequence[str] | None = None,
    model: Model = "auto",
) -> Calibration:
    """Fit a camera to each view's `clicks` (point, 2) of the control `points` (point, 3); NaN is not clicked.

    "auto" refines the DLT with lens distortion and leaves out wrong clicks. "dlt11" is the classic
    11-parameter least squares, on every click but blunders such as two exchanged names.
    """
    require_choice("model", model, get_args(Model))
    names = names or [str(index + 1) for index in range(len(points))]
    if len(clicks) < 2:
        raise CalibrationError(f"{len(clicks)} camera has clicks; 3D needs at least two. Click the frame in another.")
    if problem := _why_insufficient(points[np.isfinite(list(clicks.values())).any(axis=(0, 2))]):
        raise CalibrationError(f"The control frame has {problem}.")
    starts = {name: _start(name, sizes[name], points, pixels) for name, pixels in clicks.items()}
    _check_handedness(list(starts.values()), points)
    fits, kept = [], []
    for name, pixels in clicks.items():
        clicked = np.isfinite(pixels.sum(axis=1))
        keep = clicked.copy()
        camera, keep[clicked] = refine_robustly(starts[name], points[clicked], pixels[clicked])
        if model == "dlt11":
            keep |= misses_px(camera, points, pixels) <= _BLUNDER * max(camera.size)
            camera = decompose(classic_dlt(points[keep], pixels[keep]), name=name, size=sizes[name])
        misses = misses_px(camera, points, pixels)
        _check_agreement(camera, misses[clicked])
        rejected = {names[index]: float(misses[index]) for index in np.flatnonzero(clicked & ~keep).tolist()}
        fits.append(CameraFit(camera, int(clicked.sum()), float(np.sqrt(np.mean(misses[keep] ** 2))), rejected))
        kept.append(np.where(keep[:, None], pixels, np.nan))
    return Calibration(model, tuple(fits), _held_out_error(fits, points, np.stack(kept), model))


def _why_insufficient(points: Array) -> str | None:
    if len(points) < MIN_POINTS:
        return f"only {len(points)} usable points; a camera needs at least {MIN_POINTS}. Add more"
    # One point off a plane is not enough: the DLT needs two.
    others = np.stack([np.delete(points, index, axis=0) for index in range(len(points))])
    spread = np.linalg.svd(others - others.mean(axis=1, keepdims=True), compute_uv=False)
    if (spread[:, 2] <= _FLATNESS * spread[:, 0]).any():
        return "coplanar points. Add at least two that lie off their plane"
    return None


def _start(name: str, size: tuple[int, int], points: Array, pixels: Array) -> Camera:
    clicked = np.isfinite(pixels).all(axis=1)
    if problem := _why_insufficient(points[clicked]):
        raise CalibrationError(f"{name} has clicks of {problem}.")
    if (pixels[clicked] < -2).any() or (pixels[clicked] > np.add(size, 2)).any():
        raise CalibrationError(
            f"{name} has clicks outside its {size[0]}x{size[1]} image. Check the image size (width first), "
            "and that the clicks are in pixels of that image."
        )
    if np.linalg.svd(pixels[clicked] - pixels[clicked].mean(axis=0), compute_uv=False)[1] < 5:
        raise CalibrationError(f"{name}'s clicks lie on one line. Check that they are x and y in pixels.")
    return consensus_camera(points[clicked], pixels[clicked], name=name, size=size)


def _check_agreement(camera: Camera, misses: Array) -> None:
    if not np.median(misses) <= _MAX_MISS * max(camera.size):
        raise CalibrationError(
            f"No camera fits {camera.name}'s clicks: they miss by {np.median(misses):.0f} px (median). "
            "Check that each click bears the name of the control point it shows."
        )


def _check_handedness(cameras: Sequence[Camera], points: Array) -> None:
    mirrored = [camera.name for camera in cameras if np.median(camera.depth(points)) < 0]
    if len(mirrored) == len(cameras):
        raise CalibrationError(
            "Every camera sees the control frame mirrored. Either its axes are left-handed (negate one column), "
            "or the clicks count y from the bottom of the image (count it from the top)."
        )
    if mirrored:
        raise CalibrationError(
            f"The control frame appears mirrored in {', '.join(mirrored)}. Check that these clicks count y from the "
            "top, that the picture is not flipped, and that each click bears the name of the point it shows."
        )


def _held_out_error(fits: Sequence[CameraFit], points: Array, clicks: Array, model: Model) -> HeldOutError | None:
    folds = np.random.default_rng(0).permutation(len(points)) % (_FOLDS if len(points) > 18 else len(points))
    method: Method = "robust" if model == "auto" else "dlt"
    errors = np.full(points.shape, np.nan)
    for fold in np.unique(folds):
        cameras, views = [], []
        for fit, pixels in zip(fits, clicks, strict=True):
            train = np.isfinite(pixels).all(axis=1) & (folds != fold)
            if _why_insufficient(points[train]):
                continue
            if model == "auto":
                noise_px = max(fit.reprojection_rms_px, MIN_NOISE_PX)
                cameras.append(refine(fit.camera, points[train], pixels[train], noise_px=noise_px))
            else:
                projection = classic_dlt(points[train], pixels[train])
                cameras.append(decompose(projection, name=fit.camera.name, size=fit.camera.size))
            views.append(pixels[folds == fold])
        if len(cameras) >= 2:
            errors[folds == fold] = triangulate(cameras, np.stack(views), method=method).points - points[folds == fold]
    errors_mm = 1000 * errors[np.isfinite(errors).all(axis=1)]
    if not len(errors_mm):
        return None
    distances = np.linalg.norm(errors_mm, axis=1)
    axis_rms = tuple(np.sqrt(np.mean(errors_mm**2, axis=0)).tolist())
    return HeldOutError(len(distances), float(np.sqrt(np.mean(distances**2))), float(distances.max()), axis_rms)
