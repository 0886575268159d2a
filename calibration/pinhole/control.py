"""Calibration of a rig from a control frame, with the figures that a paper reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

import numpy as np

from calibration.camera import Camera
from calibration.choices import CalibrationModel
from calibration.common import Array, require_choice
from calibration.errors import CalibrationError
from calibration.held_out import HeldOutError, held_out_error
from calibration.pinhole.boards import Lens
from calibration.pinhole.bundle_adjustment import adjust_bundle, draw_bundle
from calibration.pinhole.checks import check_agreement, check_clicks, check_frame, check_handedness, why_insufficient
from calibration.pinhole.dlt import classic_dlt, decompose
from calibration.pinhole.refinement import (
    MIN_NOISE_PX,
    consensus_camera,
    refine,
    refine_robustly,
    reprojection_errors_px,
)
from calibration.pinhole.uncertainty import FREE_LENS_PARAMETERS, POSE_PARAMETERS, draw_cameras
from calibration.pinhole.wand import Wand, WandError, cleaned_wand, wand_error

_MIN_BLUNDER = 0.03  # of the image's longer side
_MAX_KNOWN_LENS_ERROR = 2.0  # times the error with a free lens
_KNOWN_LENS_MARGIN_PX = 0.5


@dataclass(frozen=True, kw_only=True)
class CameraFit:
    """One calibrated camera, and how well it fits its clicks."""

    camera: Camera
    clicks: int  # how many were given
    reprojection_rms_px: float  # over the clicks kept
    rejected_px: dict[str, float]  # the reprojection error of each click that was left out, by its point's name
    lens: Lens | None = None  # if it was known beforehand


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """A calibrated rig, and how accurate it is."""

    model: CalibrationModel
    fits: tuple[CameraFit, ...]
    held_out: HeldOutError | None  # None if no point can be spared
    wand: WandError | None = None  # None if no wand was used
    draws: Mapping[str, tuple[Camera, ...]] = field(default_factory=dict)  # by name: others that fit about as well

    @property
    def cameras(self) -> tuple[Camera, ...]:
        """The cameras, in the order in which their clicks were given."""
        return tuple(fit.camera for fit in self.fits)


def calibrate(
    points: Array,
    clicks: Mapping[str, Array],
    sizes: Mapping[str, tuple[int, int]],
    *,
    names: Sequence[str] | None = None,
    model: CalibrationModel = "auto",
    lenses: Mapping[str, Lens] | None = None,
    wand: Wand | None = None,
) -> Calibration:
    """Fit a camera to each view's clicks of a control frame.

    Args:
        points: The control points (point, 3), in metres.
        clicks: For each camera's name, their pixels (point, 2). NaN is not clicked.
        sizes: For each camera's name, its image's width and height.
        names: The points' names, by which rejected clicks are reported. By default they are numbered from 1.
        model: "auto" refines the DLT with lens distortion, and leaves out wrong clicks. "dlt11" is the classic
            11-parameter least squares, on every click but blunders such as two exchanged names. It ignores
            `lenses` and `wand`.
        lenses: The lenses that are known, by camera. Of those cameras only the pose is fitted.
        wand: A wand that joins the control frame in a bundle adjustment. Its cameras are in the order of `clicks`.

    Returns:
        The cameras, with their reprojection errors and the 3D error of points that were held out.

    Raises:
        CalibrationError: If the points or the clicks do not determine the cameras, or if a lens or the wand
            contradicts them.
    """
    require_choice("model", model, get_args(CalibrationModel))
    names = names or [str(index + 1) for index in range(len(points))]
    if model == "dlt11":
        lenses = None
        wand = None
    known_lenses = [(lenses or {}).get(name) for name in clicks]
    fixed_lenses = [lens is not None for lens in known_lenses]

    check_frame(points, list(clicks.values()))
    starts = [first_camera(name, sizes[name], points, pixels) for name, pixels in clicks.items()]
    check_handedness(starts, points)
    cameras = []
    kept_clicks = np.empty((len(clicks), len(points), 2))
    for index, (start, pixels) in enumerate(zip(starts, clicks.values(), strict=True)):
        camera, kept_clicks[index] = _fit_camera(start, points, pixels, model, known_lenses[index])
        cameras.append(camera)
    if wand:
        wand = cleaned_wand(wand, cameras)
        cameras = adjust_bundle(cameras, points, kept_clicks, wand, fixed_lenses)
        draws = draw_bundle(cameras, points, kept_clicks, wand, fixed_lenses)
    else:
        rng = np.random.default_rng(0)
        draws = [
            draw_cameras(camera, points, pixels, fixed_lens=fixed, rng=rng)
            for camera, pixels, fixed in zip(cameras, kept_clicks, fixed_lenses, strict=True)
        ]
    fits = tuple(
        _summarise(camera, points, clicks[camera.name], kept, names, lens)
        for camera, kept, lens in zip(cameras, kept_clicks, known_lenses, strict=True)
    )

    def refit(training_clicks: Array) -> Sequence[Camera | None]:
        if wand:
            return adjust_bundle(cameras, points, training_clicks, wand, fixed_lenses)
        return [_refit_camera(fit, points, pixels, model) for fit, pixels in zip(fits, training_clicks, strict=True)]

    return Calibration(
        model=model,
        fits=fits,
        held_out=held_out_error(refit, points, kept_clicks, "robust" if model == "auto" else "dlt"),
        wand=wand_error(wand, cameras) if wand else None,
        draws=dict(zip(clicks, draws, strict=True)),
    )


def first_camera(name: str, size: tuple[int, int], points: Array, pixels: Array) -> Camera:
    """A DLT camera to start from, for the clicks `pixels` (point, 2) of `points` (point, 3). NaN is not clicked.

    Raises:
        CalibrationError: If the clicks cannot determine a camera.
    """
    clicked = np.isfinite(pixels).all(axis=1)
    check_clicks(name, size, points[clicked], pixels[clicked])
    return consensus_camera(points[clicked], pixels[clicked], name=name, size=size)


def _fit_camera(
    start: Camera, points: Array, pixels: Array, model: CalibrationModel, lens: Lens | None
) -> tuple[Camera, Array]:
    """The camera that fits `pixels` (point, 2), and those pixels with NaN for the clicks that were left out."""
    clicked = np.isfinite(pixels).all(axis=1)
    kept = np.zeros(len(points), bool)
    camera, kept[clicked] = refine_robustly(start, points[clicked], pixels[clicked])
    if model == "dlt11":
        kept |= reprojection_errors_px(camera, points, pixels) <= _MIN_BLUNDER * max(camera.size)
        camera = decompose(classic_dlt(points[kept], pixels[kept]), name=camera.name, size=camera.size)
    check_agreement(camera, reprojection_errors_px(camera, points[clicked], pixels[clicked]))
    if lens is not None:
        camera = _fit_pose(camera, lens, points[kept], pixels[kept])
    return camera, np.where(kept[:, None], pixels, np.nan)


def _fit_pose(free: Camera, lens: Lens, points: Array, pixels: Array) -> Camera:
    """The camera with a known `lens`, starting from the camera `free`, whose lens was fitted to the same clicks."""
    # A longer lens must stand further back to show the frame at the same size.
    frame_centre = points.mean(axis=0)
    local_centre = free.rotation @ frame_centre + free.translation
    local_centre[2] *= lens.matrix[0, 0] / free.matrix[0, 0]
    translation = local_centre - free.rotation @ frame_centre
    start = replace(free, matrix=lens.matrix, distortion=lens.distortion, translation=translation)
    camera = refine(start, points, pixels, noise_px=1.0, fixed_lens=True)

    known_rms_px = _rms(reprojection_errors_px(camera, points, pixels))
    free_rms_px = _rms(reprojection_errors_px(free, points, pixels))
    # With few clicks, a free lens absorbs much of their noise.
    coordinates = 2 * len(points)
    inflation = np.sqrt((coordinates - POSE_PARAMETERS) / max(coordinates - FREE_LENS_PARAMETERS, 1))
    if known_rms_px > _MAX_KNOWN_LENS_ERROR * free_rms_px * inflation + _KNOWN_LENS_MARGIN_PX:
        raise CalibrationError(
            f"{camera.name}'s clicks miss by {known_rms_px:.1f} px with its known lens (focal length "
            f"{camera.focal_px:.0f} px), and by {free_rms_px:.1f} px without ({free.focal_px:.0f} px). "
            "Film the board as the trial is filmed: at the same zoom, and under water if the trial is."
        )
    return camera


def _refit_camera(fit: CameraFit, points: Array, pixels: Array, model: CalibrationModel) -> Camera | None:
    """The camera of `fit`, fitted again to only `pixels` (point, 2), or None if too few of them are left."""
    clicked = np.isfinite(pixels[:, 0])
    if why_insufficient(points[clicked]):
        return None
    if model == "dlt11":
        return decompose(classic_dlt(points[clicked], pixels[clicked]), name=fit.camera.name, size=fit.camera.size)
    noise_px = max(fit.reprojection_rms_px, MIN_NOISE_PX)
    return refine(fit.camera, points[clicked], pixels[clicked], noise_px=noise_px, fixed_lens=fit.lens is not None)


def _summarise(
    camera: Camera, points: Array, pixels: Array, kept_pixels: Array, names: Sequence[str], lens: Lens | None
) -> CameraFit:
    errors_px = reprojection_errors_px(camera, points, pixels)
    clicked = np.isfinite(errors_px)
    kept = np.isfinite(kept_pixels[:, 0])
    rejected = np.flatnonzero(clicked & ~kept).tolist()
    return CameraFit(
        camera=camera,
        clicks=int(clicked.sum()),
        reprojection_rms_px=_rms(errors_px[kept]),
        rejected_px={names[index]: float(errors_px[index]) for index in rejected},
        lens=lens,
    )


def _rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))
