"""The last step, which gives one person's observations in a range of frames, and all the steps in one call."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration.common import Array, Progress, silent
from fitting.observations import Observations
from recon.errors import InputError
from recon.formats.axes import axis_vector
from recon.formats.keypoints.detections import Detections
from recon.trial.alignment import Alignment, align_cameras
from recon.trial.clock import Clock
from recon.trial.corrections import Corrections
from recon.trial.frame_ranges import camera_spans, frame_range
from recon.trial.keypoints import read_keypoints
from recon.trial.masks import read_masks
from recon.trial.occlusion import Occlusion
from recon.trial.recordings import TimedFootage
from recon.trial.rig import CameraRig
from recon.trial.settings import TrialSettings
from recon.trial.setup import read_setup
from recon.trial.views import for_every_camera, nearest_pictures, picture_times


@dataclass(frozen=True, kw_only=True)
class Trial:
    """One person in a range of frames, ready to be fitted. The dictionaries are by camera name."""

    folder: Path
    settings: TrialSettings  # with a height and a mass only for the subject
    rig: CameraRig  # as it was calibrated; `observations.cameras` are those in use
    frames: Array  # (frame,): consecutive numbers, as the first camera counts them
    observations: Observations  # without the outlines, which take time to trace
    masks: dict[str, TimedFootage]
    videos: dict[str, TimedFootage]
    clocks: dict[str, Clock]
    upside_down: tuple[str, ...]  # the cameras whose pictures had to be turned, though nothing declared it
    files: tuple[Path, ...]  # the settings, calibration, keypoints and corrections
    notes: tuple[str, ...]  # what was set aside or put right, and why
    person: int = 1  # their number, from 1
    is_subject: bool = True  # whether the measurements, the saved shape and the corrections are of this person
    label: str = ""  # what the keypoints' files call this person, if it means something
    occlusion: Occlusion | None = None  # None if nobody else is in view


def load_trial(
    folder: str | Path,
    *,
    cameras: Sequence[str] | None = None,
    keypoints: str | Path | None = None,
    masks: str | Path | bool = True,
    frames: slice = slice(None),
    offsets: Mapping[str, float] | None = None,
    progress: Progress = silent,
) -> Trial:
    """Read a trial's folder, make its cameras agree, and return the trial as it shows its subject.

    Args:
        folder: The trial's folder, which holds trial.toml.
        cameras: The names of the cameras to use. By default all are used.
        keypoints: A file or a folder of keypoints, in place of the trial's own.
        masks: A folder of masks, in place of the trial's own; or False to use none.
        frames: The frames to keep, as the first camera numbers them.
        offsets: By camera name, the offsets in frames from which to start, in place of sync.toml. They are refined by
            the motion even if the trial says `sync = false`.
        progress: Told how far the slow steps have come.

    Returns:
        The subject's `Trial`. Its `observations` can be fitted as they are, or with the masks by `with_outlines`.

    Raises:
        ReconError: The files are missing or faulty, or disagree with one another.
    """
    setup = read_setup(
        folder, cameras=cameras, people=1, offsets=offsets, keypoints=keypoints, masks=masks, progress=progress
    )
    given_masks = read_masks(setup, masks)
    given_keypoints = read_keypoints(setup, keypoints, masks=given_masks)
    alignment = align_cameras(
        setup, given_keypoints, given_masks, frames=frames, always_synchronise=offsets is not None, progress=progress
    )
    return build_trials(alignment, frames)[0]


def build_trials(alignment: Alignment, frames: slice = slice(None), *, at_most: int | None = None) -> list[Trial]:
    """Return a `Trial` for each person who is wanted, the subject's first. No file is read.

    Args:
        alignment: The aligned trial.
        frames: The trial's frames to keep. Each person gets those of them in which they are in view.
        at_most: If someone has more frames than this, only so many from the middle are kept.

    Raises:
        InputError: Someone is in none of the frames, there are too many, or there are masks but none in those frames.
    """
    trials = []
    for person, detections in alignment.detections.items():
        person_frames = frame_range(alignment.keypoints.source, detections, alignment.clocks, frames, at_most)
        trial = _trial_of(alignment, person, person_frames)
        if trial.is_subject:
            _require_masks_in(alignment.masks, person_frames)
            trial = _with_corrections(trial, alignment.corrections)
        trials.append(trial)
    return trials


def _trial_of(alignment: Alignment, person: int, frames: Array) -> Trial:
    setup = alignment.setup
    detections = alignment.detections[person]
    is_subject = person == alignment.subject
    settings = setup.settings if is_subject else setup.settings.model_copy(update={"height": None, "mass": None})
    return Trial(
        folder=setup.folder,
        settings=settings,
        rig=setup.require_rig(),
        frames=frames,
        observations=_observations(alignment, settings, detections, frames),
        masks=dict(alignment.masks),
        videos=dict(alignment.videos),
        clocks=dict(alignment.clocks),
        upside_down=alignment.upside_down,
        files=(*setup.files, *alignment.keypoints.files, *alignment.corrections.files),
        notes=(*alignment.notes, *_timing_notes(alignment, detections)),
        person=person,
        is_subject=is_subject,
        label=alignment.people.label(person),
        occlusion=alignment.people.occlusion_of(person, frames),
    )


def _observations(
    alignment: Alignment, settings: TrialSettings, detections: Mapping[str, Detections], frames: Array
) -> Observations:
    fps = alignment.setup.require_fps()
    every_camera = for_every_camera(detections, list(alignment.clocks))
    pixels, confidence = nearest_pictures(every_camera, alignment.clocks, frames)
    times = picture_times(alignment.clocks.values(), frames, fps)
    calibration = alignment.setup.require_rig().calibration
    return Observations(
        cameras=alignment.cameras,
        fps=fps,
        names=next(iter(detections.values())).names,
        keypoints=pixels,
        confidence=confidence,
        height_m=settings.height,
        mass_kg=settings.mass,
        keypoint_times=times,
        outline_times=times,
        surface=_water_surface(settings),
        find_lags="if significant" if settings.sync else "never",
        masks_in_step=alignment.masks_in_step,
        camera_draws=calibration.draws if calibration else {},
        clock_sigma_s={name: estimate.remaining_error / fps for name, estimate in alignment.offset_estimates.items()},
    )


def _water_surface(settings: TrialSettings) -> Array | None:
    """The upward direction and the water's level along it, as (4,); None in air, or if the level is unknown."""
    if settings.water_level is None or settings.medium == "air":
        return None
    return np.append(axis_vector(settings.up), settings.water_level)


def _with_corrections(trial: Trial, corrections: Corrections) -> Trial:
    masks = dict(trial.masks)
    for name, footage in corrections.masks.items():
        drawn = TimedFootage(footage=footage, clock=trial.clocks[name])
        masks[name] = replace(masks[name], corrected=drawn) if name in masks else drawn
    return replace(
        trial,
        observations=corrections.applied(trial.observations, trial.clocks, trial.frames),
        masks=masks,
        notes=(*trial.notes, *corrections.notes),
    )


def _require_masks_in(masks: Mapping[str, TimedFootage], frames: Array) -> None:
    if masks and not any(np.isin(timed.frames, frames).any() for timed in masks.values()):
        folder = next(iter(masks.values())).footage.path.parent
        raise InputError(
            f"{folder} has no mask for frames {frames[0]} to {frames[-1]}. "
            "Number the masks as the keypoints are, or use --no-masks."
        )


def _timing_notes(alignment: Alignment, detections: Mapping[str, Detections]) -> list[str]:
    """Notes on the cameras' offsets, and on cameras that start or stop at different times."""
    notes = []
    clocks = alignment.clocks
    offsets = ", ".join(f"{name} {clock.offset:+g}" for name, clock in clocks.items() if clock.offset)
    if offsets:
        if any(clock.offset != alignment.setup.clocks[name].offset for name, clock in clocks.items()):
            how = "The cameras are out of step, and were aligned by the motion"
        else:
            how = "The cameras were aligned"
        notes.append(f"{how}. Their offsets in frames: {offsets}.")
    spans = camera_spans(detections, clocks)
    if len(set(spans.values())) > 1:
        covered = ", ".join(f"{name} {span.first} to {span.last}" for name, span in spans.items())
        notes.append(f"The cameras' keypoints cover different frames: {covered}.")
    return notes
