"""The body's height, volume and mass: their standard errors, and whether a person can have them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from calibration.geometry import unit
from fitting.body.parts import PART
from fitting.body.shape import template_height
from fitting.result import Fit
from recon.kinematics.attitude import long_axis, mid_hip
from recon.kinematics.inertia import RestSize
from recon.kinematics.metrics import SegmentTable

_EDGE_BIAS_PX = 0.5  # by which a segmenter's edge lies outside or inside the skin, alike in all of its masks
_UNSEEN_GIRTH_ERROR = 0.08  # of the volume, as a share, if the cameras show only one of the body's two widths
_STATURE_ERROR = 0.012  # as a share: stature is defined standing, and is inferred from other postures
_CONTRADICTED_STATURE_ERROR = 0.03  # if the silhouettes contradict one of the parts that make it up
_STATURE_PARTS = [PART[name] for name in PART if name.endswith(("head", "trunk", "thigh", "shank", "foot"))]
_DENSITY_ERROR = 0.02  # as a share: fat, and the air in the lungs
_SCALES_ERROR_KG = 0.5
_SAMPLED_FRAMES = 24

_MAX_HEIGHT_M = 2.1
_MAX_VOLUME_L = 150.0
_VOLUME_PER_HEIGHT_SQUARED_L_M2 = (10.0, 37.0)  # nearly the body mass index
_DENSITY_KG_L = (0.8, 1.25)  # a measured mass over the fitted volume


@dataclass(frozen=True, kw_only=True)
class SizeErrors:
    """Standard errors of the body's size."""

    height_m: float
    volume_share: float  # of the volume; also of any cross-section, since the error lies in the girth


@dataclass(frozen=True, kw_only=True)
class BodySize:
    """The measures of the body itself, by their names in metrics.json."""

    measures: dict[str, float]
    sigma: dict[str, float]
    absent: dict[str, str]  # why each of the others is not given
    segments: SegmentTable | None  # None if the body is implausible
    girth_error: float  # the standard error of a cross-section's area, as a share of it


def size_errors(fit: Fit, rest: RestSize, cameras: Sequence[CameraModel], *, height_was_measured: bool) -> SizeErrors:
    """The standard errors of the fitted body's size.

    The fit's posterior has the errors that average out over frames. Those that do not are added here: the bias of
    the masks' edges, the girth that no camera shows, the rig's scale, and the step from the trial's postures to a
    standing one.
    """
    body = fit.motion.body
    height_by_vertex = np.zeros_like(body.template)
    height_by_vertex[body.template[:, 1].argmax(), 1] = 1
    height_by_vertex[body.template[:, 1].argmin(), 1] = -1
    volume_errors, height_errors = fit.draws.template_errors(np.stack([rest.volume_by_vertex, height_by_vertex]))

    known = np.flatnonzero(fit.known)
    frames = known[:: max(len(known) // _SAMPLED_FRAMES, 1)]
    places = mid_hip(fit.motion.skeleton)[frames]
    pixel_m = np.median([camera.metres_per_pixel(camera.depth(places)) for camera in cameras])
    edge_error_m = _EDGE_BIAS_PX * pixel_m
    unseen = unseen_girth(cameras, places, long_axis(fit.motion.skeleton)[frames])

    volume_terms = [
        _rms(volume_errors) / rest.volume_m3,
        rest.area_m2 * edge_error_m / rest.volume_m3,
        _UNSEEN_GIRTH_ERROR * unseen,
        3 * fit.scale_sigma,
    ]
    height_terms = [_rms(height_errors)]
    if not height_was_measured:
        share = _CONTRADICTED_STATURE_ERROR if fit.conflicts[known][..., _STATURE_PARTS].any() else _STATURE_ERROR
        height_terms += [2 * edge_error_m, np.hypot(share, fit.scale_sigma) * template_height(body.template)]
    return SizeErrors(height_m=float(np.linalg.norm(height_terms)), volume_share=float(np.linalg.norm(volume_terms)))


def unseen_girth(cameras: Sequence[CameraModel], places: Array, long_axes: Array) -> float:
    """How one-sided the views are about the body's long axis: 0 from all around, and 1 from one side or its opposite.

    An outline gives the width across its line of sight, so cameras on the two walls of a pool leave the breadth of a
    prone swimmer open. `places` (frame, 3) are where the body is, and `long_axes` (frame, 3) are unit vectors.
    """
    sight_lines = unit(np.stack([places - camera.centre for camera in cameras], axis=1))  # (frame, camera, 3)
    widths = np.cross(sight_lines, long_axes[:, None])
    _, least, most = np.linalg.eigvalsh(widths.mT @ widths).mean(axis=0)
    return float((most - least) / (most + least))


def _rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))


def body_size(
    segments: SegmentTable,
    height_m: float,
    errors: SizeErrors,
    *,
    height_was_measured: bool = False,
    mass_was_measured: bool = False,
) -> BodySize:
    """The body's size with its standard errors. Of an implausible body, only what was measured on the person is given.

    Args:
        segments: The fitted body's. Their masses add up to the measured one, if there is one.
        height_m: The fitted body's.
        errors: The standard errors of that body's size.
        height_was_measured: Whether the trial's settings give the height.
        mass_was_measured: Whether they give the mass.
    """
    volume_l = sum(segments.volume_l)
    mass_kg = sum(segments.mass_kg)
    measures = {"height_m": height_m, "volume_l": volume_l, "mass_kg": mass_kg}
    estimated_mass_error = mass_kg * float(np.hypot(errors.volume_share, _DENSITY_ERROR))
    sigma = {
        "height_m": errors.height_m,
        "volume_l": errors.volume_share * volume_l,
        "mass_kg": _SCALES_ERROR_KG if mass_was_measured else estimated_mass_error,
    }
    is_too_tall = height_m > _MAX_HEIGHT_M and not height_was_measured
    if not is_too_tall and _has_plausible_bulk(height_m, volume_l, mass_kg if mass_was_measured else None):
        return BodySize(measures=measures, sigma=sigma, absent={}, segments=segments, girth_error=errors.volume_share)

    reason = (
        f"The fitted body, of {height_m:.2f} m and {volume_l:.0f} l, is implausible. Loose clothes, a seat in the "
        "masks or a wrong scale can cause this. Check those, and the height and mass in trial.toml."
    )
    kept = [name for name, given in (("height_m", height_was_measured), ("mass_kg", mass_was_measured)) if given]
    return BodySize(
        measures={name: measures[name] for name in kept},
        sigma={name: sigma[name] for name in kept},
        absent={name: reason for name in (*measures, "frontal_area_m2", "segments") if name not in kept},
        segments=None,
        girth_error=errors.volume_share,
    )


def _has_plausible_bulk(height_m: float, volume_l: float, measured_mass_kg: float | None) -> bool:
    """A measured mass vouches for any volume that agrees with it, however rare."""
    if measured_mass_kg:
        lightest, densest = _DENSITY_KG_L
        return lightest <= measured_mass_kg / volume_l <= densest
    thinnest, stoutest = _VOLUME_PER_HEIGHT_SQUARED_L_M2
    return volume_l <= _MAX_VOLUME_L and thinnest <= volume_l / height_m**2 <= stoutest
