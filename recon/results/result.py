"""One person's reconstructed trial."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from calibration.camera_model import CameraModel
from calibration.common import Array
from fitting.body.motion import Motion
from fitting.body.names import LIMB_JOINTS
from fitting.body.shape import Shape, template_height
from fitting.result import Fit
from recon.errors import InputError
from recon.formats.axes import axis_vector
from recon.kinematics.analysis import Kinematics, analyse, point_velocities
from recon.kinematics.body_size import body_size, size_errors
from recon.kinematics.metrics import Metrics
from recon.kinematics.swimmer import Swimmer
from recon.kinematics.trial_measures import trial_metrics
from recon.results.run_json import RunRecord

if TYPE_CHECKING:
    from recon.trial.loading import Trial


@dataclass(frozen=True)
class Result:
    """One person's reconstructed trial. Lengths are in metres, in the calibration's frame."""

    frames: Array  # (frame,): consecutive numbers, as the first camera counts them
    fps: float
    names: tuple[str, ...]  # of the reported points
    joints: Array  # (frame, name, 3); NaN where not known
    sigma: Array  # (frame, name): the expected RMS 3D error
    known: Array  # (frame,): whether `motion` means anything in this frame
    motion: Motion  # the subject's body and its poses, which give the mesh
    kinematics: Kinematics  # angles, centres of mass and frontal area, by frame
    cameras: tuple[CameraModel, ...]  # those that were used
    metrics: Metrics  # the content of metrics.json
    run: RunRecord  # the content of run.json
    shape: Shape | None = None  # what is known of the body's shape; None in a result that did not store it

    @property
    def time(self) -> Array:
        """The time (frame,) of each frame in seconds, from frame 0."""
        return self.frames / self.fps

    @property
    def up(self) -> str:
        """The world's axis that points up, such as "z" or "-y"."""
        return self.run.settings.up

    @property
    def limb_sigma_mm(self) -> float:
        """The expected RMS error of the limb joints, over the whole trial."""
        return float(1000 * np.sqrt(np.nanmean(self.sigma[:, : len(LIMB_JOINTS)] ** 2)))

    def joint(self, name: str) -> Array:
        """The positions (frame, 3) in metres of one of `names`, such as "left_ankle"; NaN where not known."""
        return self.joints[:, self.names.index(name)]

    def velocities(self) -> Array:
        """The velocities (frame, point, 3) in m/s of the centre of mass, and then of each of `names`."""
        return point_velocities(self.kinematics.centre_of_mass, self.joints, self.fps)

    def part(self, frames: slice) -> Result:
        """Keep some of the frames.

        Args:
            frames: Their numbers, from `frames.start` up to but not including `frames.stop`. Either may be None.

        Returns:
            A result with only those frames in its arrays. Its `metrics` and `run` are still of the whole trial.

        Raises:
            InputError: If none of those frames has a result.
        """
        start = -np.inf if frames.start is None else frames.start
        stop = np.inf if frames.stop is None else frames.stop
        kept = (self.frames >= start) & (self.frames < stop)
        if not self.known[kept].any():
            raise InputError(f"None of those frames has a result. Choose from {self.frames[0]} to {self.frames[-1]}.")
        motion = _with_frames(self.motion, kept)
        kinematics = _with_frames(self.kinematics, kept)
        return replace(_with_frames(self, kept), motion=motion, kinematics=kinematics)


def _with_frames[PerFrame: Any](record: PerFrame, kept: Array) -> PerFrame:
    """A dataclass whose arrays all run over the frames, with only the frames that are `kept` (frame,)."""
    arrays = {name: value[kept] for name, value in vars(record).items() if isinstance(value, np.ndarray)}
    return replace(record, **arrays)


def assemble(trial: Trial, fit: Fit, run: RunRecord) -> Result:
    """Analyse and measure the `fit` to `trial`, and gather it all with the record of its `run`."""
    settings = run.settings
    analysis = analyse(fit, settings.fps, axis_vector(settings.up), settings.mass)
    swimmer = Swimmer(
        time=trial.frames / settings.fps,
        fps=settings.fps,
        joints=dict(zip(fit.names, fit.joints.swapaxes(0, 1), strict=True)),
        sigma=dict(zip(fit.names, fit.sigma.T, strict=True)),
        skeleton=fit.motion.skeleton,
        kinematics=analysis.kinematics,
        course=analysis.course,
        water_level=settings.water_level,
    )
    size = body_size(
        analysis.segments,
        template_height(fit.motion.body.template),
        size_errors(
            fit, analysis.rest_size, trial.observations.cameras, height_was_measured=settings.height is not None
        ),
        height_was_measured=settings.height is not None,
        mass_was_measured=settings.mass is not None,
    )
    metrics = trial_metrics(
        swimmer,
        errors=analysis.errors,
        size=size,
        cutoff_hz=fit.report.cutoff_hz,
        in_water=settings.medium != "air",
    )
    return Result(
        frames=trial.frames,
        fps=settings.fps,
        names=fit.names,
        joints=fit.joints,
        sigma=fit.sigma,
        known=fit.known,
        motion=fit.motion,
        kinematics=analysis.kinematics,
        cameras=trial.observations.cameras,
        metrics=metrics,
        run=run,
        shape=fit.shape,
    )
