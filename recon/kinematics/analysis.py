"""Everything that is derived, frame by frame, from a fit."""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Array
from fitting.body.skeleton import JOINT
from fitting.fit import Fit
from fitting.motion import Skeleton
from recon.kinematics.angles import joint_angles
from recon.kinematics.attitude import Course, attitude, find_course
from recon.kinematics.frontal_area import frontal_areas
from recon.kinematics.inertia import Solids, segment_table
from recon.kinematics.segments import SEGMENTS, axes_of
from recon.kinematics.signals import derivative, unit


@dataclass(frozen=True)
class Kinematics:
    """Arrays over the frames, NaN where there is no result."""

    angle_names: tuple[str, ...]
    angles_deg: Array  # (frame, angle)
    angle_sigma_deg: Array
    angle_from_prior: Array  # whether anatomy says more about the angle than the images do
    centre_of_mass: Array  # (frame, 3)
    centre_of_volume: Array  # the same with uniform density
    frontal_area_m2: Array
    speed_sigma_m_s: Array  # (frame, point): of the centre of mass, and then of each reported joint

    def angle(self, name: str) -> Array:
        """In degrees."""
        return self.angles_deg[:, self.angle_names.index(name)]


def analyse(
    fit: Fit, fps: float, up: Array, mass_kg: float | None = None
) -> tuple[Kinematics, Course, dict[str, list]]:
    """The kinematics, the course that attitude and speed refer to, and the table of segments."""
    motion, frames, solids = fit.motion, np.flatnonzero(fit.known), Solids.of(fit.motion.body)
    densities = np.array([[segment.density, 1000] for segment in SEGMENTS.values()]).T
    centres, areas = np.full((len(fit.known), 2, 3), np.nan), np.full(len(fit.known), np.nan)
    for chunk, meshes in motion.meshes(frames):
        centres[chunk] = solids.centres(meshes, densities)
    course = find_course(motion.skeleton, fit.known, centres[:, 0], up)
    for chunk, meshes in motion.meshes(frames):
        areas[chunk] = frontal_areas(meshes, motion.body.faces, course)

    def all_angles(skeleton: Skeleton) -> dict[str, Array]:
        return joint_angles(skeleton) | attitude(skeleton, course)

    named = all_angles(motion.skeleton)
    angles = np.column_stack(list(named.values()))

    def spread(skeletons: list[Skeleton]) -> Array:
        changes = (np.column_stack(list(all_angles(skeleton).values())) - angles for skeleton in skeletons)
        return np.sqrt(sum(np.sin(change) ** 2 for change in changes) / len(skeletons)) / fit.draws.scale

    sigma, prior = spread(fit.draws.posterior), spread(fit.draws.prior)
    # The prior says nothing of how the body lies in the world.
    from_prior = (
        (sigma**2 > prior**2 / 2) & fit.known[:, None] & np.isin(list(named), list(joint_angles(motion.skeleton)))
    )
    angles_deg, sigma_deg = (np.where(fit.known[:, None], np.degrees(values), np.nan) for values in (angles, sigma))
    segments = segment_table(motion, frames, solids, mass_kg)
    speed_sigma = _speed_sigma(fit, fps, centres[:, 0], segments)
    per_frame = (angles_deg, sigma_deg, from_prior, centres[:, 0], centres[:, 1], areas, speed_sigma)
    return Kinematics(tuple(named), *per_frame), course, segments


def _speed_sigma(fit: Fit, fps: float, centre: Array, segments: dict[str, list]) -> Array:
    """The spread of velocity along the direction of motion. The centre of mass's is that of rigid segments."""
    bones, shares = (
        [segment.joint for segment in SEGMENTS.values()],
        np.divide(segments["mass_kg"], sum(segments["mass_kg"])),
    )
    offsets = np.column_stack([segments[f"centre_{axis}_m"] for axis in "xyz"])

    def rigid_centre(skeleton: Skeleton) -> Array:
        places = [
            skeleton.positions[:, JOINT[b]] + axes_of(skeleton, b) @ o for b, o in zip(bones, offsets, strict=True)
        ]
        return np.tensordot(shares, places, 1)

    shifts = (
        np.stack([rigid_centre(each) for each in fit.draws.posterior]) - rigid_centre(fit.motion.skeleton)
    ) / fit.draws.scale
    errors = np.concatenate([shifts[:, :, None], fit.draws.landmarks], axis=2)
    heading = unit(derivative(np.hstack([centre[:, None], fit.joints]), fps))
    rates = np.gradient(errors, 1 / fps, axis=1) if len(centre) > 1 else errors
    return np.sqrt(((rates * heading).sum(axis=-1) ** 2).mean(axis=0))
