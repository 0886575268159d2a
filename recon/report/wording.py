"""The result in plain words: the measures' labels, and how far to trust it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from recon.kinematics.metrics import Metrics
from recon.kinematics.phrases import frames_text
from recon.kinematics.skills import skill_named
from recon.kinematics.skills.skill import Measure, Skill
from recon.results.result import Result
from recon.results.run_json import RunRecord
from recon.results.trial_record import CalibrationRecord

Grade = Literal["good", "fair", "check"]

_SPEED = Measure(
    name="mean_speed_m_s", label="Speed", unit="m/s", meaning="Average speed of the body's centre of mass."
)
_DEPTH = Measure(name="depth_m", label="Depth", unit="m", meaning="Average depth of the centre of mass.")
_FRONTAL_AREA = Measure(
    name="frontal_area_m2",
    label="Frontal area",
    unit="m\N{SUPERSCRIPT TWO}",
    decimals=3,
    meaning="Average area of the body seen from ahead.",
)
_DISTANCE = Measure(name="distance_m", label="Distance", unit="m", meaning="From the first frame to the last.")
_SIZE = (
    Measure(name="height_m", label="Height", unit="m"),
    Measure(name="volume_l", label="Volume", unit="l", decimals=1),
    Measure(name="mass_kg", label="Mass", unit="kg", decimals=1),
)


@dataclass(frozen=True, kw_only=True)
class _Limits:
    """The largest value of an error that is good, and the largest that is fair."""

    good: float
    fair: float

    def grade(self, error: float) -> Grade:
        if error <= self.good:
            return "good"
        return "fair" if error <= self.fair else "check"


_LIMB_SIGMA_MM = _Limits(good=12, fair=30)
_CALIBRATION_ERROR_MM = _Limits(good=5, fair=15)
_OUTLINE_DISAGREEMENT = _Limits(good=0.07, fair=0.2)  # as a share, in the worst camera
_EMPTY_FRAMES = _Limits(good=0, fair=0.3)  # as a share


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One line of the report's verdict on a result."""

    subject: str
    grade: Grade
    text: str


def reported_measures(skill: Skill | None) -> list[Measure]:
    """The measures that the report shows where a trial has them, in order: those of any trial, and the `skill`'s."""
    of_skill = [measure for measure in skill.measures if measure.in_report] if skill else []
    return [_SPEED, *of_skill, _DEPTH, _FRONTAL_AREA, _DISTANCE]


@dataclass(frozen=True, kw_only=True)
class Figure:
    """One measure of a result, as text."""

    measure: Measure
    value: str
    sigma: str  # such as "± 0.02"; empty if the result has none

    @property
    def text(self) -> str:
        """Such as "1.52 ± 0.02 m/s"."""
        return " ".join(filter(None, (self.value, self.sigma, self.measure.unit)))


def figures(metrics: Metrics, measures: Iterable[Measure]) -> list[Figure]:
    """Those of the `measures` that the `metrics` have."""
    sigma = metrics.sigma or {}
    return [
        Figure(
            measure=measure,
            value=f"{metrics[measure.name]:z.{measure.decimals}f}",
            sigma=sigma_text(sigma.get(measure.name), measure.decimals),
        )
        for measure in measures
        if measure.name in metrics
    ]


def size_figures(metrics: Metrics) -> list[Figure]:
    """The height, the volume and the mass, as far as the `metrics` have them."""
    return figures(metrics, _SIZE)


def sigma_text(sigma: float | None, decimals: int) -> str:
    """Such as "± 0.02", or nothing for None. It is at least one in the last digit, so that no measure looks exact."""
    if sigma is None:
        return ""
    step = 10.0**-decimals
    return f"\N{PLUS-MINUS SIGN} {max(round(sigma, decimals), step):.{decimals}f}"


def absences(metrics: Metrics) -> list[tuple[str, str]]:
    """The labels of what was not measured, with the reason. Measures that share a reason are listed together."""
    skill = skill_named(metrics.skill)
    of_skill = (*skill.measures, *skill.curves) if skill else ()
    labels = {measure.name: measure.label for measure in (*_SIZE, _FRONTAL_AREA, *of_skill)}
    labels_by_reason: dict[str, list[str]] = {}
    for name, reason in (metrics.absent or {}).items():
        labels_by_reason.setdefault(reason, []).append(labels.get(name, name.replace("_", " ").capitalize()))
    return [(", ".join(listed), reason) for reason, listed in labels_by_reason.items()]


def frame_notes(run: RunRecord) -> list[str]:
    """A sentence for each kind of frame, if there are any, that the images do not determine."""
    kinds = {
        "Bridged from their neighbours": run.frames.bridged,
        "Left empty, as fewer than two cameras saw them": run.frames.unseen,
        "Left empty, as no body was found that agrees with the images": run.frames.rejected,
    }
    return [f"{meaning}: {frames_text(spans)}." for meaning, spans in kinds.items() if spans]


def findings(result: Result) -> list[Finding]:
    """The verdicts on the result's accuracy, calibration, outlines and frames; then each doubt, and each other note."""
    run = result.run
    doubts = _doubts(result)
    said = {doubt.text for doubt in doubts}
    notes = [Finding(subject="Input", grade="fair", text=note) for note in run.notes if note not in said]
    return [_accuracy(result), _calibration(run.calibration), _outlines(run), _frames(result), *doubts, *notes]


def _doubts(result: Result) -> list[Finding]:
    found = []
    doubts = result.run.doubts
    if doubts:
        found += [Finding(subject="Body part", grade="check", text=conflict.note) for conflict in doubts.conflicts]
        found += [Finding(subject="Body part", grade="check", text=limb.note) for limb in doubts.sought_limbs]
        found += [Finding(subject="Joints", grade="check", text=joints.note) for joints in doubts.empty_joints]
        found += [Finding(subject="Camera", grade="check", text=view.note) for view in doubts.stray_views]
    absent = result.metrics.absent or {}
    if "volume_l" in absent:
        found.append(Finding(subject="Body size", grade="check", text=absent["volume_l"]))
    return found


def _accuracy(result: Result) -> Finding:
    text = (
        f"The limb joints are expected to be about {result.limb_sigma_mm:.0f} mm from their true place. "
        "This is the fit's own estimate, not a comparison."
    )
    grade = _LIMB_SIGMA_MM.grade(result.limb_sigma_mm)
    if result.run.doubts and result.run.doubts.empty_joints:
        grade = "check"
        text += " It leaves out the joints that are too uncertain to give."
    return Finding(subject="Accuracy", grade=grade, text=text)


def _calibration(calibration: CalibrationRecord | None) -> Finding:
    if calibration is None:
        text = "The cameras were read from a file, so their accuracy was not measured here."
        return Finding(subject="Calibration", grade="fair", text=text)
    grade: Grade
    if calibration.held_out is None:
        grade = "check"
        text = "The frame has too few points to test the calibration."
    else:
        error = calibration.held_out.rms_mm
        grade = _CALIBRATION_ERROR_MM.grade(error)
        text = (
            f"Points of the calibration frame that were kept back as a test came out {error:.1f} mm from their place."
        )
    cameras = calibration.cameras.items()
    wrong_clicks = [f"{', '.join(camera.left_out_px)} in {name}" for name, camera in cameras if camera.left_out_px]
    if wrong_clicks:
        text += f" These clicks were wrong, and were left out: {'; '.join(wrong_clicks)}."
    return Finding(subject="Calibration", grade=grade, text=text)


def _outlines(run: RunRecord) -> Finding:
    cameras = run.fit.cameras.items()
    shares = {name: camera.outline_agreement for name, camera in cameras if camera.outline_agreement is not None}
    if not shares and run.options.method == "hull":
        text = "The body was fitted to a visual hull, as a baseline. Its errors are larger than the estimate above."
        return Finding(subject="Method", grade="check", text=text)
    if not shares:
        text = "No silhouettes were used. The body's shape, hands, feet and head are therefore mostly assumed."
        return Finding(subject="Outlines", grade="fair", text=text)
    worst = min(shares, key=lambda name: shares[name])
    grade = _OUTLINE_DISAGREEMENT.grade(1 - shares[worst])
    text = f"{np.mean(list(shares.values())):.0%} of the body's outline lies within 25 mm of the silhouettes."
    if grade != "good":
        text += f" {worst} agrees least ({shares[worst]:.0%}): its timing, calibration or masks may be off."
    elif run.doubts and (run.doubts.conflicts or run.doubts.stray_views):
        grade = "fair"
        text += " That is in a typical frame; the exceptions are below."
    return Finding(subject="Outlines", grade=grade, text=text)


def _frames(result: Result) -> Finding:
    cameras = result.run.fit.cameras.values()
    sentences = frame_notes(result.run) or ["Every frame was seen by at least two cameras."]
    swapped = sum(camera.frames_swapped for camera in cameras)
    if swapped:
        sentences.append(f"Left and right were mixed up in {swapped} camera images, and were put back.")
    strays = sum(camera.stray_keypoints for camera in cameras)
    if strays:
        sentences.append(f"{strays} keypoints were far off, and were given little weight.")
    return Finding(subject="Frames", grade=_EMPTY_FRAMES.grade(1 - result.known.mean()), text=" ".join(sentences))
