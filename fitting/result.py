"""What the fitter returns."""

from dataclasses import dataclass

from calibration.common import Array
from fitting.body.motion import Motion
from fitting.body.shape import Shape
from fitting.diagnostics.uncertainty import Draws
from fitting.errors import FitError
from fitting.report import FitReport


@dataclass(frozen=True, kw_only=True)
class FailedStretch:
    """A part of a long trial that was seen, but could not be fitted."""

    frames: slice  # indices into the observations; it overlaps its neighbours, which may have a result
    error: FitError


@dataclass(frozen=True, kw_only=True)
class Fit:
    """A body fitted to a trial. Lengths are in metres, in the cameras' world."""

    motion: Motion
    names: tuple[str, ...]  # of the reported points
    joints: Array  # (frame, name, 3); NaN where the images do not determine a joint
    sigma: Array  # (frame, name): the expected RMS 3D error
    scale_sigma: float  # the standard error of the body's size that the rig causes, as a share of it
    known: Array  # (frame,): whether the frame has a result
    bridged: Array  # (frame,): known only from its neighbours
    rejected: Array  # (frame,): seen, but left empty because no body was found that agrees with the images there
    draws: Draws  # random bodies about the fitted one, which give the uncertainty of anything derived from it
    report: FitReport
    shape: Shape
    conflicts: Array  # (frame, camera, part): whether that outline contradicts that one of `PARTS`
    sought: Array  # (frame, part): whether it was sought in the silhouettes, since no keypoints place it
    stray_views: Array  # (frame, camera): whether that view was left out, since it disagrees with the others
    failures: tuple[FailedStretch, ...] = ()
