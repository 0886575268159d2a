"""The steps from a trial's folder to its observations."""

import shutil
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

import recon
from fitting import fit_body
from recon import InputError
from recon.results.run_json import ClockRecord
from recon.trial import rig
from recon.trial.agreement import reconcile
from recon.trial.alignment import align_cameras
from recon.trial.clock import Clock
from recon.trial.keypoints import detected_keypoints, read_keypoints
from recon.trial.loading import build_trials
from recon.trial.masks import detected_masks, read_masks
from recon.trial.setup import read_setup
from recon.validation.references import digitised_joints


@pytest.fixture(scope="module")
def setup(kick_folder):
    return read_setup(kick_folder)


@pytest.fixture(scope="module")
def keypoints(setup):
    return read_keypoints(setup)


@pytest.fixture
def calibrate(monkeypatch):
    counted = Mock(wraps=rig.calibrate)
    monkeypatch.setattr(rig, "calibrate", counted)
    return counted


def with_view(keypoints, camera, view):
    return replace(keypoints, detections=keypoints.detections | {camera: view})


def test_the_rig_is_calibrated_once_for_any_number_of_ranges(kick_folder, calibrate):
    setup = read_setup(kick_folder)
    alignment = align_cameras(setup, read_keypoints(setup), read_masks(setup))
    (whole,) = build_trials(alignment)
    (part,) = build_trials(alignment, slice(10, 25))
    assert calibrate.call_count == 1
    assert part.frames.tolist() == list(range(10, 25))
    np.testing.assert_array_equal(part.observations.keypoints, whole.observations.keypoints[10:25])


def test_sync_calibrates_once_and_ignores_the_offsets_that_it_replaces(trial, calibrate):
    shutil.rmtree(trial / "masks")
    (trial / "sync.toml").write_text("not even TOML")
    offsets = recon.synchronise(trial)
    assert calibrate.call_count == 1
    np.testing.assert_allclose([offset.frames for offset in offsets.values()], 0, atol=0.3)


def test_without_a_calibration_the_videos_name_the_cameras(tmp_path, write_video):
    (tmp_path / "trial.toml").write_text("")
    for name in ("left", "right", "spare"):
        write_video(tmp_path / f"videos/{name}.mp4", np.zeros((2, 32, 48), np.uint8), rate=50)
    setup = read_setup(tmp_path, cameras=["left", "right"], calibration="optional")
    assert setup.rig is None
    assert setup.camera_names == list(setup.videos) == ["left", "right"]
    assert setup.fps == 50
    with pytest.raises(InputError, match="has no calibration"):
        read_keypoints(setup)
    with pytest.raises(InputError, match="has no calibration"):
        read_setup(tmp_path)


def test_a_calibration_that_is_ignored_is_not_solved(kick_folder, calibrate):
    assert read_setup(kick_folder, calibration="ignored").cameras == ()
    calibrate.assert_not_called()


def test_what_the_trial_declares_of_its_own_files_does_not_apply_to_a_detectors(kick, setup, keypoints):
    declared = {"keypoint_origin": "bottom-left", "turn": {"cam2": 180}, "joint_names": {"neck": "nose"}}
    setup = replace(setup, settings=setup.settings.model_copy(update={**declared, "mask_offset": 3}))
    nowhere = Path("in memory")
    in_memory = {name: replace(view, path=nowhere) for name, view in reversed(keypoints.detections.items())}
    detected = detected_keypoints(setup, in_memory, source=nowhere)
    (trial,) = build_trials(align_cameras(setup, detected, detected_masks(setup, setup.folder / "masks")))
    expected = np.stack([view.pixels for view in keypoints.detections.values()], axis=1)
    np.testing.assert_array_equal(trial.observations.keypoints, expected)
    np.testing.assert_array_equal(trial.masks["cam2"].mask(5), kick.masks(5)[1])
    assert trial.files == setup.files


def test_aligning_changes_nothing_that_it_is_given(setup, keypoints):
    view = keypoints.detections["cam2"]
    upside_down = with_view(keypoints, "cam2", replace(view, pixels=[2047, 899] - view.pixels))
    masks = read_masks(setup)
    for _ in range(2):
        alignment = align_cameras(setup, upside_down, masks)
        assert alignment.upside_down == ("cam2",)
        assert alignment.masks["cam2"].footage.turn == 180
        np.testing.assert_allclose(alignment.detections[1]["cam2"].pixels, view.pixels)
    assert masks.footage["cam2"].turn == 0


def test_a_camera_that_started_earlier_has_a_positive_offset(setup, keypoints):
    view = keypoints.detections["cam3"]
    early = with_view(keypoints, "cam3", replace(view, frames=view.frames + 5))
    declared = replace(setup, clocks=setup.clocks | {"cam3": setup.clocks["cam3"].shifted(2)})
    alignment = align_cameras(declared, early, read_masks(setup, False))
    assert [clock.offset for clock in alignment.clocks.values()] == [0, 0, 5, 0]
    assert alignment.offset_estimates["cam3"].frames == pytest.approx(5, abs=0.3)
    assert declared.clocks["cam3"].offset == 2


def test_an_offset_that_too_few_frames_show_gets_a_note_and_no_correction(setup, keypoints):
    view = keypoints.detections["cam3"].rows(np.arange(12, 24))
    brief = with_view(keypoints, "cam3", replace(view, frames=view.frames + 4))
    agreement = reconcile(brief.source, setup.cameras, brief.detections, setup.clocks, np.arange(40))
    assert not any(clock.offset for clock in agreement.clocks.values())
    assert any(note.startswith("cam3 may be out of step") for note in agreement.notes)


@pytest.mark.parametrize("rate", [12.5, 30])
def test_times_in_a_table_count_the_frames_of_its_own_camera(rate, trial, keypoints):
    path = trial / "keypoints/cam2.csv"
    table = pd.read_csv(path)
    table.insert(0, "time (s)", table.pop("frame") / rate)
    table.to_csv(path, index=False)
    with (trial / "trial.toml").open("a") as settings:
        settings.write(f"\ncamera_fps = {{ cam2 = {rate} }}\n")
    view = read_keypoints(read_setup(trial)).detections["cam2"]
    np.testing.assert_array_equal(view.frames, keypoints.detections["cam2"].frames)


def test_one_table_of_times_for_cameras_of_different_rates_is_refused(trial):
    tables = {path.stem: pd.read_csv(path) for path in (trial / "keypoints").iterdir()}
    table = pd.concat(tables, names=["camera"]).reset_index(0).sort_values("frame", kind="stable")
    table.insert(0, "time (s)", table.pop("frame") / 25)
    table.to_csv(trial / "all.csv", index=False)
    assert len(read_keypoints(read_setup(trial), trial / "all.csv").detections) == 4
    with (trial / "trial.toml").open("a") as settings:
        settings.write("\ncamera_fps = { cam2 = 12.5 }\n")
    with pytest.raises(InputError, match=r"all\.csv has times for cameras of different frame rates"):
        read_keypoints(read_setup(trial), trial / "all.csv")


def test_digitised_times_count_the_frames_of_their_own_camera(kick_result, kick, tmp_path):
    result = recon.load_result(kick_result)
    half_rate = ClockRecord.of(Clock(ticks=2.0 * np.arange(20)))
    result = replace(result, run=result.run.model_copy(update={"clocks": result.run.clocks | {"cam2": half_rate}}))
    for camera, frames in zip(result.cameras[:2], [np.arange(40), np.arange(0, 40, 2)], strict=True):
        x, y = camera.project(kick.joints[frames, 0]).T
        table = pd.DataFrame({"time (s)": frames / 25, "joint": "left_ankle", "x": x, "y": y})
        table.to_csv(tmp_path / f"{camera.name}.csv", index=False)
    np.testing.assert_allclose(digitised_joints(result, tmp_path, {})[::2, 0], kick.joints[::2, 0], atol=1e-3)


def test_a_corrected_joint_that_the_detector_missed_becomes_a_keypoint(trial):
    path = trial / "keypoints/cam1.csv"
    table = pd.read_csv(path)
    is_missed = table.joint == "left_wrist"
    table[~is_missed].to_csv(path, index=False)
    (trial / "corrections/keypoints").mkdir(parents=True)
    table[is_missed & (table.frame == 5)].to_csv(trial / "corrections/keypoints/cam1.csv", index=False)
    observations = recon.load_trial(trial, masks=False).observations
    assert np.flatnonzero(observations.weights[:, 0, observations.names.index("left_wrist")]).tolist() == [5]


def observations_with(setup, keypoints, clocks, frames=slice(None)):
    trusted = replace(setup, clocks=setup.clocks | clocks, settings=setup.settings.model_copy(update={"sync": False}))
    (trial,) = build_trials(align_cameras(trusted, keypoints, read_masks(setup, False)), frames)
    return trial.observations


def at_half_rate(keypoints, camera):
    """The keypoints with only the camera's even frames, which it numbers 0, 1, 2, and its clock."""
    even = keypoints.detections[camera].rows(np.arange(0, 40, 2))
    return with_view(keypoints, camera, replace(even, frames=np.arange(20))), Clock(ticks=2.0 * np.arange(20))


def test_a_half_rate_cameras_pictures_are_listed_as_they_are_with_their_times(setup, keypoints):
    slow, clock = at_half_rate(keypoints, "cam2")
    observations = observations_with(setup, slow, {"cam2": clock}, slice(10, 15))
    np.testing.assert_allclose(observations.keypoint_times[:, 0], np.arange(5) / 25)
    np.testing.assert_allclose(observations.keypoint_times[:, 1], np.array([0, 2, 2, 4, 4]) / 25)
    pictures = keypoints.detections["cam2"].pixels[[10, 12, 12, 14, 14]]
    np.testing.assert_array_equal(observations.keypoints[:, 1], pictures)


def test_a_fraction_of_a_frame_moves_the_times_and_not_the_keypoints(setup, keypoints):
    observations = observations_with(setup, keypoints, {"cam3": Clock(offset=0.25)})
    np.testing.assert_allclose(observations.keypoint_times[:, 2], (np.arange(40) - 0.25) / 25)
    np.testing.assert_array_equal(observations.keypoints[:, 2], keypoints.detections["cam3"].pixels)


def test_no_picture_stands_for_the_frames_of_a_long_gap(setup, keypoints):
    kept = np.delete(np.arange(40), np.arange(20, 26))
    view = replace(keypoints.detections["cam2"].rows(kept), frames=np.arange(len(kept)))
    observations = observations_with(setup, with_view(keypoints, "cam2", view), {"cam2": Clock(ticks=1.0 * kept)})
    assert np.flatnonzero(observations.weights[:, 1].any(axis=-1)).tolist() == kept.tolist()


def test_a_correction_has_the_time_of_its_picture(trial):
    (trial / "sync.toml").write_text("[offsets]\ncam2 = 0.25\n")
    (trial / "trial.toml").write_text((trial / "trial.toml").read_text() + "sync = false\n")
    (trial / "corrections/keypoints").mkdir(parents=True)
    (trial / "corrections/keypoints/cam2.csv").write_text("frame,joint,x,y\n6,neck,500,400\n7,neck,540,400\n")
    clicks = recon.load_trial(trial, masks=False).observations.clicks
    assert clicks.pixels[np.isfinite(clicks.pixels)].tolist() == [500, 400, 540, 400]
    np.testing.assert_allclose(clicks.times[[6, 7], 1], np.array([5.75, 6.75]) / 25)


def test_two_half_rate_cameras_cost_the_fit_little(kick, setup, keypoints):
    slow, clock = at_half_rate(keypoints, "cam2")
    slow, _ = at_half_rate(slow, "cam4")
    fit = fit_body(observations_with(setup, slow, {"cam2": clock, "cam4": clock}))
    at_full_rate = fit_body(observations_with(setup, keypoints, {}))
    assert kick.error_mm(fit.joints) < kick.error_mm(at_full_rate.joints) + 3
