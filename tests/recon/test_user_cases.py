"""What goes wrong with real trials. Each case gives the clean result, or a message that names it."""

import json
import shutil
from dataclasses import replace
from fractions import Fraction
from unittest.mock import Mock

import cv2
import numpy as np
import pandas as pd
import pytest
from scipy.spatial.transform import Rotation

import recon
from calibration import Offsets
from fitting import fit_body, trace_outline
from recon import InputError
from recon.formats.cameras import write_cameras
from recon.formats.declared import Declared
from recon.formats.trajectories import read_trajectories
from recon.pipeline.sync import CameraOffset


@pytest.fixture(scope="module")
def clean(kick_folder):
    return recon.load_trial(kick_folder).observations


def declare(trial, text):
    (trial / "trial.toml").write_text((trial / "trial.toml").read_text() + text + "\n")


def change(paths, how):
    for path in list(paths):
        how(pd.read_csv(path)).to_csv(path, index=False)


def assert_clean(trial, clean, atol=1e-6):
    loaded = recon.load_trial(trial)
    np.testing.assert_allclose(loaded.observations.keypoints, clean.keypoints, atol=atol)
    point = np.array([2.5, 0.3, -1])
    for camera, expected in zip(loaded.observations.cameras, clean.cameras, strict=True):
        np.testing.assert_allclose(camera.project(point), expected.project(point), atol=0.02)
    return loaded


def shift(trial, camera, frames):
    """The camera starts `frames` earlier, or later if negative."""
    path = trial / f"keypoints/{camera}.csv"
    change([path], lambda table: table.assign(frame=table.frame + frames).query("frame >= 0"))
    folder = (trial / "masks" / camera).rename(trial / "old")
    (trial / "masks" / camera).mkdir()
    for mask in list(folder.iterdir()):
        frame = int(mask.stem) + frames
        if frame >= 0:
            mask.rename(trial / "masks" / camera / f"{frame:06d}.png")
    shutil.rmtree(folder)


def test_every_file_as_a_european_spreadsheet_saves_it(trial, clean):
    for path in [*trial.glob("keypoints/*"), *trial.glob("calibration/*")]:
        text = pd.read_csv(path).iloc[:, ::-1].to_csv(sep=";", decimal=",", index=False).upper()
        path.write_text("Swimmer 12, take 3\n\n" + text.replace("\n", "\n\n", 3), "utf-8-sig", newline="\r\n")
    assert_clean(trial, clean)


@pytest.mark.parametrize("where", ["trial.toml", "header"])
def test_control_points_in_millimetres(where, trial, clean):
    change([trial / "calibration/frame.csv"], lambda t: t.assign(x=1000 * t.x, y=1000 * t.y, z=1000 * t.z))
    if where == "header":
        change([trial / "calibration/frame.csv"], lambda t: t.rename(columns={a: f"{a} (mm)" for a in "xyz"}))
    else:
        declare(trial, 'units = "mm"')
    assert_clean(trial, clean)


@pytest.mark.parametrize(("part", "key"), [("calibration", "calibration_origin"), ("keypoints", "keypoint_origin")])
def test_a_bottom_left_origin_is_noticed_and_can_be_declared(part, key, trial, clean):
    change(trial.glob(f"{part}/cam*"), lambda table: table.assign(y=899 - table.y))
    with pytest.raises(recon.ReconError, match=f"other edge.*{key}"):
        recon.load_trial(trial)
    declare(trial, f'{key} = "bottom-left"')
    assert_clean(trial, clean)


def test_a_trial_of_dltdv_files(trial, tmp_path):
    recon.calibrate_trial(trial, tmp_path / "c.toml", model="dlt11")
    recon.convert(tmp_path / "c.toml", trial / "coefs.csv", to="dlt", to_origin="matlab-bottom-left")
    recon.convert(
        trial / "keypoints", trial / "xypts.csv", to="xypts", to_origin="matlab-top-left", image_size=(2048, 900)
    )
    declare(trial, f"cameras = '{tmp_path / 'c.toml'}'")
    expected = recon.load_trial(trial).observations
    (trial / "trial.toml").write_text('fps = 25\ncameras = "coefs.csv"\nkeypoints = "xypts.csv"\n')
    for line in (
        'calibration_origin = "matlab-bottom-left"',
        'units = "m"',
        'keypoint_origin = "matlab-top-left"',
        'up = "z"',
    ):
        with pytest.raises(InputError, match=line.split()[0]):
            recon.load_trial(trial)
        declare(trial, line)
    assert_clean(trial, expected, atol=1e-4)


def test_a_wrong_calibration_is_named_and_left_out_or_refused(kick, trial):
    cameras = list(kick.cameras)
    turn = Rotation.from_euler("x", 2, degrees=True).as_matrix()
    cameras[2] = replace(cameras[2], rotation=turn @ cameras[2].rotation, translation=turn @ cameras[2].translation)
    write_cameras(trial / "wrong.toml", cameras)
    declare(trial, 'cameras = "wrong.toml"')
    loaded = recon.load_trial(trial)
    assert [camera.name for camera in loaded.observations.cameras] == list(loaded.masks) == ["cam1", "cam2", "cam4"]
    assert "cam3 misses" in loaded.notes[0]


def test_cameras_are_matched_by_name_and_the_rest_reported(kick, trial, clean):
    names = ["cam_10", "cam_02", "left", "cam_04"]
    renamed = [replace(camera, name=name) for camera, name in zip(clean.cameras, names, strict=True)]
    write_cameras(trial / "all.toml", [*renamed, *(replace(renamed[0], name=f"spare{n}") for n in range(40))])
    for part in ("keypoints/cam1.csv", "masks/cam1"):
        (trial / part).rename(trial / part.replace("cam1", "Cam10"))
    declare(trial, 'cameras = "all.toml"\ncamera_names = { left = "cam3" }')
    assert "spare39" in assert_clean(trial, clean).notes[0]


def test_other_joint_names_can_be_paired(trial, clean):
    change(
        trial.glob("keypoints/*"),
        lambda t: t.replace({"left_knee": "Genou G", "right_hip": "RHip", "left_hip": "hip_l"}),
    )
    declare(trial, '[joint_names]\n"genou g" = "left_knee"')
    assert_clean(trial, clean)


@pytest.mark.parametrize(
    ("size", "remedy"), [((1024, 450), "one size"), ((900, 2048), "turn"), ((2048, 904), "image_padding = 4")]
)
def test_footage_of_another_size(size, remedy, trial, clean, write_video):
    write_cameras(trial / "cameras.toml", clean.cameras)
    (trial / "trial.toml").write_text('fps = 25\ncameras = "cameras.toml"\n')
    write_video(trial / "videos/cam2.mp4", np.zeros((2, *size[::-1]), np.uint8))
    with pytest.raises(InputError, match=f"{size[0]}x{size[1]}, but cam2 is calibrated for 2048x900.*{remedy}"):
        recon.load_trial(trial, masks=False)
    if "padding" in remedy:
        declare(trial, remedy)
        assert recon.load_trial(trial, masks=False).observations.cameras[1].size == size


@pytest.mark.parametrize("turn", [90, 180])
def test_a_turned_camera_gives_points_in_the_calibrations_frame(turn, kick, trial, clean, write_video):
    if turn == 90:
        change([trial / "keypoints/cam2.csv"], lambda table: table.assign(x=table.y, y=2047 - table.x))
        declare(trial, "turn = { cam2 = 90 }")
    else:  # Upside down is noticed without a declaration.
        change([trial / "keypoints/cam2.csv"], lambda table: table.assign(x=2047 - table.x, y=899 - table.y))
    masks = [cv2.imread(str(path), 0) for path in sorted(trial.glob("masks/cam2/*"))[:3]]
    shutil.rmtree(trial / "masks/cam2")
    write_video(trial / "masks/cam2.mp4", np.rot90(masks, turn // 90, (1, 2)))
    assert (assert_clean(trial, clean).masks["cam2"].mask(2) != masks[2]).sum() < 20


@pytest.mark.parametrize("tagged", [90, 0])
def test_a_rotation_tag_is_applied_only_if_the_calibration_saw_it(tagged, trial, write_video):
    image = np.zeros((900, 2048), np.uint8)
    image[:50, :50] = 255
    write_video(trial / "videos/cam1.mp4", [np.rot90(image, -1) if tagged else image], rotation=90)
    assert recon.load_trial(trial).videos["cam1"].image(0)[10, 10, 0] > 240


def test_the_videos_rate_is_used_and_dropped_frames_keep_their_times(trial, clean, write_video):
    (trial / "trial.toml").write_text("image_size = [2048, 900]\n")
    kept = np.delete(np.arange(40), [11, 12])
    blank = np.zeros((40, 900, 2048), np.uint8)
    write_video(trial / "videos/cam1.mp4", blank, Fraction(30000, 1001))
    write_video(trial / "videos/cam2.mp4", blank[:38], Fraction(30000, 1001), kept)
    change(
        [trial / "keypoints/cam2.csv"],
        lambda t: t[t.frame.isin(kept)].assign(frame=lambda t: np.searchsorted(kept, t.frame)),
    )
    loaded = recon.load_trial(trial, masks=False)
    assert loaded.observations.fps == pytest.approx(29.97, abs=1e-4)
    assert "variable frame rate" in loaded.notes[0]
    np.testing.assert_allclose(loaded.observations.keypoints[kept], clean.keypoints[kept], atol=1e-3)


def test_cameras_that_start_and_stop_at_other_times(kick, trial, tmp_path):
    for camera, frames in (("cam1", -3), ("cam2", 4), ("cam4", -6)):
        shift(trial, camera, frames)
    change([trial / "keypoints/cam1.csv"], lambda table: table.query("frame < 30"))
    result = recon.run(trial, tmp_path / "out", report=False)
    assert result.frames.tolist() == list(range(-3, 37))
    assert kick.error_mm(result.joints) < 9
    assert "cam2 +7, cam3 +3, cam4 -3" in result.run.notes[0]
    assert "cam1 0 to 29" in result.run.notes[1]
    assert recon.validate(tmp_path / "out", manual=trial / "keypoints")["mpjpe_mm"] < 60
    for suffix in ("c3d", "trc"):
        exported = recon.export_result(tmp_path / "out", suffix, tmp_path / f"a.{suffix}")
        np.testing.assert_allclose(read_trajectories(exported, Declared()).time, result.time, atol=1e-6)
    assert len(list(recon.export_result(tmp_path / "out", "ply", tmp_path / "ply").glob("*.ply"))) == 40


def test_masks_numbered_from_one_are_noticed(kick, trial, tmp_path):
    for mask in sorted(trial.glob("masks/*/*"), reverse=True):
        mask.rename(mask.with_stem(f"{int(mask.stem) + 1:06d}"))
    with pytest.raises(recon.ReconError, match="mask_offset = 1 "):
        recon.run(trial, tmp_path / "out", report=False)
    declare(trial, "mask_offset = 1")
    assert (recon.load_trial(trial).masks["cam1"].mask(5) == kick.masks(5)[0]).all()


def at_height(cameras, z):
    return tuple(camera.with_origin_at(np.array([0, 0, camera.centre[2] - z])) for camera in cameras)


def outline_below_the_horizon(mask, camera):
    y, x = np.nonzero(mask)
    above = camera.unproject(np.column_stack([x, y]).astype(float)).direction[:, 2] > 0
    mask[y[above], x[above]] = 0
    return trace_outline(mask, camera)


def test_what_is_above_the_water_is_unknown(kick):
    seen = kick.observations(masks=False)
    truth = recon.simulate(replace(kick.scenario, cameras=at_height(seen.cameras, -0.95)))
    level = float(np.percentile(truth.joints[..., 2], 85))
    cameras = at_height(seen.cameras, level - 0.001)  # So the surface is their horizon.
    truth = replace(truth, cameras=cameras)
    outlines = [list(map(outline_below_the_horizon, truth.masks(frame), cameras, strict=False)) for frame in range(40)]
    keypoints = np.stack([camera.project(truth.joints[:, :15]) for camera in cameras], axis=1)
    noisy = keypoints + np.random.default_rng(0).normal(0, 6, keypoints.shape)
    cut = replace(seen, cameras=cameras, keypoints=noisy, outlines=outlines, surface=np.array([0, 0, 1, level]))
    fit = fit_body(cut)
    above = truth.joints[..., 2] > level + 0.03
    assert np.nanmean(np.linalg.norm(fit.joints - truth.joints, axis=-1)[~above]) < 0.012
    assert np.nanmean(fit.sigma[above]) > 1.5 * np.nanmean(fit.sigma[~above])


def test_a_wrong_arm_in_one_view_is_counted(kick, clean):
    keypoints = clean.keypoints.copy()
    keypoints[10:20, 1, [8, 10], 1] += 150
    fit = fit_body(replace(clean, keypoints=keypoints))
    usual = fit_body(clean)
    assert fit.report.cameras["cam2"].stray_keypoints >= usual.report.cameras["cam2"].stray_keypoints + 15
    assert kick.error_mm(fit.joints) < kick.error_mm(usual.joints) + 3


def test_a_bystander_is_reported_and_can_be_chosen(kick, trial, clean):
    still = kick.joints[0, :15] + [1, 1.2, 0.3]
    rng = np.random.default_rng(0)
    for camera in kick.cameras[:3]:
        table = pd.read_csv(trial / f"keypoints/{camera.name}.csv")
        labels = rng.integers(2, size=40).repeat(15)
        x, y = np.tile(camera.project(still), (40, 1)).T
        both = [table.assign(person=labels), table.assign(person=1 - labels, x=x, y=y)]
        pd.concat(both).to_csv(trial / f"keypoints/{camera.name}.csv", index=False)
    assert "Person 1 was followed" in assert_clean(trial, clean).notes[0]
    declare(trial, "subject = 2")
    chosen = recon.load_trial(trial).observations.keypoints
    np.testing.assert_allclose(chosen[7, 1], kick.cameras[1].project(still), atol=1e-6)
    assert np.isnan(chosen[:, 3]).all()


def test_sixteen_cameras_need_four_times_the_triangulation_of_four(monkeypatch):
    """Work that grew with the pairs of cameras would need twenty times."""
    from calibration import triangulation

    solve = Mock(wraps=triangulation._minimum)
    monkeypatch.setattr(triangulation, "_minimum", solve)
    counts = {}
    for cameras in (4, 16):
        truth = recon.simulate(recon.Scenario(cameras=cameras, fps=25, seconds=0.6))
        solve.reset_mock()
        assert truth.error_mm(fit_body(truth.observations(masks=False)).joints) < 30
        counts[cameras] = solve.call_count
    assert 0 < counts[16] <= 4 * counts[4]


def flashing(onset, place, frames=30):
    """A bright thing crosses the picture, and a small light is on for three frames from `onset`."""
    images = np.random.default_rng(0).integers(60, 70, (frames, 180, 320)).astype(np.uint8)
    for frame, image in enumerate(images):
        cv2.circle(image, (20 + 9 * frame, 90), 14, 250, -1)
        lit = np.clip(frame + 0.5 - onset, 0, 1) if frame < onset + 3 else 0
        cv2.circle(image, place, 3, 65 + 150 * lit, -1)
    return images


def test_sync_from_a_flash_needs_no_calibration(command, write_video, tmp_path):
    (tmp_path / "trial.toml").write_text("")
    for name, onset, place in (("a", 6.1, (40, 20)), ("b", 13.8, (250, 160)), ("c", 3.25, (300, 30))):
        write_video(tmp_path / f"videos/{name}.mp4", flashing(onset, place))
    ok, said = command("sync", tmp_path)
    assert ok, said
    assert "b = 7." in (tmp_path / "sync.toml").read_text()
    offsets = recon.synchronise(tmp_path)
    np.testing.assert_allclose([offsets[name].frames for name in "abc"], [0, 7.7, -2.85], atol=0.1)
    np.testing.assert_allclose(offsets["b"].flash_pixel, (250, 160), atol=3)
    write_video(tmp_path / "videos/c.mp4", flashing(99, (300, 30)))
    ok, said = command("sync", tmp_path)
    assert not ok
    assert "No flash shows in c" in said


def keep_every_fourth_frame(trial, camera, start):
    """They are numbered from 0, beginning at `start`."""
    kept = range(start, 180, 4)
    path = trial / f"keypoints/{camera}.csv"
    table = pd.read_csv(path)
    table = table[table.frame.isin(kept)]
    table.assign(frame=(table.frame - start) // 4).to_csv(path, index=False)
    for mask in sorted((trial / "masks" / camera).iterdir()):
        if int(mask.stem) in kept:
            mask.rename(mask.with_stem(f"f{kept.index(int(mask.stem))}"))
        else:
            mask.unlink()


def test_the_silhouettes_do_not_settle_an_offset_that_the_keypoints_leave_a_stroke_out(trial, monkeypatch):
    far_and_unsure = Offsets(
        frames=np.array([0, 0, 14.0, 0]), sigma=np.array([0, 0.1, 14, 0.1]), corrections=np.zeros(4)
    )
    monkeypatch.setattr("recon.trial.agreement.find_offsets", Mock(return_value=far_and_unsure))
    refined = {f"cam{n}": CameraOffset(frames=0, sigma=0.05, found_by="silhouettes") for n in range(1, 5)}
    monkeypatch.setattr("recon.pipeline.sync._offsets_from_silhouettes", Mock(return_value=refined))
    with pytest.raises(InputError, match="the offset of cam3 cannot be found"):
        recon.synchronise(trial, method="motion")


def test_sync_from_the_motion_to_a_fraction_of_a_frame(command, tmp_path):
    fast = recon.simulate(recon.Scenario(seed=4, cameras=4, fps=100, seconds=1.8))
    trial = tmp_path / "trial"
    recon.write_simulation(fast, trial)
    for camera, start in zip(fast.cameras, [8, 1, 18, 13], strict=True):
        keep_every_fourth_frame(trial, camera.name, start)
    (trial / "trial.toml").write_text("fps = 25\nimage_size = [2048, 900]\n")
    ok, said = command("sync", trial)
    assert ok, said
    result = recon.run(trial, tmp_path / "out", frames=slice(0, 40), report=False)
    clocks = json.loads((tmp_path / "out/run.json").read_text())["clocks"]
    np.testing.assert_allclose([clock["offset_frames"] for clock in clocks.values()], [0, 1.75, -2.5, -1.25], atol=0.1)
    assert np.linalg.norm(result.joints - fast.joints[8:168:4], axis=-1)[:, :12].mean() < 0.009
