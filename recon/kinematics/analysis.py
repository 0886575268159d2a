"""Everything that is derived, frame by frame, from a fit."""

from dataclasses import dataclass

import numpy as np

from calibration.common import Array
from fitting.body.motion import Skeleton
from fitting.body.parts import PARTS
from fitting.result import Fit
from recon.kinematics.angles import joint_angles
from recon.kinematics.attitude import Course, attitude, find_course
from recon.kinematics.frontal_area import frontal_areas
from recon.kinematics.inertia import SHOULDERS_EXCESS_DENSITY, RestSize, Solids, segment_table
from recon.kinematics.metrics import SegmentTable
from recon.kinematics.segments import SEGMENTS
from recon.kinematics.signals import derivative
from recon.kinematics.standard_errors import MovementError, standard_errors

# (set, segment), in kg/m3: the segments' own densities, and a uniform one.
_DENSITIES = np.array([[segment.density, 1000] for segment in SEGMENTS.values()]).T
_MAX_KEPT_MESHES = 300  # They are needed twice. A longer trial's are made again, to save memory.
_PRIOR_VARIANCE_SHARE = 0.5  # An angle that keeps more of its prior variance than this was assumed, and not measured.


@dataclass(frozen=True, kw_only=True)
class Kinematics:
    """Arrays over the frames, NaN where there is no result."""

    angle_names: tuple[str, ...]
    angles_deg: Array  # (frame, angle)
    angle_sigma_deg: Array  # (frame, angle): their standard errors
    angle_from_prior: Array  # (frame, angle): whether anatomy says more about the angle than the images do
    centre_of_mass: Array  # (frame, 3), in metres
    centre_of_volume: Array  # the same with uniform density
    frontal_area_m2: Array  # (frame,)
    speed_sigma_m_s: Array  # (frame, point): the standard errors of the speeds, in the order of `point_velocities`

    def angle(self, name: str) -> Array:
        """The values (frame,) in degrees of one of `angle_names`, such as "left_knee_flexion"."""
        return self.angles_deg[:, self.angle_names.index(name)]


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What `analyse` derives from a fit."""

    kinematics: Kinematics
    course: Course  # which the attitude, the frontal area and the swimming speed refer to
    segments: SegmentTable
    rest_size: RestSize
    errors: list[MovementError]  # random ones, from which the measures get their standard errors


def point_velocities(centre_of_mass: Array, joints: Array, fps: float) -> Array:
    """Velocities (frame, point, 3) in m/s: of the centre of mass (frame, 3), then of `joints` (frame, name, 3)."""
    return derivative(np.hstack([centre_of_mass[:, None], joints]), fps)


def analyse(fit: Fit, fps: float, up: Array, mass_kg: float | None = None) -> Analysis:
    """Derive the angles, the masses and the frontal area of a fitted body, with their uncertainty.

    Args:
        fit: The fitted body.
        fps: Frames per second.
        up: The world's unit vector (3,) against gravity.
        mass_kg: The subject's mass, if it was measured.
    """
    motion = fit.motion
    frames = np.flatnonzero(fit.known)
    solids = Solids.of(motion.body)
    segments = segment_table(motion, frames, solids, mass_kg)

    centres = np.full((len(fit.known), len(_DENSITIES), 3), np.nan)
    kept_meshes = list(motion.meshes(frames)) if len(frames) <= _MAX_KEPT_MESHES else None
    for chunk, meshes in kept_meshes or motion.meshes(frames):
        centres[chunk] = solids.centres(meshes, _DENSITIES, np.array([SHOULDERS_EXCESS_DENSITY, 0]))
    centre_of_mass, centre_of_volume = centres.swapaxes(0, 1)
    displacement = centre_of_mass[frames[-1]] - centre_of_mass[frames[0]]
    course = find_course(motion.skeleton, fit.known, displacement, up)

    areas = np.full(len(fit.known), np.nan)
    for chunk, meshes in kept_meshes or motion.meshes(frames):
        areas[chunk] = frontal_areas(meshes, motion.body.faces, course)

    def angles_of(skeleton: Skeleton) -> Array:
        return np.column_stack([*joint_angles(skeleton).values(), *attitude(skeleton, course).values()])

    at_joints = joint_angles(motion.skeleton)
    named_angles = at_joints | attitude(motion.skeleton, course)
    angles = np.column_stack(list(named_angles.values()))
    velocities = point_velocities(centre_of_mass, fit.joints, fps)
    rest_size = RestSize.of(motion.body)
    errors = standard_errors(
        fit,
        angles_of=angles_of,
        angles=angles,
        velocities=velocities,
        segments=segments,
        rest_centre_errors=fit.draws.template_errors(rest_size.centre_by_vertex).T,
        fps=fps,
    )

    known = fit.known[:, None]
    has_prior = np.isin(list(named_angles), list(at_joints))  # Anatomy says nothing of how the body lies in the world.
    hardly_narrowed = errors.angles**2 > _PRIOR_VARIANCE_SHARE * errors.prior_angles**2
    kinematics = Kinematics(
        angle_names=tuple(named_angles),
        angles_deg=np.where(known, np.degrees(angles), np.nan),
        angle_sigma_deg=np.where(known, np.degrees(errors.angles), np.nan),
        angle_from_prior=known & has_prior & (hardly_narrowed | _turns_an_empty_joint(fit, list(named_angles))),
        centre_of_mass=centre_of_mass,
        centre_of_volume=centre_of_volume,
        frontal_area_m2=areas,
        speed_sigma_m_s=errors.speeds,
    )
    return Analysis(kinematics=kinematics, course=course, segments=segments, rest_size=rest_size, errors=errors.samples)


def _turns_an_empty_joint(fit: Fit, angle_names: list[str]) -> Array:
    """Whether each (frame, angle) is that of a part whose far end the fit has left empty."""
    is_empty = np.zeros((len(fit.known), len(angle_names)), bool)
    for part in PARTS:
        if part.end in fit.names:
            of_part = np.strings.startswith(angle_names, part.bones[0])
            is_empty[:, of_part] = np.isnan(fit.joints[:, fit.names.index(part.end), :1])
    return is_empty
