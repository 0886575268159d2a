"""What a result says of a part, a view or a body size that is in doubt."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import recon
from fitting import fit_body
from fitting.body.files import DEFAULT_BODY
from fitting.body.parts import PART
from recon.cli.summaries import measures_text, run_text
from recon.kinematics.body_size import SizeErrors, body_size, unseen_girth
from recon.report.page import write_report
from recon.report.wording import findings
from recon.results.record import run_record
from recon.results.result import assemble
from recon.results.run_json import RunOptions
from recon.results.store import write_result

ERRORS = SizeErrors(height_m=0.02, volume_share=0.05)


@pytest.fixture(scope="module")
def fitted(kick_folder):
    trial = recon.load_trial(kick_folder, masks=False, frames=slice(10, 20))
    return trial, fit_body(trial.observations)


def stored(trial, fit, folder):
    """The result of `fit`, as it is read back from `folder`, which also gets its report."""
    options = RunOptions(cameras=list(trial.clocks), masks=False, method="silhouettes", cutoff_hz=None)
    result = assemble(trial, fit, run_record(trial, fit, options, DEFAULT_BODY))
    write_result(result, folder)
    write_report(trial, result, folder / "report.html", lambda *_: None)
    return recon.load_result(folder)


def test_notes_name_the_part_the_camera_and_the_frames(fitted, tmp_path):
    trial, fit = fitted
    conflicts = np.zeros_like(fit.conflicts)
    conflicts[2:5, 0, PART["right shank"]] = conflicts[2:6, 2, PART["right foot"]] = True
    stray_views = np.zeros_like(fit.stray_views)
    stray_views[7:, 1] = True
    sought = np.zeros_like(fit.sought)
    sought[:3, [PART["left upper arm"], PART["left forearm"]]] = True
    joints = fit.joints.copy()
    joints[:4, fit.names.index("left_ankle")] = np.nan
    sigma = fit.sigma + 0 * joints[..., 0]
    doubted = replace(fit, conflicts=conflicts, sought=sought, stray_views=stray_views, joints=joints, sigma=sigma)
    result = stored(trial, doubted, tmp_path)

    to_check = " ".join(finding.text for finding in findings(result) if finding.grade == "check")
    for said in (run_text(result.run), (tmp_path / "report.html").read_text(encoding="utf-8"), to_check):
        assert "cam1 and cam3 contradict the right shank and right foot in frames 12-15" in said
        assert "cam2 disagrees with the other cameras in frames 17-19" in said
        assert "No keypoints place the left upper arm and left forearm in frames 10-12" in said
        assert "the left ankle in frames 10-13" in said
    assert result.metrics.sigma["height_m"] > 0.03 * result.metrics.height_m
    assert result.run.doubts.stray_views[0].frames == [(17, 19)]
    knee = result.kinematics.angle_names.index("left_knee_flexion")
    assert result.kinematics.angle_from_prior[:, knee].tolist() == [True] * 4 + [False] * 6


def test_a_giant_keeps_its_movement_and_has_no_size(fitted, tmp_path):
    trial, fit = fitted
    giant = replace(fit.motion.body, template=1.45 * fit.motion.body.template)
    result = stored(trial, replace(fit, motion=replace(fit.motion, body=giant)), tmp_path)
    assert not {"height_m", "volume_l", "mass_kg", "segments", "frontal_area_m2"} & set(result.metrics)
    assert not (tmp_path / "segments.csv").exists()
    assert "depth_m" in result.metrics
    assert "Not measured: Height, Volume, Mass" in measures_text(result.metrics)
    assert [finding.grade for finding in findings(result) if finding.subject == "Body size"] == ["check"]
    assert result.run.doubts is None


@pytest.mark.parametrize(
    ("height_m", "volume_l", "mass_kg", "measured", "given"),
    [
        (2.13, 168, 173, {}, set()),
        (1.70, 125, 129, {"height_was_measured": True}, {"height_m"}),
        (1.80, 110, 70, {"mass_was_measured": True}, {"mass_kg"}),
        (1.70, 125, 129, {"mass_was_measured": True}, {"height_m", "volume_l", "mass_kg"}),
        (2.15, 110, 113, {"height_was_measured": True}, {"height_m", "volume_l", "mass_kg"}),
        (1.10, 18, 19, {}, {"height_m", "volume_l", "mass_kg"}),
    ],
)
def test_a_rare_size_is_given_only_if_it_was_measured(height_m, volume_l, mass_kg, measured, given):
    size = body_size(SimpleNamespace(volume_l=[volume_l], mass_kg=[mass_kg]), height_m, ERRORS, **measured)
    assert set(size.measures) == set(size.sigma) == given
    assert set(size.absent) >= {"height_m", "volume_l", "mass_kg"} - given


def test_opposite_cameras_leave_the_girth_open_and_square_ones_do_not():
    def unseen(*centres):
        cameras = [SimpleNamespace(centre=np.array(centre)) for centre in centres]
        return unseen_girth(cameras, places=np.zeros((1, 3)), long_axes=np.array([[1.0, 0, 0]]))

    assert unseen((0, 4, 0), (0, -4, 0), (3, 4, 0)) == pytest.approx(1)
    assert unseen((0, 4, 0), (0, 0, -2)) == pytest.approx(0)
